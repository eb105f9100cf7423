"""A sparse table of term counts, with a row for each document. NumPy is enough for the little that search needs."""

from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int32]
CELLS_AT_ONCE = 1 << 18
"""Large tables are worked through in pieces, so that the temporary arrays stay small."""


class Counts(NamedTuple):
    """Compressed sparse rows: row ``r`` has ``data[a:b]`` in the columns ``indices[a:b]``.

    There, ``a`` is ``indptr[r]`` and ``b`` is ``indptr[r + 1]``.
    """

    data: Numbers
    indices: Numbers
    indptr: Numbers

    @classmethod
    def of(cls, words: Numbers, ends: Numbers, column_of_word: Numbers) -> Self:
        """Count numbered words. Row ``r`` is made of ``words[ends[r]:ends[r + 1]]``."""
        data, indices, sizes = ([np.zeros(size, dtype=np.int32)] for size in (0, 0, 1))
        for first, last in _pieces(ends):
            rows = np.repeat(np.arange(last - first, dtype=np.int64), np.diff(ends[first : last + 1]))
            cells, counts = np.unique(rows << 32 | column_of_word[words[ends[first] : ends[last]]], return_counts=True)
            data.append(counts.astype(np.int32))
            indices.append(cells.astype(np.int32))  # The lower 32 bits.
            sizes.append(np.bincount(cells >> 32, minlength=last - first).astype(np.int32))
        return cls(np.concatenate(data), np.concatenate(indices), np.concatenate(sizes).cumsum(dtype=np.int32))

    def fits(self, rows: int, columns: int) -> bool:
        """Whether these arrays, as read from a file, make a table of that shape."""
        return bool(
            all(part.ndim == 1 and part.dtype.kind == "i" and part.min(initial=0) >= 0 for part in self)
            and len(self.indptr) == rows + 1
            and self.indptr[-1] == len(self.data) == len(self.indices)
            and (np.diff(self.indptr) >= 0).all()
            and self.indices.max(initial=-1) < columns
        )

    def row(self, number: int) -> tuple[Numbers, Numbers]:
        """The columns of a row, and its counts in them."""
        cells = slice(*self.indptr[number : number + 2])
        return self.indices[cells], self.data[cells]

    def row_sums(self, wanted: NDArray[np.bool_] | None = None) -> Numbers:
        """The sum of each row, over the ``wanted`` columns or all."""
        running = np.zeros(len(self.data) + 1, dtype=np.int32)
        np.cumsum(self.data if wanted is None else self.data * wanted[self.indices], out=running[1:])
        return np.diff(running[self.indptr])

    def column_sums(self, columns: int) -> Numbers:
        sums = np.zeros(columns, dtype=self.data.dtype)
        np.add.at(sums, self.indices, self.data)
        return sums

    def transposed(self, columns: int) -> "Counts":
        """The table with a row for each term, which lists the documents that have it."""
        indptr = np.zeros(columns + 1, dtype=np.int32)
        np.add.at(indptr[1:], self.indices, np.int32(1))
        np.cumsum(indptr, out=indptr)
        data, rows, filled = np.empty_like(self.data), np.empty_like(self.indices), indptr[:-1].copy()
        for first, last in _pieces(self.indptr):
            cells = slice(self.indptr[first], self.indptr[last])
            # Sorting the column and the place as one number is several times as fast as a stable argsort.
            keys = np.sort(self.indices[cells].astype(np.int64) << 32 | np.arange(cells.stop - cells.start))
            order, column = keys & 0xFFFFFFFF, keys >> 32
            starts = np.flatnonzero(np.diff(column, prepend=-1))
            sizes = np.diff(starts, append=len(keys))
            places = np.repeat(filled[column[starts]] - starts, sizes) + np.arange(len(keys))
            filled[column[starts]] += sizes
            data[places] = self.data[cells][order]
            rows[places] = np.repeat(np.arange(first, last), np.diff(self.indptr[first : last + 1]))[order]
        return Counts(data, rows, indptr)


def _pieces(ends: Numbers) -> "pairwise[tuple[int, int]]":
    """Ranges of rows with about `CELLS_AT_ONCE` cells each."""
    cuts = np.searchsorted(ends, np.arange(0, ends[-1], CELLS_AT_ONCE)).tolist()
    return pairwise(sorted({0, *cuts, len(ends) - 1}))
