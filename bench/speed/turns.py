"""Typed turns a second, beside the encoder alone on the same sentences."""
import itertools
from collections.abc import Iterator
from pathlib import Path

from load import VISITORS, run_load, utter
from rows import Row, rates
from sentences import shop_sentences, unrelated_sentences
from server import count, encoder_rate, new_app, new_cookies, require, serving

TURNS_EACH = 64
MOST_MISUNDERSTOOD = 0.1


def first_turns(app: Path) -> tuple[float, float]:
    """On a server that has heard nothing, so that what it remembers of phrases hardly helps."""
    cases = unrelated_sentences()
    steps = [utter("", {"text": text}, answer) for text, answer in cases]
    with serving(app) as server:
        load = run_load(server.url, [steps[at::VISITORS] for at in range(VISITORS)])
    return (load.rate(2 * MOST_MISUNDERSTOOD),
            encoder_rate([text for text, _ in cases]))


def measure(folder: Path) -> Iterator[Row]:
    app = new_app(folder / "turns")
    unsaid = shop_sentences()
    said: set[str] = set()
    with serving(app) as server:
        def one_round(each: int = TURNS_EACH) -> tuple[float, float]:
            talks = [list(itertools.islice(unsaid, each)) for _ in range(VISITORS)]
            texts = [text for talk in talks for text, _ in talk]
            require(len(set(texts) - said) == VISITORS * each, "a sentence was repeated")
            said.update(texts)
            visitors = [[utter(cookie, {"text": text}, answer) for text, answer in talk]
                        for cookie, talk in zip(new_cookies(server, VISITORS), talks)]
            rate = run_load(server.url, visitors).rate(MOST_MISUNDERSTOOD)
            require(count(app, "turns WHERE said <> ''") == len(said), "a turn was not recorded")
            return rate, encoder_rate(texts)

        one_round(each=16)
        yield rates("typed turns", "the encoder alone", one_round, least=0.3)
    yield rates("typed turns, unrelated, from cold", "the encoder alone", lambda: first_turns(app),
                least=None)
