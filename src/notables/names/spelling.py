"""When two folded words are one name, spelt in two ways."""

import re
from functools import lru_cache
from pathlib import Path

from notables.names.titles import ARTICLES

MIN_LETTERS_FOR_SLIP = 5
"""Shorter names that differ in a letter, as "Bala" and "Bama" do, are too often different."""

REALM_LETTERS = 6
"""So many letters tell a realm, whose ending varies: "Aquitaine" and "Aquitania"."""

_LIKE_LETTERS = str.maketrans("cwy", "kvi", " ")
_UMLAUT_E = re.compile(r"(?<=[aou])e(?=[a-z])")
_DOUBLED = re.compile(r"([^aeiou])\1")
_VOWELS = "aeiou"


def data_lines(name: str) -> list[str]:
    """The lines of a list in this package, without its comments."""
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


GIVEN_NAMES = {word: words[0] for words in map(str.split, data_lines("given_names.txt")) for word in words}
"""Each common given name's English form: "william" for "wilhelm" and for "bill"."""


@lru_cache(maxsize=1 << 14)
def sound(word: str) -> str:
    """What is left of a folded word when the choices that transliterations make are taken out."""
    word = word.replace("ph", "f").replace("th", "t").replace("ck", "k").replace("chr", "kr").translate(_LIKE_LETTERS)
    return _DOUBLED.sub(r"\1", _UMLAUT_E.sub("", word)).replace("mohamed", "muhamad").replace("mohamad", "muhamad")


def spelt_alike(first: str, second: str) -> bool:
    """True for "josef" and "joseph", for "wilhelm" and "william", and for "clemenceau" and "clemanceau"."""
    if first in GIVEN_NAMES and second in GIVEN_NAMES:
        return GIVEN_NAMES[first] == GIVEN_NAMES[second]
    return sound(first) == sound(second) or _one_slip(sound(first), sound(second))


@lru_cache(maxsize=1 << 14)
def words_fit(first: tuple[str, ...], second: tuple[str, ...]) -> bool:
    """Whether the words of one name, or their initials, all stand in the other, in order."""
    fewer, more = sorted((" ".join(words).split() for words in (first, second)), key=len)
    rest = iter(more)
    in_order = all(any(_same_word(word, other) for other in rest) for word in fewer)
    return in_order or sound("".join(fewer)) == sound("".join(more))


def initials(word: str) -> str:
    """The letters that can stand for a name: its first, and for Gaius also the "C." that the Romans wrote."""
    return "cg" if GIVEN_NAMES.get(word) == "gaius" else word[0]


def _same_word(first: str, second: str) -> bool:
    if len(first) == 1 or len(second) == 1:
        return first in initials(second) or second in initials(first)
    return spelt_alike(first, second) or ARTICLES.issuperset((first, second))


def _one_slip(first: str, second: str) -> bool:
    """One inner vowel for another, or one inner letter more.

    Other changes make other people: Ashikaga Yoshitane and Yoshikane, Francisco and Francisca.
    """
    shorter, longer = sorted((first, second), key=len)
    at = next((at for at, letter in enumerate(shorter) if letter != longer[at]), len(shorter))
    if len(longer) < MIN_LETTERS_FOR_SLIP or not 0 < at < len(longer) - 1:
        return False
    if len(shorter) < len(longer):
        return shorter[at:] == longer[at + 1 :]
    return shorter[at] in _VOWELS and longer[at] in _VOWELS and shorter[at + 1 :] == longer[at + 1 :]
