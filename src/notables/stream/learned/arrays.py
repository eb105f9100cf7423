"""Grouping and looking up with numpy. The default method works on a whole batch at once, in columns."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Column = NDArray[Any]
Columns = TypeVar("Columns", bound=tuple[Any, ...])

UNKNOWN = float("nan")
_ODD = np.int64(-0x61C8864680B583EB)


def mixed(first: Ints, second: Ints | int = 0) -> Ints:
    """A 64-bit hash of each pair of numbers."""
    product = first * _ODD
    return ((product ^ (product >> 29)) + second) * _ODD


def only(columns: Columns, rows: Flags | Ints) -> Columns:
    """Some rows of a named tuple of columns."""
    return type(columns)(*(column[rows] for column in columns))


def joined(*parts: Columns) -> Columns:
    """The rows of several named tuples of columns, one after the other."""
    return type(parts[0])(*map(np.concatenate, zip(*parts, strict=True)))


def distinct(values: Ints) -> Ints:
    """Sorted, and each once. For short arrays `np.unique` takes many times as long."""
    values = np.sort(values)
    return np.asarray(values[np.diff(values, prepend=values[:1] - 1) != 0])


def ranges(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """For the ranges 3 to 5 and 8 to 9: which range each number is of, [0, 0, 1], and the numbers, [3, 4, 8]."""
    sizes = np.maximum(ends - starts, 0)
    owners = np.repeat(np.arange(len(sizes)), sizes)
    return owners, np.arange(len(owners)) + (starts - np.cumsum(sizes) + sizes)[owners]


def members(owners: Ints, wanted: Ints) -> tuple[Ints, Ints]:
    """Every row of the sorted ``owners`` that has a wanted one: its place in ``wanted``, and the row."""
    return ranges(owners.searchsorted(wanted), owners.searchsorted(wanted, "right"))


class Groups:
    """Sums and extremes of rows by the group that each belongs to. A group without rows gets the ``default``."""

    def __init__(self, of_rows: Ints, size: int) -> None:
        self.of_rows, self.size = of_rows, size

    def where(self, rows: Flags) -> "Groups":
        return Groups(self.of_rows[rows], self.size)

    def sum(self, values: Column | None = None) -> Floats:
        """Without values, the number of rows."""
        return np.bincount(self.of_rows, values, self.size).astype(float)

    def any(self, values: Flags) -> Flags:
        found = np.zeros(self.size, bool)
        found[self.of_rows[values]] = True
        return found

    def max(self, values: Column, default: float = UNKNOWN) -> Floats:
        found = np.full(self.size, -np.inf)
        np.maximum.at(found, self.of_rows, values.astype(float))
        return np.where(found == -np.inf, default, found)

    def min(self, values: Column, default: float = UNKNOWN) -> Floats:
        return -self.max(-values.astype(float), -default)

    def first(self, rows: Flags, default: float = UNKNOWN) -> Floats:
        """The number of the first of these rows."""
        return self.where(rows).min(np.flatnonzero(rows), default)


class HashTable:
    """Finds many hashes at once among its ``keys``."""

    def __init__(self, keys: Ints) -> None:
        self._order = np.append(keys.argsort(kind="stable"), -1)
        self._sorted = np.append(keys[self._order[:-1]], np.iinfo(np.int64).max)
        self._shift = 64 - (4 * len(keys) + 8).bit_length()
        # Keys are sorted, so those that open with the same bits are neighbours. Each slot has the first of them.
        self._slots = np.full(1 << (64 - self._shift), len(keys), np.int32)
        slots = self._sorted[:-1] >> self._shift
        firsts = np.flatnonzero(np.diff(slots, prepend=slots[:1] - 1))
        self._slots[slots[firsts]] = firsts

    def find(self, hashes: Ints) -> Ints:
        """The first place of each among the keys, or -1."""
        places, found = self._look_up(hashes)
        return np.where(found, self._order.take(places), -1)

    def has(self, hashes: Ints) -> Flags:
        return self._look_up(hashes)[1]

    def _look_up(self, hashes: Ints) -> tuple[Ints, Flags]:
        places = self._slots.take(hashes >> self._shift).astype(np.int64)
        keys = self._sorted.take(places)
        further = (keys < hashes).nonzero()[0]
        places[further] = again = self._sorted.searchsorted(hashes[further])
        keys[further] = self._sorted.take(again)
        return places, keys == hashes
