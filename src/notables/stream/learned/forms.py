"""The forms that a text may give a followed name: those that make it a candidate, and single words that then count.

A person's other spellings are not listed here. `persons` has them judged by the same code as `notables.rank` uses.
"""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import combinations

from notables.features.cues import word_lists
from notables.names.titles import is_numeral, is_suffix
from notables.stream.learned.vocabulary import LISTS, WordStatistics, word_list
from notables.text import WORD

MAX_WORDS_TO_SHORTEN = 10
RARE = 5.0
"""Bits. A single word of a name that is rarer than this may stand for it where the name itself does not occur."""
VERY_RARE = 7.0

JOINING, _LEGAL = word_list("joining"), word_list("legal")
_ENDINGS: dict[str, str] = LISTS["endings"]
_ADJECTIVES: dict[str, str] = word_lists()["adjectives"] | LISTS["adjectives"]
_TWO_WORDS = re.compile("[A-Z][a-z]+ [A-Z][a-z]+")
_UNIONS = ("United", "European")
"""What opens a name whose first two words are mostly initials: "UN General Assembly"."""


class FormKind(IntEnum):
    """From the surest form to the least sure."""

    NAME = 0
    ALIAS = 1
    PLURAL = 2
    VARIANT = 3
    """The name with other middle names, or without a company's ending or what follows a comma."""
    ANCHOR = 4
    ACRONYM = 5
    ADJECTIVE = 6
    TURNED = 7
    """The name with what follows "of" in front: "Canadian Senate", "US President"."""
    PART = 8
    """Several words of the name: "Security Council"."""
    LAST_WORD = 9
    WORD = 10


def own_name(name: str) -> tuple[str, list[str]]:
    """A person's name without realm or "Jr.", and its capitalised words, the surname last.

    "Elizabeth II of England" gives "Elizabeth II" and ["Elizabeth"]. "Joe Kennedy III" gives "Joe Kennedy" and both.
    """
    if _TWO_WORDS.fullmatch(name):
        return name, name.split()
    parts = name.partition(",")[0].partition(" of ")[0].split()
    if len(parts) > 2 and (is_suffix(parts[-1]) or is_numeral(parts[-1])):
        parts.pop()
    short = " ".join(parts)
    return short, [word for word in WORD.findall(short) if word[1:] and word[0].isupper() and not word.isupper()]


def single_words(name: str) -> list[str]:
    """The words of a longer name that may stand for it. A town is not called by its state."""
    written = WORD.findall(name.partition(",")[0]) if len(WORD.findall(name)) > 1 else []
    return [word for word in written if len(word) > 2 and word.lower() not in JOINING and not word.isdigit()]


def short_forms(name: str, vocabulary: WordStatistics) -> Iterator[tuple[str, FormKind]]:
    """The forms of several words, and the plural, acronyms and adjectives, of a name that is not a person's."""
    written = WORD.findall(name)
    yield from ((variant, FormKind.VARIANT) for variant in _variants(name, written))
    if name[-1].islower() and written and vocabulary.of(written[-1].lower()).lower > 0.3:
        yield (
            name[:-1] if name.endswith("s") else f"{name[:-1]}ies" if name.endswith("y") else f"{name}s",
            FormKind.PLURAL,
        )
    yield from ((form, FormKind.ACRONYM) for form in _acronyms(written))
    yield from ((form, FormKind.ADJECTIVE) for word in adjectives(name, vocabulary) for form in (word, f"{word}s"))
    if 1 < len(written) <= MAX_WORDS_TO_SHORTEN:
        yield from ((form, FormKind.TURNED) for form in _turned(name, vocabulary))
        # A country has an adjective: "North Korea" does not stand for its army.
        yield from ((part, FormKind.PART) for part in _parts(name) if not adjectives(part, vocabulary))


def _variants(name: str, written: list[str]) -> Iterator[str]:
    if "," in name:
        yield name.partition(",")[0]
    if len(written) > 1 and written[-1].lower() in _LEGAL:
        yield " ".join(written[:-1])
    if len(written) > 2 and written[0] == "The":
        yield " ".join(written[1:])
    elif 2 < len(written) < 5 and all(word[0].isupper() for word in written):
        yield f"{written[0]} {written[-1]}"


def _acronyms(written: Sequence[str]) -> tuple[str, ...]:
    initials = [word[0] for word in written if word.lower() not in JOINING]
    return ("".join(initials), ".".join(initials)) if len(initials) > 1 and all(map(str.isupper, initials)) else ()


def _parts(name: str) -> Iterator[str]:
    written = WORD.findall(name.partition(",")[0])
    ends = [at for at, word in enumerate(written) if len(word) > 1 and word.lower() not in JOINING]
    return (" ".join(written[first : last + 1]) for first, last in combinations(ends, 2))


def _turned(name: str, vocabulary: WordStatistics) -> Iterator[str]:
    head, of, owner = name.partition(" of ")
    if of and (owner := owner.removeprefix("the ").strip()):
        fronts = (owner, f"{owner}'s", *_acronyms(owner.split()), *adjectives(owner, vocabulary))
        yield from (f"{front} {head}" for front in fronts)
        if len(parts := head.split()) > 1:  # "United States Secretary of Defense"
            yield f"{owner} {parts[-1]}"
    if len(parts := name.split()) > 2 and parts[0] in _UNIONS:
        yield from (" ".join((front, *parts[2:])) for front in _acronyms(parts[:2]))


def adjectives(name: str, vocabulary: WordStatistics) -> list[str]:
    """Listed ones, or those of the last word that the vocabulary knows as names: "Canadian" for "Canada"."""
    if listed := _ADJECTIVES.get(name.lower()):
        return list(listed.split())
    *front, last = name.split() or [name]
    if len(front) > 1 or "," in name or not last.istitle() or len(last) < 4:
        return []
    old = max(filter(last.endswith, _ENDINGS), key=len)
    known, made = vocabulary.words, (last.removesuffix(old) + new for new in _ENDINGS[old].split())
    return [" ".join((*front, word)) for word in made if word.lower() in known and known[word.lower()].lower < 0.3]
