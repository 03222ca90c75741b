"""Cuts texts into tokens as Decant does, with either kind of vocabulary."""

from dataclasses import dataclass
from pathlib import Path

from sentencepiece import SentencePieceProcessor
from tokenizers import BertWordPieceTokenizer

MAX_TOKENS = 256
PIECES = "sentencepiece.bpe.model"
SPACE = "\u2581"
START, END, UNKNOWN = 0, 2, 3

Texts = list[str] | list[tuple[str, str]]


@dataclass
class Tokens:
    ids: list[int]
    types: list[int]
    letters: list[int]  # The length of each token's word, or 0 for a marker.
    pieces: list[int]  # How many tokens that word has.


class WordPieces:
    file = "vocab.txt"

    def __init__(self, folder: Path) -> None:
        self.tokenizer = BertWordPieceTokenizer(str(folder / self.file))
        self.tokenizer.enable_truncation(MAX_TOKENS)
        self.words = (folder / self.file).read_text(encoding="utf-8").split("\n")

    def cut(self, texts: Texts) -> list[Tokens]:
        cut = []
        for one in self.tokenizer.encode_batch(texts):
            spans = [
                (0, 0) if word is None else one.word_to_chars(word, text)
                for word, text in zip(one.word_ids, one.sequence_ids)
            ]
            pieces = [one.word_ids.count(word) for word in one.word_ids]
            cut.append(Tokens(one.ids, one.type_ids, [end - begin for begin, end in spans], pieces))
        return cut


class SentencePieces:
    """The model's ids are one more than the library's, but for the markers."""

    file = PIECES

    def __init__(self, folder: Path) -> None:
        self.tokenizer = SentencePieceProcessor(model_file=str(folder / self.file))
        pieces = self.tokenizer.id_to_piece(list(range(self.tokenizer.get_piece_size())))
        self.words = [piece[1:] for piece in pieces if piece.startswith(SPACE)]

    def cut(self, texts: Texts) -> list[Tokens]:
        return [self._cut(str(text)) for text in texts]

    def _cut(self, text: str) -> Tokens:
        pieces = self.tokenizer.encode(text.lower(), out_type=str)[: MAX_TOKENS - 2]
        words: list[list[str]] = []
        for piece in pieces:
            if not words or piece.startswith(SPACE):
                words.append([])
            words[-1].append(piece)
        ids = [one + 1 if one else UNKNOWN for one in self.tokenizer.piece_to_id(pieces)]
        letters = [len("".join(word).lstrip(SPACE).encode()) for word in words for _ in word]
        counts = [len(word) for word in words for _ in word]
        return Tokens([START, *ids, END], [0] * (len(ids) + 2), [0, *letters, 0], [1, *counts, 1])


def tokenizer_of(folder: Path) -> WordPieces | SentencePieces:
    return SentencePieces(folder) if (folder / PIECES).exists() else WordPieces(folder)
