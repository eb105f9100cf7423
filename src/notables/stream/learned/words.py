"""The words of many texts as arrays of hashes, and finding words and phrases among them."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property

import numpy as np

from notables.stream.learned.arrays import Flags, HashTable, Ints, distinct, members, mixed, ranges
from notables.stream.matcher import SPACE, UNSPACED_START, alphabet

STEM = 5
"""Words that share so many first letters count as one: "Russia" and "Russians"."""
BETWEEN_TEXTS = "\n\n"

_UNSPACED_END = 0xD7B0
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64).view(np.int64)
_PLACE_BITS = (1 << 26) - 1
"""Enough to number the words of the largest document."""


@cache
def _capitals() -> Flags:
    return np.strings.isupper(np.arange(0x10000, dtype=np.uint32).view("U1"))


class WordArrays:
    """The words that `words_of` gives, numbered through all texts. A Chinese or Japanese character is a word.

    Text ``n`` has the words from ``bounds[n]`` up to ``bounds[n + 1]``, and ``owners`` has each word's text. The first
    and the last word belong to no text and match nothing, so that every real word has two neighbours.
    """

    def __init__(self, texts: Sequence[str]) -> None:
        self.text = BETWEEN_TEXTS.join((" x", *texts, "x" + " " * 16))
        self.points = np.frombuffer(self.text.encode("utf-32-le", "replace"), np.uint32)
        self.letters = alphabet(True)[0].take(self.points, mode="clip")
        inside = self.letters != SPACE
        edges = np.flatnonzero(inside[1:] != inside[:-1]) + 1
        self.starts, self.ends = edges[::2].copy(), edges[1::2].copy()
        alone = np.flatnonzero(self.points >= UNSPACED_START)
        if len(alone := alone[inside[alone] & (self.points[alone] < _UNSPACED_END)]):
            self.starts = distinct(np.r_[self.starts, alone, alone[inside[alone + 1]] + 1])
            self.ends = distinct(np.r_[self.ends, alone + 1, alone[inside[alone - 1]]])
        self.lengths = self.ends - self.starts
        self.offsets = np.cumsum([2, *map(len, texts)]) + len(BETWEEN_TEXTS) * np.arange(1, len(texts) + 2)
        self.bounds = self.starts.searchsorted(self.offsets)
        self.owners = np.repeat(np.arange(-1, len(texts) + 1), np.diff(self.bounds, prepend=0, append=len(self.starts)))
        # A word's first 16 letters are read as two numbers.
        eights = np.ndarray(len(self.letters) - 7, "<i8", self.letters.data, strides=(1,))
        self._heads = eights[self.starts] & _FIRST_BYTES.take(self.lengths, mode="clip")
        self._heads[self.starts.searchsorted(alone)] = self.points[alone]
        self._heads[[0, -1]] = 0
        tails, long = self.lengths.copy(), np.flatnonzero(self.lengths > 8)
        tails[long] += eights[self.starts[long] + 8] & _FIRST_BYTES.take(self.lengths[long] - 8, mode="clip")
        self.hashes = mixed(self._heads, tails)

    def openings(self, letters: int, places: Ints | slice = slice(None)) -> Ints:
        """A hash of the first letters of the words."""
        return mixed(self._heads[places] & _FIRST_BYTES[letters])

    @cached_property
    def capitalised(self) -> Flags:
        return _capitals().take(self.points[self.starts], mode="clip")

    def case(self, places: Ints) -> Ints:
        """0 for "us", 1 for "Us" and 2 for "US"."""
        ends_upper = _capitals().take(self.points[self.ends[places] - 1], mode="clip")
        return self.capitalised[places] * (1 + ends_upper.astype(np.int64))

    def written(self, first: int, last: int) -> str:
        return self.text[self.starts[first] : self.ends[last]]


def hashes_of(words: Iterable[str]) -> Ints:
    """The hash of each string's first word."""
    found = WordArrays(list(words))
    return np.where(np.diff(found.bounds) > 0, found.hashes[found.bounds[:-1]], 0)


def word_set(words: Iterable[str]) -> HashTable:
    return HashTable(hashes_of(word for word in words if word.isalnum()))


class Places:
    """Where each word stands."""

    def __init__(self, hashes: Ints) -> None:
        self._sorted = np.sort((hashes & ~_PLACE_BITS) | np.arange(len(hashes)))

    def count(self, words: Ints, starts: Ints, ends: Ints) -> Ints:
        """How often each word stands in its range."""
        low, high = self._rows(words, starts, ends)
        return high - low

    def find(self, words: Ints, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
        """Each occurrence of a word in its range: which word it is, and its place."""
        which, rows = ranges(*self._rows(words, starts, ends))
        return which, self._sorted[rows] & _PLACE_BITS

    def _rows(self, words: Ints, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
        words = words & ~_PLACE_BITS
        low = self._sorted.searchsorted(words | starts)
        high, found = low.copy(), np.flatnonzero(self._sorted.take(low, mode="clip") < words | ends)
        high[found] = self._sorted.searchsorted(words[found] | ends[found])
        return low, high


class Phrases:
    """Some of the texts of a `WordArrays`, to be found in others whatever their case, accents and punctuation."""

    def __init__(self, words: WordArrays, wanted: Ints) -> None:
        starts, sizes = words.bounds[wanted], np.diff(words.bounds)[wanted]
        keys, openings = np.zeros(len(wanted), np.int64), [np.zeros(0, np.int64)]
        for step in range(sizes.max(initial=0)):
            going = np.flatnonzero(sizes > step)
            keys[going] = (
                mixed(keys[going], words.hashes[starts[going] + step]) if step else words.hashes[starts[going]]
            )
            openings.append(keys[going])
        self._openings = HashTable(distinct(np.concatenate(openings)))
        order = keys.argsort(kind="stable")
        self._keys, self._phrases, self._whole = keys[order], wanted[order], HashTable(keys)

    def find(self, words: WordArrays) -> tuple[Ints, Ints, Ints]:
        """The number of the phrase, and the first and last word, of each occurrence. They may overlap."""
        first = last = np.flatnonzero(self._openings.has(words.hashes))
        keys, found = words.hashes[first], [(first[:0],) * 3]
        while len(first):
            whole = np.flatnonzero(self._whole.has(keys))
            which, rows = members(self._keys, keys[whole])
            found.append((self._phrases[rows], first[whole[which]], last[whole[which]]))
            keys = mixed(keys, words.hashes[last + 1])
            going = self._openings.has(keys) & (words.owners[last + 1] == words.owners[last])
            keys, first, last = keys[going], first[going], last[going] + 1
        phrase, first, last = map(np.concatenate, zip(*found, strict=True))
        return phrase, first, last
