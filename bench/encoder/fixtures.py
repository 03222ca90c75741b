"""Writes the reference's answers that tests/encoder holds Decant to."""

import json
from pathlib import Path

from reference import FLOAT, SENTENCES, Reference

FOLDER = Path(__file__).resolve().parents[2] / "tests" / "encoder" / "reference"

AWKWARD = [
    "",
    " \t\r\n ",
    "Crème BRÛLÉE, naïve façade; Ångström",
    "cafe\u0301 de\u0301ja\u0300 \u0301alone",
    "İstanbul ıI Straße ẞ ΟΔΟΣ Ǆ",
    "Привет, где мой заказ? Ёлка",
    "我想买一件外套abc和\U00020000\uf900",
    "ジャケットがほしい、ｶﾀｶﾅ。",
    "주문한 상품 어디에 있나요",
    "أين طَلَبي؟ שָׁלוֹם",
    "मेरा ऑर्डर कहाँ है สวัสดี",
    "nice👍 👨\u200d👩\u200d👧 ❤\ufe0f 🇳🇴",
    "nul\x00byte bell\x07 form\x0cfeed next\x85line del\x7f",
    "zero\u200bwidth soft\u00adhyphen \ufeffmark \ufffd \ue000private \u202eturned",
    "no\u00a0break\u2003em\u3000wide\u2028line",
    "it’s “quoted” — or… «not» ¿eh?",
    "$7.50+tax=€9 ^_^ `x` a|b ~5% ½ ² ™ ≠ \u1fef",
    "ｆｕｌｌｗｉｄｔｈ ﬁne ##ing #tag [brackets]",
    "https://example.com/a_b?c=1&d=2",
    "pneumonoultramicroscopicsilicovolcanoconiosis",
    "a" * 100,
    "a" * 101 + " after",
    "é" * 100 + " " + "é" * 101,
    "word " * 254,
    "word " * 253 + "unsplittable ending",
]


def write_lines(name: str, rows: list[dict[str, object]]) -> None:
    lines = (json.dumps(row, separators=(",", ":")) + "\n" for row in rows)
    (FOLDER / name).write_text("".join(lines), encoding="utf-8")


def main() -> None:
    reference = Reference(FLOAT)
    sentences = SENTENCES.read_text(encoding="utf-8").splitlines()
    FOLDER.mkdir(exist_ok=True)
    write_lines(
        "tokens.jsonl", [{"text": text, "ids": reference.ids(text)} for text in sentences + AWKWARD]
    )
    write_lines(
        "embeddings.jsonl",
        [
            {"text": text, "vector": [round(float(x), 4) for x in reference.embed(text)]}
            for text in [*sentences[::2], "", " ".join(sentences)]
        ],
    )


if __name__ == "__main__":
    main()
