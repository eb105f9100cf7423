"""The spellings by which a reader may search for a person."""

from collections.abc import Iterable
from functools import lru_cache

from notables.names.aliases import well_known_forms
from notables.names.forms import forms
from notables.names.parts import parse
from notables.text import fold

_NUMERALS = frozenset("ivx")


def search_forms(names: Iterable[str]) -> list[str]:
    """A person's names as `fold` writes them, with their other spellings and well-known aliases.

    One who is called by a single name and never by a number is also the first of that name: "napoleon i".
    """
    names = list(names)
    found = [form for name in names for form in _spellings(name)]
    if not any(parse(name).numbers for name in names):
        found += [f"{fold(name)} i" for name in names if parse(name).size == 1]
    return list(dict.fromkeys(found))


def fits_search(words: str, spellings: Iterable[str]) -> bool:
    """Whether one of the `search_forms` has a word that starts with each word typed. "Henry V" is not "Henry VIII"."""
    wanted = fold(words).split()
    return any(all(any(_starts(word, typed) for word in form.split()) for typed in wanted) for form in spellings)


def _starts(word: str, typed: str) -> bool:
    return word == typed if set(word) <= _NUMERALS else word.startswith(typed)


@lru_cache(maxsize=1 << 16)
def _spellings(name: str) -> tuple[str, ...]:
    whole = (form.id for form in forms(name) if form.whole and "~" not in form.id)  # "~" marks a key for the sound.
    return (fold(name), *whole, *(form.id for form in well_known_forms(name)))
