"""What the engines share: the way from rows to a batch, and keeping track of a transaction."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from notables.errors import StoreError
from notables.store.base import Rows, Store, T
from notables.store.schema import Table, fits, schema

if TYPE_CHECKING:
    import pyarrow

Batch: TypeAlias = "pyarrow.Table"
Action = Literal["create", "merge", "link", "unlink", "delete", "prune"]


class Engine(Store):
    """The batches that reach an engine are not empty, have known columns, and hold no row twice."""

    def __init__(self, name: str, *, write: bool) -> None:
        self.name = name
        self.writable = write
        self.held = ExitStack()
        """What is let go when the store closes, such as a lock."""
        self._in_transaction = False
        self._failure: BaseException | None = None

    def read(self, cypher: str, /, **parameters: Any) -> list[dict[str, Any]]:
        with self._step():
            return self._read(cypher, parameters)

    def seek(self, cypher: str, /, **parameters: Any) -> list[dict[str, Any]]:
        with self._step():
            return self._seek(cypher, parameters)

    def scan(self, name: str) -> Iterator[Batch]:
        return self.scan_table(schema().nodes.get(name) or schema().edges[name])

    def scan_table(self, table: Table) -> Iterator[Batch]:
        pattern, owner, keys = f"(a:{table.name})", "a", ["a.id AS id"]
        if table.is_edge:
            pattern, owner, keys = "(a:{})-[r:{}]->(b:{})".format(*table.pattern), "r", ["a.id AS src", "b.id AS dst"]
        columns = ", ".join([*keys, *(f"{owner}.`{column}` AS `{column}`" for column in table.properties)])
        with self._step():
            yield from self._scan(table, pattern, columns)

    def create(self, label: str, rows: Rows) -> None:
        self.write("create", schema().nodes[label], rows)

    def merge(self, label: str, rows: Rows) -> None:
        self.write("merge", schema().nodes[label], rows)

    def link(self, edge: str, rows: Rows) -> None:
        self.write("link", schema().edges[edge], rows)

    def unlink(self, edge: str, rows: Rows) -> None:
        self.write("unlink", schema().edges[edge], rows)

    def delete(self, label: str, ids: Iterable[str]) -> None:
        self.write("delete", schema().nodes[label], ({"id": id} for id in filter(fits, ids)))

    def prune(self, label: str, ids: Iterable[str]) -> None:
        self.write("prune", schema().nodes[label], ({"id": id} for id in filter(fits, ids)))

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
            with self.errors():
                return self._transact(attempt)
        finally:
            self._in_transaction, self._failure = False, None

    def write(self, action: Action, table: Table, rows: Rows) -> None:
        """Any of the writes, by its name."""
        from notables.store.batches import as_batch

        if not self.writable:
            raise StoreError(f"{self.name}: opened for reading only")
        if batch := as_batch(table, rows):
            with self._step():
                self._apply(action, table, batch)

    def _apply(self, action: Action, table: Table, batch: Batch) -> None:
        getattr(self, f"_{action}")(table, batch)

    def _seek(self, cypher: str, parameters: dict[str, Any]) -> list[dict[str, Any]]:
        return self._read(cypher, parameters)

    @contextmanager
    def _step(self) -> Iterator[None]:
        """Nothing runs after an error in a transaction, since Ladybug would commit each later statement by itself."""
        if self._failure:
            raise self._failure
        try:
            with self.errors():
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
    def errors(self) -> Iterator[None]:
        """Turn the engine's own exceptions into one-line `StoreError`s."""

    @abstractmethod
    def _transact(self, work: Callable[[], T]) -> T: ...

    @abstractmethod
    def _read(self, cypher: str, parameters: dict[str, Any]) -> list[dict[str, Any]]: ...

    @abstractmethod
    def _scan(self, table: Table, pattern: str, columns: str) -> Iterator[Batch]:
        """The columns for each match of a pattern whose first node is ``a``."""

    @abstractmethod
    def _create(self, table: Table, batch: Batch) -> None: ...

    @abstractmethod
    def _merge(self, table: Table, batch: Batch) -> None: ...

    @abstractmethod
    def _link(self, table: Table, batch: Batch) -> None: ...

    @abstractmethod
    def _unlink(self, table: Table, batch: Batch) -> None: ...

    @abstractmethod
    def _delete(self, table: Table, batch: Batch) -> None: ...

    @abstractmethod
    def _prune(self, table: Table, batch: Batch) -> None: ...
