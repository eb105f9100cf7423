"""Whom a work is about, as its title and its first sentence say."""

import re

from notables.features.values import Described, Values
from notables.records import NameSet, Topic
from notables.text import fold

FEATURES = ("is_subject", "in_title", "defined")
_DEFINES = re.compile(r"[^.]{0,60}?(?:\([^()]*\d{3}|\b(?:was|is) (?:an?|the|one) )")
"""What follows the name that opens a biography: dates in brackets, or "was a"."""
_OPENING = 40
"""Characters of titles and honours that may stand before that name."""


def describe(topic: Topic) -> Described:
    """At most one person has each feature.

    ``is_subject`` is sure: the title is a full name, or the first sentence defines someone whom the title names.
    The others are hints, and count in so far as the text goes on to name the person. So the Lincoln of
    "Lincoln, Nebraska" gains little.
    """
    people = topic.name_sets
    found: list[Values] = [dict.fromkeys(FEATURES, 0) for _ in people]
    most = max(len(person.mentions) for person in people)
    prominence = [(len(person.mentions) / most) ** 0.5 for person in people]

    title = fold(topic.concept.replace("'s ", " ").replace("’s ", " "))
    fits = [(_words_in_title(person, title), len(person.mentions)) for person in people]
    titled = max(range(len(people)), key=fits.__getitem__)
    subject = titled if fits[titled][0] == len(title.split()) > 1 else None

    first = people[0].mentions[0]
    if first.sentence == 0 and first.start <= _OPENING and _DEFINES.match(topic.sentences[0].text, first.end):
        found[0]["defined"] = prominence[0]
        if _shares_a_name(first.name, title):
            subject = 0
    if subject is not None:
        found[subject]["is_subject"] = 1
    elif fits[titled][0]:
        found[titled]["in_title"] = prominence[titled]
    return Described(found)


def _words_in_title(person: NameSet, title: str) -> int:
    """The length of the person's longest name that the title has, so "John Keats" beats a relative's "Keats"."""
    names = (name for name in map(fold, person.variants) if f" {name} " in f" {title} ")
    return max((len(name.split()) for name in names), default=0)


def _shares_a_name(name: str, title: str) -> bool:
    """A realm is no name: "Louis XIV of France" may open a history of France."""
    return any(
        len(word) > 2 and word != "the" and word in title.split() for word in fold(name.split(" of ")[0]).split()
    )
