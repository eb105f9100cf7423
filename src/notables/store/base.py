"""The one interface that both engines have."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Self, TypeAlias, TypeVar

if TYPE_CHECKING:
    import pyarrow

Row = Mapping[str, Any]
Rows: TypeAlias = "Iterable[Row] | pyarrow.Table"
T = TypeVar("T")


class Store(ABC):
    """An open graph. Reads are Cypher in the subset that both engines run; writes are batches of rows.

    Labels, edges and properties are those of ``graph/schema``. An edge is named by its pattern, as in
    ``"Mention-LINKS_TO-Entity"``. The rows of one call all have the same keys. An empty batch does nothing.
    A batch may be an Arrow table, whose rows must be distinct already.
    A write outside `atomically` is committed when it returns; a large one may be committed in pieces.
    """

    name: str
    """Where the graph is, for messages."""
    kept: bool = True
    """False for the throwaway graph in memory."""
    rows_in_order: int = 250_000
    """If a write of at most this many rows is cut off, what was committed is its first rows."""

    @abstractmethod
    def read(self, cypher: str, /, **parameters: Any) -> list[dict[str, Any]]:
        """The rows of a query, as plain Python values that are equal on both engines."""

    @abstractmethod
    def seek(self, cypher: str, /, **parameters: Any) -> list[dict[str, Any]]:
        """`read` for a query that opens with ``UNWIND $ids AS key MATCH (n:Label {id: key})``, from the index."""

    def read_checked(self, cypher: str, parameters: dict[str, Any]) -> list[dict[str, Any]]:
        """`read` for a user's query. Raises `StoreError` where the rows would not be those that Neo4j gives."""
        return self.read(cypher, **parameters)

    @abstractmethod
    def scan(self, name: str) -> Iterator["pyarrow.Table"]:
        """Every node of a label or every edge of a pattern, with all its columns, a batch at a time."""

    @abstractmethod
    def create(self, label: str, rows: Rows) -> None:
        """Add nodes whose ``id`` is known to be new."""

    @abstractmethod
    def merge(self, label: str, rows: Rows) -> None:
        """Add the nodes that are missing, and set the given properties on all. Other properties stay."""

    @abstractmethod
    def link(self, edge: str, rows: Rows) -> None:
        """Add an edge a row, from the id ``src`` to the id ``dst``. A missing end is an error.

        Equal rows of one call give one edge. Edges that are there already are not looked at: `unlink` them first.
        """

    @abstractmethod
    def unlink(self, edge: str, rows: Rows) -> None:
        """Remove the edges that match a row: by ``src``, ``dst`` or both, and by any properties given."""

    @abstractmethod
    def delete(self, label: str, ids: Iterable[str]) -> None:
        """Remove these nodes with their edges. Unknown ids are passed over."""

    @abstractmethod
    def prune(self, label: str, ids: Iterable[str]) -> None:
        """Remove those of these nodes that have no edge."""

    @abstractmethod
    def atomically(self, work: Callable[[], T]) -> T:
        """Run ``work`` in one transaction, in which reads see its writes. An inner call joins the outer one.

        If the server has no memory for so large a transaction, ``work`` is run again with its writes committed in
        pieces. So it must be safe to repeat, and write last whatever marks its result as whole.
        """

    def purge(self) -> None:  # noqa: B027
        """Leave no trace of deleted data in the graph's folder, and give its space back. Neo4j sees to its own files.

        Call it in the transaction that deletes: the work is done when that ends, or by the next command if this one
        is killed. It rewrites the whole graph.
        """

    @abstractmethod
    def close(self) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
