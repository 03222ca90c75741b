"""A shop's sentences, none twice, each with the start of its right answer."""
import itertools
import json
import random
from collections.abc import Iterator

from server import ROOT, seeds

OPENINGS = ["", "hi, ", "ok ", "so ", "hello ", "hey ", "right, ", "um ", "and ", "now "]
CLOSINGS = ["", " please", " thanks", "?", " then", " today", " again", " now"]
THINGS = ("mugs", "teapots", "candles", "lamps", "jackets", "socks", "hats", "bags", "blankets",
          "towels", "gloves", "tents", "sweaters", "bottles", "backpacks", "lanterns")
SEARCHES = ["show me {}", "do you sell {}", "I'm looking for {}", "have you got any {}", "find {}"]
TRAITS = ["", "warm ", "blue ", "green ", "light ", "small "]
PURPOSES = ["", " for camping", " for a gift", " for winter", " under $30", " under $80"]


def reworded(*sentences: str) -> list[str]:
    return ["".join(words) for words in itertools.product(OPENINGS, sentences, CLOSINGS)]


def about_products(*patterns: str) -> list[tuple[str, str]]:
    return [(opening + pattern.format(product["name"].lower()), f'{{"product":"{product["id"]}"')
            for opening in OPENINGS[:4] for pattern in patterns for product in seeds("product")]


def unrelated_sentences() -> list[tuple[str, str]]:
    """The first turns among the shop's development cases. No pattern made them."""
    lines = [line for name in ("dev", "cases")
             for line in (ROOT / f"archetypes/shop/eval/{name}.jsonl").read_text().splitlines()]
    return [(case["text"], f'"understood":{{"shape":"{case["shape"]}"')
            for case in map(json.loads, lines)
            if case["shape"] and not case.keys() & {"area", "listed", "persona"}]


def shop_sentences() -> Iterator[tuple[str, str]]:
    """A quarter are searches, and an eighth each are of the six other shapes."""
    names = [product["name"].lower() for product in seeds("product")]
    searches = [(pattern.format(trait + thing + purpose), "") for pattern, trait, thing, purpose
                in itertools.product(SEARCHES, TRAITS, THINGS, PURPOSES)]
    kinds = [
        ("browse", "findProducts", searches[::2]),
        ("browse", "findProducts", searches[1::2]),
        ("product", "showProduct", about_products(
            "tell me about the {}", "details of the {}", "describe the {}", "what is the {} like")),
        ("purchase", "addToCart", about_products(
            "add the {} to my cart", "I'll take the {}", "put the {} in my basket", "add a {}")),
        ("product", "compareProducts", [
            (f"compare the {a} and the {b}", "") for a, b in itertools.permutations(names, 2)]),
        ("purchase", "viewCart", [(text, "") for text in reworded(
            "show my cart", "what is in my cart", "open my basket", "let me see my cart",
            "view cart", "what's in the basket", "show the basket", "can I see my basket",
            "what have I got in my cart", "display my shopping cart", "go to my cart")]),
        ("purchase", "shippingEstimate", [(text, "") for text in reworded(
            "how much is shipping", "what does delivery cost", "how long does delivery take",
            "what are your shipping rates", "is shipping free", "how much is postage",
            "what do you charge for delivery", "shipping cost", "how fast do you ship",
            "what are the delivery options", "estimate my shipping")]),
        ("support", "returnsPolicy", [(text, "") for text in reworded(
            "what is your returns policy", "can I return things", "how do returns work",
            "do you accept returns", "how long do I have to return something", "return policy",
            "what is the refund policy", "can I send things back", "are returns free",
            "explain your returns", "do you do exchanges")]),
    ]
    dice = random.Random(1)
    lists = [[(text, f'"area":"{area}","shape":"{shape}","args":{args}') for text, args in texts]
             for area, shape, texts in kinds]
    for each in lists:
        dice.shuffle(each)
    for one_of_each in zip(*lists):
        yield from dice.sample(one_of_each, len(one_of_each))
