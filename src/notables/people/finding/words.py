"""The words of a list of names, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntFlag
from functools import lru_cache
from itertools import chain
from typing import Self

import numpy as np

from notables.names.titles import is_numeral, is_suffix, is_title
from notables.people.finding.hashing import Indices, Keys, hashes
from notables.people.finding.runs import DATES, LISTS, PEOPLES


class Shape(IntFlag):
    NUMERAL = 1
    SUFFIX = 2
    PARTICLE = 4
    INITIAL = 8
    CAPITALS = 16
    DIGIT = 32
    HYPHEN = 64
    TITLE = 128
    PEOPLE = 256
    ACCENT = 512
    PLURAL = 1024
    QUOTED = 2048


@lru_cache(maxsize=1 << 16)
def _shape(word: str) -> int:
    lower = word.lower()
    shape = 512 * (not word.isascii()) + 1024 * (word[-1] == "s") + 4 * word[0].islower()
    shape += 128 * is_title(word) + 256 * (lower in PEOPLES or lower in DATES)
    if word.isupper():
        shape += 1 if is_numeral(word) else 8 if word[-1] == "." or len(word) == 1 else 16
    elif word[-1] == "." and lower[:-1] in LISTS["short_given_names"]:
        shape += 8
    if not word.isalpha():
        shape += 32 * any(map(str.isdigit, word)) + 64 * ("-" in word) + 2048 * (word[0] in '"“')
    return shape + 2 * (len(word) < 5 and is_suffix(word))


@dataclass(frozen=True)
class Words:
    """``flat[starts[n]:starts[n] + sizes[n]]`` are name n's words, as indices into the distinct ``words``."""

    words: list[str]
    keys: Keys
    lower: list[str]
    """Each word's last part in lower case: "backed" for "Soviet-backed"."""
    shapes: Indices
    flat: Indices
    starts: Indices
    sizes: Indices
    first: Indices
    last: Indices
    """The last word that is not a number or "Jr."."""

    @classmethod
    def of(cls, names: Sequence[str]) -> Self:
        split = [name.replace(",", "").split() or ["?"] for name in names]
        every = list(chain.from_iterable(split))
        numbers = {word: at for at, word in enumerate(dict.fromkeys(every))}
        words = list(numbers)
        flat = np.array(list(map(numbers.__getitem__, every)), np.intp)
        sizes = np.array(list(map(len, split)), np.intp)
        starts = sizes.cumsum() - sizes
        shapes = np.array(list(map(_shape, words)), np.intp)
        ending = flat[starts + sizes - 1]
        last = flat[starts + sizes - 1 - ((shapes[ending] & (Shape.NUMERAL | Shape.SUFFIX) > 0) & (sizes > 1))]
        lower = [word.rpartition("-")[2].lower() for word in words]
        return cls(words, hashes(words), lower, shapes, flat, starts, sizes, flat[starts], last)
