"""The server engine, Neo4j, over Bolt."""

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import neo4j
from neo4j.exceptions import AuthError, DriverError, Neo4jError, ServiceUnavailable, SessionExpired
from neo4j.graph import Node as BoltNode
from neo4j.graph import Path, Relationship

from notables.errors import StoreError
from notables.store.base import T
from notables.store.engine import Batch, Engine
from notables.store.neo4j.address import Address
from notables.store.neo4j.captions import CAPTIONED_BY, caption_of_row
from notables.store.neo4j.pieces import ROWS_A_PIECE, Deadlock, NoMemory, commit_in_pieces, pieces
from notables.store.schema import Table
from notables.store.syntax import prefixed
from notables.store.values import Edge, Node, Walk

ROWS_A_FETCH = 20_000
WRITERS = 3
MOST_PLACES = 400_000
SECONDS_TO_CONNECT = 10
ASIDE = "Notables"

logging.getLogger("neo4j").addHandler(logging.NullHandler())  # Or it prints each error that it also raises.


class TimedOut(StoreError):
    """The server ended a transaction that ran too long."""


class AlreadyThere(StoreError):
    """Another transaction is making the same index or constraint."""


_KINDS = {
    "Memory": NoMemory,
    "Deadlock": Deadlock,
    "TimedOut": TimedOut,
    "LockClient": TimedOut,
    "AlreadyExists": AlreadyThere,
}
Columns = dict[str, list[Any]]
Send = Callable[[str, Columns], Any]


