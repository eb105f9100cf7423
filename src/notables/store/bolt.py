"""The server engine, Neo4j, over Bolt."""

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any

import neo4j
from neo4j.exceptions import AuthError, DriverError, Neo4jError, ServiceUnavailable, SessionExpired
from neo4j.graph import Node as BoltNode
from neo4j.graph import Path, Relationship

from notables.errors import StoreError
from notables.store.address import Address
from notables.store.base import T
from notables.store.engine import Batch, Engine
from notables.store.schema import Table
from notables.store.syntax import prefixed
from notables.store.values import Edge, Node, Walk

ROWS_A_STATEMENT = 20_000
MOST_PLACES = 400_000
SECONDS_TO_CONNECT = 10

logging.getLogger("neo4j").addHandler(logging.NullHandler())  # Or it prints each error that it also raises.


class NoMemory(StoreError):
    """The server has no room for so large a transaction."""


class TimedOut(StoreError):
    """The server ended a transaction that ran too long."""


class Bolt(Engine):
    """A connection to a server. `notables.store.claim` makes sure that the labels there are ours."""

    def __init__(self, address: Address, *, write: bool) -> None:
        super().__init__(address.server, write=write)
        self.address = address
        self._transaction: neo4j.Transaction | None = None
        # Where the nodes that we wrote are, by label and id, which saves two index seeks an edge.
        self._places: dict[str, dict[str, str]] = {}
        self._rows_that_fit = ROWS_A_STATEMENT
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

    def session(self, access: str = neo4j.WRITE_ACCESS) -> neo4j.Session:
        return self._driver.session(
            database=self.address.database,
            default_access_mode=access,
            bookmark_manager=self._bookmarks,
            fetch_size=ROWS_A_STATEMENT,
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
            kind = (
                NoMemory if "Memory" in code else TimedOut if "TimedOut" in code or "LockClient" in code else StoreError
            )
            raise kind(f"{self.name}: {(error.message or code).splitlines()[0]}") from None
        except DriverError as error:
            raise StoreError(f"{self.name}: {str(error).splitlines()[0]}") from None

    def _transact(self, work: Callable[[], T]) -> T:
        access = neo4j.WRITE_ACCESS if self.writable else neo4j.READ_ACCESS
        try:
            with self.errors(), self.session(access) as session, session.begin_transaction() as self._transaction:
                return work()
        except BaseException as error:
            self._places.clear()
            if not isinstance(error, NoMemory):
                raise
        finally:
            self._transaction = None
        return work()

    def _run(self, cypher: str, parameters: dict[str, Any], access: str) -> list[dict[str, Any]]:
        with ExitStack() as stack, self.errors():
            runner = self._transaction or stack.enter_context(self.session(access))
            result = runner.run(prefixed(cypher, self.address.prefix), parameters)
            columns = result.keys()
            return [dict(zip(columns, map(self._plain, record), strict=True)) for record in result]

    def _read(self, cypher: str, parameters: dict[str, Any]) -> list[dict[str, Any]]:
        return self._run(cypher, parameters, neo4j.READ_ACCESS)

    def _scan(self, table: Table, pattern: str, columns: str) -> Iterator[Batch]:
        from notables.store.batches import from_lines, json_line

        with self.session(neo4j.READ_ACCESS) as session:
            result = session.run(prefixed(f"MATCH {pattern} RETURN {columns}", self.address.prefix))
            names = result.keys()
            while records := result.fetch(ROWS_A_STATEMENT):
                yield from_lines(table, names, [json_line(dict(zip(names, row, strict=True))) for row in records])

    def _each(self, cypher: str, columns: dict[str, list[Any]]) -> list[dict[str, Any]]:
        """Run a statement for each row ``i``, whose values are ``$column[i]``. Columns pack faster than maps."""
        statement = f"UNWIND range(0, $_rows - 1) AS i {cypher}"
        total = len(next(iter(columns.values())))
        results, start = [], 0
        while start < total:
            size = min(self._rows_that_fit, total - start)
            piece = {name: values[start : start + size] for name, values in columns.items()}
            try:
                results += self._run(statement, piece | {"_rows": size}, neo4j.WRITE_ACCESS)
                start += size
            except NoMemory:
                if self._transaction or size == 1:
                    raise
                self._rows_that_fit = size // 2
        return results

    def _write_nodes(self, cypher: str, table: Table, batch: Batch) -> None:
        for columns in _pieces(batch):
            results = self._each(f"{cypher} RETURN collect(elementId(n)) AS places", columns)
            if sum(map(len, self._places.values())) > MOST_PLACES:
                self._places.clear()
            places = (place for row in results for place in row["places"])
            self._places.setdefault(table.name, {}).update(zip(columns["id"], places, strict=True))

    def _create(self, table: Table, batch: Batch) -> None:
        if self._in_transaction and not self._transaction:  # In pieces, of which a cut-off run may have left some.
            self._merge(table, batch)
        else:
            self._write_nodes(f"CREATE (n:{table.name} {_map(batch.column_names)})", table, batch)

    def _merge(self, table: Table, batch: Batch) -> None:
        changes = ", ".join(f"n.`{name}` = ${name}[i]" for name in table.among(batch.column_names))
        self._write_nodes(f"MERGE (n:{table.name} {{id: $id[i]}}) {changes and f'SET {changes}'}", table, batch)

    def _link(self, table: Table, batch: Batch) -> None:
        source, kind, target = table.pattern
        create = f"CREATE (a)-[:{kind} {_map(table.among(batch.column_names))}]->(b) RETURN count(*) AS n"

        def write(columns: dict[str, list[Any]]) -> None:
            ends, columns = [], dict(columns)
            for node, label, key in (("a", source, "src"), ("b", target, "dst")):
                places = list(map(self._places.get(label, {}).get, columns[key]))
                if all(places):
                    columns[key] = places
                    ends.append(f"MATCH ({node}) WHERE elementId({node}) = ${key}[i]")
                else:
                    ends.append(_seek(node, label, key))
            written = sum(row["n"] for row in self._each(f"{' '.join(ends)} {create}", columns))
            self._missing_ends(table, len(columns["src"]), written)

        for columns in _pieces(batch):
            self.atomically(partial(write, columns))

    def _unlink(self, table: Table, batch: Batch) -> None:
        source, kind, target = table.pattern
        ends = [_seek(*end) for end in (("a", source, "src"), ("b", target, "dst")) if end[2] in batch.column_names]
        edge = f"(a:{source})-[r:{kind} {_map(table.among(batch.column_names))}]->(b:{target})"
        for columns in _pieces(batch):
            self._each(f"{' '.join(ends)} MATCH {edge} DELETE r", columns)

    def _delete(self, table: Table, batch: Batch) -> None:
        self._remove("DETACH DELETE n", table, batch)

    def _prune(self, table: Table, batch: Batch) -> None:
        self._remove("WHERE NOT (n)--() DELETE n", table, batch)

    def _remove(self, how: str, table: Table, batch: Batch) -> None:
        self._places.pop(table.name, None)
        for columns in _pieces(batch):
            self._each(f"{_seek('n', table.name, 'id')} {how}", columns)

    def _plain(self, value: Any) -> Any:
        if value is None or isinstance(value, str | int | float):
            return value
        if isinstance(value, list):
            return [self._plain(item) for item in value]
        if isinstance(value, dict):
            return {key: self._plain(item) for key, item in value.items()}
        if isinstance(value, BoltNode):
            properties = dict(sorted(value.items()))
            label = min(value.labels, default="").removeprefix(self.address.prefix)
            return Node(label, properties.pop("id", value.element_id), properties)
        if isinstance(value, Relationship):
            return Edge(value.type, dict(sorted(value.items())))
        if isinstance(value, Path):
            forward = [edge.start_node == node for edge, node in zip(value.relationships, value.nodes, strict=False)]
            return Walk(self._plain(list(value.nodes)), self._plain(list(value.relationships)), forward)
        return str(value)


def _pieces(batch: Batch) -> Iterator[dict[str, list[Any]]]:
    return (batch.slice(start, ROWS_A_STATEMENT).to_pydict() for start in range(0, len(batch), ROWS_A_STATEMENT))


def _seek(node: str, label: str, column: str) -> str:
    """With a hint, because a plan made while the label was nearly empty is kept as it fills."""
    return f"MATCH ({node}:{label} {{id: ${column}[i]}}) USING INDEX {node}:{label}(id)"


def _map(columns: list[str]) -> str:
    return "{" + ", ".join(f"`{name}`: ${name}[i]" for name in columns) + "}"
