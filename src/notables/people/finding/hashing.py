"""Tables keyed by the hashes of words, which load at once and are looked up a whole topic at a time."""

import base64
from collections.abc import Mapping, Sequence
from itertools import repeat
from typing import Any, Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.uint32]
Floats = NDArray[np.float32]
Indices = NDArray[np.intp]

STEPS = 16
"""Values are kept in one byte, as sixteenths from -8 to 8."""


def hashes(words: Sequence[str]) -> Keys:
    """The same on every machine and run, as Python's own `hash` is not."""
    return np.fromiter(map(crc32, map(str.encode, words, repeat("utf-8"), repeat("replace"))), np.uint32, len(words))


def mix(first: Keys, second: Keys | int) -> Keys:
    """A key for a pair; a number as ``second`` tells the roles of one word apart."""
    return np.asarray((first ^ (first >> 15)) * np.uint32(0x9E3779B1) + second, np.uint32)


def slots(columns: Sequence[Keys]) -> Keys:
    """The columns side by side, with other keys in each, so that one word in two places is two features."""
    return mix(np.stack(columns, axis=1), np.arange(len(columns), dtype=np.uint32))


class KeyedRows:
    """A row of numbers for each key. An unknown key gives zeros."""

    def __init__(self, keys: Keys, values: NDArray[np.int8]) -> None:
        """``keys`` are sorted and distinct."""
        self.keys, self.values = keys, values
        # Hashes are spread evenly, so a key's first bits tell within a step or two where it stands.
        self._shift = 32 - max(1, len(keys).bit_length())
        self._starts = np.bincount((keys >> self._shift) + 1, minlength=1 << 32 - self._shift).cumsum(dtype=np.int32)
        self._keys = np.append(keys, np.uint32(0xFFFFFFFF))
        self._rows = np.zeros((len(keys) + 1, values.shape[1]), np.int8)
        self._rows[:-1] = values

    @classmethod
    def of(cls, keys: Keys, values: NDArray[np.floating]) -> Self:
        steps = np.clip(np.round(values * STEPS), -127, 127).astype(np.int8).reshape(len(keys), -1)
        unique, first = np.unique(keys, return_index=True)
        return cls(unique, steps[first])

    def get(self, keys: Keys) -> Floats:
        """An array shaped like ``keys``, with the table's columns as one more axis."""
        return np.asarray(self._rows.take(self.find(keys), axis=0) * np.float32(1 / STEPS))

    def find(self, keys: Keys) -> Indices:
        """The row of each key; for an unknown one, the number of rows."""
        wanted = keys.ravel()
        at = self._starts.take(wanted >> self._shift)
        for _ in range(2):
            at += self._keys.take(at) < wanted
        behind = (self._keys.take(at) < wanted).nonzero()[0]
        at[behind] = self._keys.searchsorted(wanted[behind])
        at[self._keys.take(at) != wanted] = len(self.keys)
        return np.asarray(at.reshape(keys.shape))

    def to_data(self) -> dict[str, str]:
        """Gaps between keys, byte by byte and column by column, since that compresses best."""
        gaps = np.diff(self.keys, prepend=np.uint32(0)).astype("<u4").view(np.uint8).reshape(-1, 4)
        return {name: base64.b64encode(a.T.tobytes()).decode() for name, a in (("gaps", gaps), ("values", self.values))}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        gaps = np.frombuffer(base64.b64decode(data["gaps"]), np.uint8).reshape(4, -1).T.copy().view("<u4").ravel()
        values = np.frombuffer(base64.b64decode(data["values"]), np.int8).reshape(-1, len(gaps)).T
        return cls(gaps.cumsum(dtype=np.uint32), values)
