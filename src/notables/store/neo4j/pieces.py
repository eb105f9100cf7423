"""Sending a large batch to a server in pieces, each committed by itself."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from notables.errors import StoreError
from notables.store.base import T
from notables.store.engine import Batch

ROWS_A_PIECE = 5_000
"""Larger pieces cost the server more in garbage collection than they save in round trips."""


class NoMemory(StoreError):
    """The server has no room for so large a transaction."""


class Deadlock(StoreError):
    """The server rolled a transaction back, because it and another were waiting for each other."""


def pieces(batch: Batch) -> list[Batch]:
    return [batch.slice(start, ROWS_A_PIECE) for start in range(0, len(batch), ROWS_A_PIECE)]


def commit_in_pieces(commit: Callable[[Batch], T], batch: Batch, writers: int) -> list[T]:
    """What ``commit`` gave for each piece. It must write all of a piece or nothing, and may run in another thread."""
    work, parts = partial(_halving, commit), pieces(batch)
    if min(writers, len(parts)) == 1:
        return [result for part in parts for result in work(part)]
    with ThreadPoolExecutor(writers) as pool:  # After an error or Ctrl-C, `map` starts no further piece.
        return [result for results in pool.map(work, parts) for result in results]


def _halving(commit: Callable[[Batch], T], piece: Batch) -> list[T]:
    """Half a piece needs less memory, and holds fewer locks."""
    try:
        return [commit(piece)]
    except (NoMemory, Deadlock):
        if len(piece) == 1:
            raise
    half = len(piece) // 2
    return _halving(commit, piece.slice(0, half)) + _halving(commit, piece.slice(half))
