"""The names of a topic that look like one name, misspelt or translated."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

from notables.names.forms import MIN_LETTERS_FOR_SOUND, Form
from notables.names.parts import Words, parse
from notables.names.rules import FormRule
from notables.names.spelling import GIVEN_NAMES, REALM_LETTERS, sound, spelt_alike
from notables.text import fold

_MOST_ALIKE = 12
"""More names than this under one key are a series, and no slips."""
_LONGEST = 60
_WEAK_LETTERS = re.compile(r"[aeiouh]")


def respellings(names: Iterable[str]) -> dict[str, list[Form]]:
    """Each name's other spellings in the topic: "Georges Clemanceau" for "Georges Clemenceau"."""
    near: dict[str, list[str]] = defaultdict(list)
    names = sorted({name for name in names if parse(name).core}, key=lambda name: (parse(name).size, name))
    for name in names:
        for key in _keys(name):
            near[key].append(name)
    pairs = {pair for alike in near.values() if 1 < len(alike) <= _MOST_ALIKE for pair in combinations(alike, 2)}
    found: dict[str, list[Form]] = defaultdict(list)
    initials = _initials(names)
    for shorter, longer in sorted(pairs):
        if _alike(shorter, longer) and not _are_two_surnames(fold(shorter), fold(longer), initials):
            found[longer].append(Form(fold(shorter), FormRule.SPELLING, False))
    return found


def surnames_that_sound_alike(names: Iterable[str]) -> set[str]:
    """The folded surnames that are spelt in two ways because they are two people's."""
    initials = _initials(names)
    alike = defaultdict(list)
    for surname in initials:
        alike[sound(surname)].append(surname)
    pairs = (pair for own in alike.values() for pair in combinations(own[:_MOST_ALIKE], 2))
    return {surname for pair in pairs if _are_two_surnames(*pair, initials) for surname in pair}


def _initials(names: Iterable[str]) -> dict[str, set[str]]:
    """For each surname, the first letters of its bearers' names."""
    initials = defaultdict(set)
    for stems in (parse(name).stems for name in names):
        if len(stems) > 1:
            initials[stems[-1]].add(stems[0][0])
    return initials


def _are_two_surnames(first: str, second: str, initials: dict[str, set[str]]) -> bool:
    """True for those of Stephen Douglas and Frederick Douglass."""
    return first in initials and second in initials and initials[first].isdisjoint(initials[second])


def _words(name: str) -> Words:
    """An epithet or a realm counts as a surname, so that "Robert the Bruce" meets "Robert Bruce"."""
    parts = parse(name)
    return parts.stems if parts.numbers or len(parts.stems) > 1 else (*parts.stems, *(parts.epithet or parts.realm))


@lru_cache(maxsize=1 << 14)
def _keys(name: str) -> set[str]:
    """Names within a letter of each other share one, so no pair needs to be compared to find them."""
    words, number = _words(name), " ".join(parse(name).numbers)
    english = "".join((*(GIVEN_NAMES.get(word, word) for word in words[:1]), *words[1:]))
    firm = _WEAK_LETTERS.sub("", sound(english))[:_LONGEST]
    if len(words) == 1 and not number:
        return {firm}
    return {*_short_realm(name), *(f"{firm[:at]}{firm[at + 1 :]} {number}" for at in range(1, len(firm) + 1))}


def _short_realm(name: str) -> Words:
    """What "Philip of Macedon" and "Philip of Macedonia" have in common; nothing for a name of another kind."""
    parts = parse(name)
    is_placed = parts.size == 2 and len(parts.realm) == len(parts.stems) == 1
    return (f"{parts.stems[0]} of {parts.realm[0][:REALM_LETTERS]}",) if is_placed else ()


def _alike(first: str, second: str) -> bool:
    ours, theirs = _words(first), _words(second)
    if ours != theirs and _short_realm(first) == _short_realm(second) != ():
        return True
    if len(ours) != len(theirs) or not ours or (ours == theirs and parse(first).stems == parse(second).stems):
        return False
    if len(ours) == 1 and not parse(first).numbers:  # Little tells Zhezong from Zhenzong.
        consonants = {_WEAK_LETTERS.sub("", sound(word)) for word in (*ours, *theirs)}
        if len(consonants) > 1 or max(len(ours[0]), len(theirs[0])) < MIN_LETTERS_FOR_SOUND:
            return False
    return all(map(spelt_alike, ours, theirs))
