"""From what a user gives as ``--graph`` to an open store."""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from notables.errors import StoreError
from notables.store.base import Store
from notables.store.imports import hidden, is_the_command, leave_out_async_ladybug
from notables.store.neo4j.address import parse_address
from notables.store.schema import IMPORT
from notables.store.settings import setting

Graph = str | Path | Store | None

SECONDS_TO_WAIT = 10.0


@contextmanager
def open_store(graph: Graph, *, write: bool = False, steady: bool = False) -> Iterator[Store]:
    """Open a graph: a folder, an address such as ``bolt://localhost:7687``, or `None` for a throwaway one in memory.

    With ``write``, a missing graph is made, and other writers are kept out. With ``steady``, a reader keeps
    writers out too, as it always does on the embedded engine. Pass the store on as ``graph=`` to make many calls on
    one connection; a store that is passed in stays open.
    Raises `StoreError` if the graph is missing, in use for too long, or cannot be reached.
    """
    with open_unchecked(graph, write=write, steady=steady) as store:
        if isinstance(graph, str | Path) and store.read(f"MATCH (n:{IMPORT}) RETURN n.id LIMIT 1"):
            raise StoreError(f"{store.name}: an import into this graph has not ended; if it was cut off, run it again")
        yield store


def open_unchecked(graph: Graph, *, write: bool, steady: bool) -> AbstractContextManager[Store]:
    """As `open_store`, for the import that finishes a graph which others may not open yet."""
    return nullcontext(graph) if isinstance(graph, Store) else _open(graph, write, steady)


def revision(graph: str | Path) -> str:
    """A text that differs once any process has written to the graph, and is cheap to get. Reading leaves it alone."""
    if "://" in str(graph):
        from notables.store.neo4j.opening import revision_on_server

        return revision_on_server(parse_address(str(graph)))
    from notables.store.ladybug.journal import JOURNAL, revision_of

    return revision_of(Path(graph).expanduser() / JOURNAL)


def _open(graph: str | Path | None, write: bool, steady: bool) -> Store:
    leave_out_async_ladybug()
    if graph is None:
        from notables.store.ladybug.deferred import Deferred

        return Deferred(None, "the graph in memory")
    if not str(graph).strip():
        raise StoreError("the graph's name is empty")
    wait = setting("NOTABLES_WAIT", SECONDS_TO_WAIT)
    if "://" in str(graph):
        address = parse_address(str(graph))
        # The driver imports these so as to take their types as parameters, which a caller's own code may rely on.
        with hidden("numpy", "pandas", "pyarrow") if is_the_command() else nullcontext():
            from notables.store.neo4j.opening import open_server
        return open_server(address, write=write, alone=write or steady, wait=wait)
    if re.match(r"(bolt|neo4j)(\+\w+)?:|(localhost|[\d.]+):\d+$", str(graph)):
        raise StoreError("a Neo4j address is text that starts with bolt://, such as bolt://localhost:7687")
    from notables.store.ladybug.folder import open_folder

    return open_folder(Path(graph).expanduser(), write=write, wait=wait)
