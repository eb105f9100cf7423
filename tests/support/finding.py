"""Finding people in a string, and a made-up corpus to train on."""

import random

from notables.pages import RawPage, parse, sentences
from notables.people.finding import decide, load_finder


def split(text):
    return sentences(parse(RawPage("plain", text, "test", "Test")))


def mentions(text, finder=None, meanings=None, linked=None):
    proposals = load_finder(finder).propose(split(text) if isinstance(text, str) else text)
    return decide(proposals, meanings or {}, linked or {})


def names(text, **options):
    return [mention.name for mention in mentions(text, **options)]


def write_chronicles(folder, count=8):
    """Articles in which persons and towns are spelt alike, so that only their sentences tell them apart."""
    chance = random.Random(0)

    def word():
        return "".join(chance.choice("bdklmrtv") + chance.choice("aeiou") for _ in range(3)).title()

    folder.mkdir()
    for number in range(count):
        lines = []
        for _ in range(30):
            ruler, town = word(), word()
            lines.append(
                f"Then King {ruler} was crowned. A fair was held in {town} each year. Then {ruler} died young."
            )
        (folder / f"chronicle{number}.txt").write_text("\n\n".join(lines), "utf-8")
    return folder
