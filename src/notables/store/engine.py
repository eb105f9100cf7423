"""What the engines share: checking batches, and keeping track of a transaction."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import filterfalse
from typing import Any

import orjson

from notables.errors import StoreError
from notables.store.base import Row, Store, T
from notables.store.schema import Table, schema

MAX_ID_BYTES = 4000
"""Neo4j's index keys end near 8 kB. Both engines keep to one limit, so that a graph can move between them."""


def fits(id: str) -> bool:
    """Whether a string is short enough to be a node's id. Ask before writing ids that come from a user's file."""
    return len(id) * 4 <= MAX_ID_BYTES or len(id.encode()) <= MAX_ID_BYTES


class Engine(Store):
    """The batches that reach an engine are not empty, have known columns, and hold no row twice."""

    def __init__(self, name: str, *, write: bool) -> None:
        self.name = name
        self.writable = write
        self._in_transaction = False
        self._failure: BaseException | None = None

    def read(self, cypher: str, **parameters: Any) -> list[dict[str, Any]]:
        with self._step():
            return self._read(cypher, parameters)

    def create(self, label: str, rows: Iterable[Row]) -> None:
        table = schema().nodes[label]
        self._write(self._create, table, _nodes(table, rows))

    def merge(self, label: str, rows: Iterable[Row]) -> None:
        table = schema().nodes[label]
        self._write(self._merge, table, _nodes(table, rows))

    def link(self, edge: str, rows: Iterable[Row]) -> None:
        table = schema().edges[edge]
        self._write(self._link, table, _edges(table, rows))

    def unlink(self, edge: str, rows: Iterable[Row]) -> None:
        table = schema().edges[edge]
        self._write(self._unlink, table, _edges(table, rows))

    def delete(self, label: str, ids: Iterable[str]) -> None:
        self._write(self._delete, schema().nodes[label], [{"id": id} for id in dict.fromkeys(ids)])

    def prune(self, label: str, ids: Iterable[str]) -> None:
        self._write(self._prune, schema().nodes[label], [{"id": id} for id in dict.fromkeys(ids)])

    def atomically(self, work: Callable[[], T]) -> T:
        if self._in_transaction:
            return work()

        def attempt() -> T:
            self._failure = None
            result = work()
            if self._failure:
                raise self._failure
            return result

        self._in_transaction = True
        try:
            with self._errors():
                return self._transact(attempt)
        finally:
            self._in_transaction, self._failure = False, None

    def _write(self, how: Callable[[Table, list[Row]], None], table: Table, rows: list[Row]) -> None:
        if not self.writable:
            raise StoreError(f"{self.name}: opened for reading only")
        if rows:
            with self._step():
                how(table, rows)

    @contextmanager
    def _step(self) -> Iterator[None]:
        """Nothing runs after an error in a transaction, since Ladybug would commit each later statement by itself."""
        if self._failure:
            raise self._failure
        try:
            with self._errors():
                yield
        except Exception as error:
            if self._in_transaction:
                self._failure = error
            raise

    def _missing_ends(self, table: Table, meant: int, written: int) -> None:
        if written != meant:
            raise StoreError(f"{self.name}: {meant - written} of {meant} {table.name} edges lack a node at one end")

    @abstractmethod
    @contextmanager
    def _errors(self) -> Iterator[None]:
        """Turn the engine's own exceptions into one-line `StoreError`s."""

    @abstractmethod
    def _transact(self, work: Callable[[], T]) -> T: ...

    @abstractmethod
    def _read(self, cypher: str, parameters: dict[str, Any]) -> list[dict[str, Any]]: ...

    @abstractmethod
    def _create(self, table: Table, rows: list[Row]) -> None: ...

    @abstractmethod
    def _merge(self, table: Table, rows: list[Row]) -> None: ...

    @abstractmethod
    def _link(self, table: Table, rows: list[Row]) -> None: ...

    @abstractmethod
    def _unlink(self, table: Table, rows: list[Row]) -> None: ...

    @abstractmethod
    def _delete(self, table: Table, rows: list[Row]) -> None: ...

    @abstractmethod
    def _prune(self, table: Table, rows: list[Row]) -> None: ...


def given(table: Table, rows: Sequence[Row]) -> list[str]:
    """The properties that a batch sets, without its keys."""
    return [name for name in table.properties if name in rows[0]]


def _checked(table: Table, rows: Iterable[Row]) -> list[Row]:
    batch = list(rows)
    if batch:
        keys = batch[0].keys()
        if unknown := keys - table.columns.keys():
            raise ValueError(f"graph/schema gives {table.name} no {', '.join(sorted(unknown))}")
        if any(row.keys() != keys for row in batch):
            raise ValueError(f"the rows for {table.name} do not all have the same keys")
    return batch


def _nodes(table: Table, rows: Iterable[Row]) -> list[Row]:
    """Of two rows with one id, the later counts."""
    by_id = {row["id"]: row for row in _checked(table, rows)}
    for id in filterfalse(fits, by_id):
        raise StoreError(f"the {table.name} {id[:40]!r}... has an id of more than {MAX_ID_BYTES:,} bytes")
    return list(by_id.values())


def _edges(table: Table, rows: Iterable[Row]) -> list[Row]:
    options = orjson.OPT_SORT_KEYS | orjson.OPT_SERIALIZE_NUMPY
    return list({orjson.dumps(row, option=options): row for row in _checked(table, rows)}.values())