class Bolt(Engine):
    """A connection to a server. `notables.store.neo4j.opening` makes sure that the labels there are ours."""

    rows_in_order = ROWS_A_PIECE

    def __init__(self, address: Address, *, write: bool) -> None:
        super().__init__(address.server, write=write)
        self.address = address
        self.moved: tuple[str, ...] = ()
        """Labels that the user's own data had first. Ours have `ASIDE` before them."""
        self._transaction: neo4j.Transaction | None = None
        # Where the nodes that we wrote are, by label and id, which saves two index seeks an edge.
        self._places: dict[str, dict[str, str]] = {}
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()  # In a cluster, reads then see earlier writes.
        password = os.environ.get("NEO4J_PASSWORD")
        with self.errors():
            self._driver = neo4j.GraphDatabase.driver(
                address.server,
                auth=(os.environ.get("NEO4J_USERNAME") or "neo4j", password) if password else None,
                connection_timeout=SECONDS_TO_CONNECT,
                connection_acquisition_timeout=SECONDS_TO_CONNECT,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        self.held.callback(self._driver.close)

    def close(self) -> None:
        with suppress(DriverError, Neo4jError, OSError):  # Whatever was written is committed by now.
            self.held.close()

    def label(self, name: str) -> str:
        """What one of the schema's labels is called in this database."""
        return self.address.prefix + (ASIDE if name in self.moved else "") + name

    def labelled(self, cypher: str) -> str:
        """A query with each of the schema's labels as it is called in this database."""
        if self.moved:
            cypher = prefixed(cypher, self.address.prefix + ASIDE, self.moved)
        return prefixed(cypher, self.address.prefix)

    def session(self, access: str = neo4j.WRITE_ACCESS) -> neo4j.Session:
        return self._driver.session(
            database=self.address.database,
            default_access_mode=access,
            bookmark_manager=self._bookmarks,
            fetch_size=ROWS_A_FETCH,
        )

    @contextmanager
    def errors(self) -> Iterator[None]:
        try:
            yield
        except AuthError:
            problem = "the user or password was refused; set NEO4J_USERNAME and NEO4J_PASSWORD"
            raise StoreError(f"{self.name}: {problem}") from None
        except (ServiceUnavailable, SessionExpired):
            raise StoreError(f"{self.name}: Neo4j cannot be reached, or the connection was lost") from None
        except Neo4jError as error:
            code = error.code or ""
            kind = next((kind for word, kind in _KINDS.items() if word in code), StoreError)
            raise kind(f"{self.name}: {(error.message or code).splitlines()[0]}") from None
        except DriverError as error:
            raise StoreError(f"{self.name}: {str(error).splitlines()[0]}") from None

    @contextmanager
    def _begun(self) -> Iterator[neo4j.Transaction]:
        """A writer's transactions carry the graph's prefix, by which the next writer sees whether one is left."""
        access = neo4j.WRITE_ACCESS if self.writable else neo4j.READ_ACCESS
        tag = {"notables": self.address.prefix} if self.writable else None
        with self.errors(), self.session(access) as session, session.begin_transaction(tag) as transaction:
            yield transaction

    def _transact(self, work: Callable[[], T]) -> T:
        try:
            with self._begun() as self._transaction:
                return work()
        except BaseException as error:
            self._places.clear()
            if not isinstance(error, NoMemory):
                raise
        finally:
            self._transaction = None
        return work()

    def _read(self, cypher: str, parameters: dict[str, Any]) -> list[dict[str, Any]]:
        with ExitStack() as stack:
            runner = self._transaction or stack.enter_context(self.session(neo4j.READ_ACCESS))
            result = runner.run(self.labelled(cypher), parameters)
            columns = result.keys()
            return [dict(zip(columns, map(self._plain, record), strict=True)) for record in result]

    def _scan(self, table: Table, pattern: str, columns: str) -> Iterator[Batch]:
        from notables.store.batches import from_lines, json_line

        with self.session(neo4j.READ_ACCESS) as session:
            result = session.run(self.labelled(f"MATCH {pattern} RETURN {columns}"))
            names = result.keys()
            while records := result.fetch(ROWS_A_FETCH):
                yield from_lines(table, names, [json_line(dict(zip(names, row, strict=True))) for row in records])

    def _in_pieces(self, work: Callable[[Send, Columns], T], batch: Batch, writers: int = 1) -> list[T]:
        """``work`` sends a statement for each row ``i``, whose values are ``$column[i]``: lists pack best."""

        def within(transaction: neo4j.Transaction, piece: Batch) -> T:
            def send(cypher: str, columns: Columns) -> Any:
                statement = self.labelled(f"UNWIND range(0, $_rows - 1) AS i {cypher}")
                return transaction.run(statement, columns, _rows=len(piece)).value()

            return work(send, piece.to_pydict())

        def commit(piece: Batch) -> T:
            with self._begun() as transaction:
                return within(transaction, piece)

        if self._transaction:
            return [within(self._transaction, piece) for piece in pieces(batch)]
        return commit_in_pieces(commit, batch, writers)

    def _write_nodes(self, cypher: str, table: Table, batch: Batch) -> None:
        worth_keeping = len(batch) <= MOST_PLACES

        def write(send: Send, columns: Columns) -> dict[str, str]:
            found = send(f"{cypher} RETURN collect(elementId(n))" if worth_keeping else cypher, columns)
            return dict(zip(columns["id"], found[0], strict=True)) if found else {}

        if sum(map(len, self._places.values())) > MOST_PLACES:
            self._places.clear()
        for places in self._in_pieces(write, batch, WRITERS):
            self._places.setdefault(table.name, {}).update(places)

    def _create(self, table: Table, batch: Batch) -> None:
        if self._in_transaction and not self._transaction:  # In pieces, of which a cut-off run may have left some.
            self._merge(table, batch)
        else:
            properties = _map(batch.column_names, **caption_of_row(table.name, batch.column_names))
            self._write_nodes(f"CREATE (n:{table.name} {properties})", table, batch)

    def _merge(self, table: Table, batch: Batch) -> None:
        values = {name: f"${name}[i]" for name in table.among(batch.column_names)}
        values |= caption_of_row(table.name, batch.column_names)
        changes = ", ".join(f"n.`{name}` = {value}" for name, value in values.items())
        self._write_nodes(f"MERGE (n:{table.name} {{id: $id[i]}}) {changes and f'SET {changes}'}", table, batch)

    def _link(self, table: Table, batch: Batch) -> None:
        source, kind, target = table.pattern
        create = f"CREATE (a)-[:{kind} {_map(table.among(batch.column_names))}]->(b) RETURN count(*)"

        def write(send: Send, columns: Columns) -> None:
            ends = []
            for node, label, key in (("a", source, "src"), ("b", target, "dst")):
                places = list(map(self._places.get(label, {}).get, columns[key]))
                if all(places):
                    columns[key] = places
                    ends.append(f"MATCH ({node}) WHERE elementId({node}) = ${key}[i]")
                else:
                    ends.append(_seek(node, label, key))
            self._missing_ends(table, len(columns["src"]), *send(f"{' '.join(ends)} {create}", columns))

        self._in_pieces(write, batch, WRITERS)

    def _unlink(self, table: Table, batch: Batch) -> None:
        source, kind, target = table.pattern
        ends = [_seek(*end) for end in (("a", source, "src"), ("b", target, "dst")) if end[2] in batch.column_names]
        edge = f"(a:{source})-[r:{kind} {_map(table.among(batch.column_names))}]->(b:{target})"
        self._in_pieces(lambda send, columns: send(f"{' '.join(ends)} MATCH {edge} DELETE r", columns), batch)

    def _delete(self, table: Table, batch: Batch) -> None:
        self._remove("DETACH DELETE n", table, batch)

    def _prune(self, table: Table, batch: Batch) -> None:
        self._remove("WHERE NOT (n)--() DELETE n", table, batch)

    def _remove(self, how: str, table: Table, batch: Batch) -> None:
        self._places.pop(table.name, None)
        self._in_pieces(lambda send, columns: send(f"{_seek('n', table.name, 'id')} {how}", columns), batch)

    def _plain(self, value: Any) -> Any:
        if value is None or isinstance(value, str | int | float):
            return value
        if isinstance(value, list):
            return [self._plain(item) for item in value]
        if isinstance(value, dict):
            return {key: self._plain(item) for key, item in value.items()}
        if isinstance(value, BoltNode):
            properties = dict(sorted(value.items()))
            label = min(value.labels, default="").removeprefix(self.address.prefix).removeprefix(ASIDE)
            if label in CAPTIONED_BY:
                properties.pop("name", None)
            return Node(label, properties.pop("id", value.element_id), properties)
        if isinstance(value, Relationship):
            return Edge(value.type, dict(sorted(value.items())))
        if isinstance(value, Path):
            forward = [edge.start_node == node for edge, node in zip(value.relationships, value.nodes, strict=False)]
            return Walk(self._plain(list(value.nodes)), self._plain(list(value.relationships)), forward)
        return str(value)


def _seek(node: str, label: str, column: str) -> str:
    """With a hint, because a plan made while the label was nearly empty is kept as it fills."""
    return f"MATCH ({node}:{label} {{id: ${column}[i]}}) USING INDEX {node}:{label}(id)"


def _map(columns: list[str], **further: str) -> str:
    values = {name: f"${name}[i]" for name in columns} | further
    return "{" + ", ".join(f"`{name}`: {value}" for name, value in values.items()) + "}"
