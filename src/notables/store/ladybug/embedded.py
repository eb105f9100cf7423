"""Reading and writing one Ladybug database."""

import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import ladybug

from notables.errors import StoreError
from notables.store.base import T
from notables.store.engine import Batch, Engine
from notables.store.imports import hidden
from notables.store.ladybug.database import LOG_BYTES, open_database, plain
from notables.store.ladybug.plans import may_be_faulty, safely_planned, settings_to_turn_off
from notables.store.ladybug.seeking import from_ids
from notables.store.ladybug.transaction import NEW_PLACES, Transaction
from notables.store.schema import Table, schema
from notables.store.syntax import ADDED, edges, union_parts

_PLAIN_TYPES = {"STRING", "INT64", "DOUBLE", "BOOL", "STRING[]", "INT64[]"}
_SPARE_BYTES = 2 * LOG_BYTES
_ROWS_WORTH_COPY = 20_000
_NODES_A_SCAN = 1 << 18


class Embedded(Engine):
    """A graph in a file, or in memory if there is none."""

    def __init__(self, file: Path | None, name: str, *, write: bool) -> None:
        super().__init__(name, write=write)
        self._file = file
        self._uncommitted_bytes = 0
        self._transaction: Transaction | None = None
        self._connection: ladybug.Connection | None = None
        with self.errors():
            self._database = open_database(file, write)
            if not write:  # One connection throughout, which plans each query once.
                self._connection = ladybug.Connection(self._database)

    def checkpoint(self) -> None:
        """Move what is in the log into the database's own file."""
        with self.errors():
            self._run("CHECKPOINT")

    def finds_every_id(self, label: str) -> bool:
        """Ladybug's index can lose an id, about one in a million, in a checkpoint after its table grew by much."""
        each = f"MATCH (n:{label}) WITH n.id AS id OPTIONAL MATCH (m:{label} {{id: id}})"
        found = self._run(f"{each} RETURN count(*) AS nodes, count(m) AS found")[0]
        return bool(found["found"] == found["nodes"])

    def close(self) -> None:
        with self.held, self.errors():
            self._database.close()

    @contextmanager
    def errors(self) -> Iterator[None]:
        try:
            yield
        except RuntimeError as error:
            hint = "; raise NOTABLES_MEMORY_MB" if "buffer pool is full" in str(error) else ""
            raise StoreError(f"{self.name}: {str(error).splitlines()[0]}{hint}") from None

    @contextmanager
    def _connected(self) -> Iterator[ladybug.Connection]:
        """A connection keeps every batch that it was given, so a writer's lasts for one statement or transaction."""
        if self._connection:
            yield self._connection
            return
        try:
            with ladybug.Connection(self._database) as self._connection:
                yield self._connection
        finally:
            self._connection = None

    def _transact(self, work: Callable[[], T]) -> T:
        self._uncommitted_bytes = 0
        with self._connected() as connection:
            connection.execute("BEGIN TRANSACTION" if self.writable else "BEGIN TRANSACTION READ ONLY")
            self._transaction = Transaction(self._run)
            try:
                result = work()
                connection.execute("COMMIT")
                return result
            except BaseException:
                with suppress(RuntimeError):  # After an error of its own, it has rolled back already.
                    connection.execute("ROLLBACK")
                raise
            finally:
                self._transaction = None

    @contextmanager
    def _result(self, cypher: str, parameters: dict[str, Any] | None = None) -> Iterator[ladybug.QueryResult]:
        with self._connected() as connection:
            result = connection.execute(cypher, parameters)
            if isinstance(result, list):
                raise ValueError("one statement at a time")
            with result:
                yield result

    def _run(self, cypher: str, parameters: dict[str, Any] | None = None) -> list[dict[str, Any]]:
        with self._result(cypher, parameters) as result:
            columns = result.get_column_names()
            rows = result.get_all()
            if not _PLAIN_TYPES.issuperset(result.get_column_data_types()):
                rows = plain(rows)
            return [dict(zip(columns, row, strict=True)) for row in rows]

    def _read(self, cypher: str, parameters: dict[str, Any]) -> list[dict[str, Any]]:
        for name, value in parameters.items():
            # Ladybug takes an empty list for one of strings, and then refuses to look up a key in its items.
            unwound = value == [] and re.search(rf"UNWIND \${name} AS (\w+)", cypher)
            if unwound and re.search(rf"\b{unwound[1]}\.", cypher):
                return []
        parts = union_parts(cypher)  # Its own UNION refuses paths of different shapes.
        return [row for part in parts for row in self._read_safely(part, parameters, may_be_faulty(part))]

    def read_checked(self, cypher: str, parameters: dict[str, Any]) -> list[dict[str, Any]]:
        from notables.store.ladybug.user_queries import read_like_neo4j

        with self._step():
            return read_like_neo4j(lambda query: self._read_safely(query, parameters, True), cypher, parameters)

    def _read_safely(self, cypher: str, parameters: dict[str, Any], check_plan: bool) -> list[dict[str, Any]]:
        """See `notables.store.ladybug.plans`."""

        def explain(query: str) -> str:
            return str(*self._run(f"EXPLAIN LOGICAL {query}", parameters)[0].values())

        with ExitStack() as stack:
            for setting in settings_to_turn_off(cypher):
                connection = stack.enter_context(self._connected())
                connection.execute(f"CALL {setting}=false")
                stack.callback(connection.execute, f"CALL {setting}=true")
            if not check_plan or len(edges(cypher)) < 2 or re.match(r"\s*(EXPLAIN|PROFILE)", cypher, re.IGNORECASE):
                return self._run(cypher, parameters)
            rows = self._run(safely_planned(cypher, explain), parameters)
        if rows and any(name.startswith(ADDED) for name in rows[0]):  # Under RETURN *.
            return [{name: value for name, value in row.items() if not name.startswith(ADDED)} for row in rows]
        return rows

    def _seek(self, cypher: str, parameters: dict[str, Any]) -> list[dict[str, Any]]:
        return self._read(from_ids(cypher), parameters)

    def _scan(self, table: Table, pattern: str, columns: str) -> Iterator[Batch]:
        from notables.store.batches import as_batch

        # Ladybug holds a whole result in memory, so the table is read by ranges of its first nodes.
        label = table.name.partition("-")[0]
        last = self._run(f"MATCH (a:{label}) RETURN max(offset(id(a))) AS n")[0]["n"] or 0
        for start in range(0, last + 1, _NODES_A_SCAN):
            within = f"offset(id(a)) >= {start} AND offset(id(a)) < {start + _NODES_A_SCAN}"
            with self._result(f"MATCH {pattern} WHERE {within} RETURN {columns}") as result:
                batch = as_batch(table, result.get_as_arrow(_NODES_A_SCAN))
            if batch:
                yield batch

    def _feed(self, cypher: str, batch: Batch) -> list[dict[str, Any]]:
        """Run a statement that reads the rows from ``$rows``."""
        self._uncommitted_bytes = batch.nbytes + (self._uncommitted_bytes if self._in_transaction else 0)
        if self._file and shutil.disk_usage(self._file).free < _SPARE_BYTES + 4 * self._uncommitted_bytes:
            # Ladybug would abort the whole process on failing to write its log.
            raise StoreError(f"{self.name}: the disk is nearly full; make room and run the command again")
        with hidden("pandas"):  # Ladybug wants it only to see that a batch is no data frame.
            return self._transaction.write(cypher, batch) if self._transaction else self._run(cypher, {"rows": batch})

    def _may_copy(self, table: Table, batch: Batch) -> bool:
        """COPY commits by itself, so it cannot be part of a transaction."""
        return not self._in_transaction and self._is_bulk(batch)

    def _is_bulk(self, batch: Batch) -> bool:
        return len(batch) >= _ROWS_WORTH_COPY

    def _create(self, table: Table, batch: Batch) -> None:
        columns = batch.column_names
        if self._may_copy(table, batch):
            with self._connected() as connection:
                # Two threads that fill the index can wait for each other for ever.
                connection.set_max_threads_for_exec(1)
                self._feed(f"COPY `{table.name}`({_names(columns)}) FROM $rows", batch)
        else:
            places = f"RETURN {NEW_PLACES}" if self._transaction else ""
            self._feed(f"LOAD FROM $rows CREATE (_n:`{table.name}` {_map(columns)}) {places}", batch)

    def _merge(self, table: Table, batch: Batch) -> None:
        """Ladybug's MERGE reads the whole table, where MATCH uses its index."""
        from notables.store.batches import without_ids

        match = f"LOAD FROM $rows MATCH (_n:`{table.name}` {{id: id}})"
        changes = ", ".join(f"_n.`{name}` = `{name}`" for name in table.among(batch.column_names))
        found = self._feed(f"{match} {changes and f'SET {changes}'} RETURN id", batch)
        if len(found) < len(batch):
            self._create(table, without_ids(batch, {row["id"] for row in found}))

    def _link(self, table: Table, batch: Batch) -> None:
        source, kind, target = table.pattern
        columns = table.among(batch.column_names)
        if self._may_copy(table, batch):
            self._feed(f"COPY `{kind}`({_names(columns)}) FROM $rows (from='{source}', to='{target}')", batch)
            return
        cypher = (
            f"LOAD FROM $rows MATCH (_a:`{source}` {{id: src}}) WITH _a, {_names(['dst', *columns])} "
            f"MATCH (_b:`{target}` {{id: dst}}) CREATE (_a)-[:`{kind}` {_map(columns)}]->(_b) RETURN count(*) AS n"
        )
        self._missing_ends(table, len(batch), self._feed(cypher, batch)[0]["n"])

    def _unlink(self, table: Table, batch: Batch) -> None:
        source, kind, target = table.pattern
        columns = batch.column_names
        edge = f"(_a:{source})-[_r:{kind}]->(_b:{target})"
        tests = [f"_r.`{name}` = `{name}`" for name in table.among(columns)]
        ends = [end for end in (("_a", source, "src"), ("_b", target, "dst")) if end[2] in columns]
        match = "MATCH"
        if ends:  # As in `seeking`, OPTIONAL keeps Ladybug from reading every edge of the type.
            node, label, key = ends[0]
            match = f"MATCH ({node}:{label} {{id: {key}}}) OPTIONAL MATCH"
            tests += [f"{node}.id = {key}" for node, _, key in ends[1:]]
        where = f"WHERE {' AND '.join(tests)}" if tests else ""
        self._feed(f"LOAD FROM $rows {match} {edge} {where} WITH * WHERE id(_r) IS NOT NULL DELETE _r", batch)

    def _delete(self, table: Table, batch: Batch) -> None:
        self._feed(f"LOAD FROM $rows MATCH (_n:`{table.name}` {{id: id}}) DETACH DELETE _n", batch)

    def _prune(self, table: Table, batch: Batch) -> None:
        # An edge type at a time: `NOT EXISTS { MATCH (n)--() }` reads every edge of the graph.
        lonely = set(batch["id"].to_pylist())
        for source, kind, target in (edge.pattern for edge in schema().edges.values()):
            for label, rest in ((source, f"-[:{kind}]->(:{target})"), (target, f"<-[:{kind}]-(:{source})")):
                if lonely and label == table.name:
                    cypher = f"UNWIND $ids AS i MATCH (n:{label} {{id: i}}){rest} RETURN DISTINCT n.id AS id"
                    lonely -= {row["id"] for row in self._seek(cypher, {"ids": list(lonely)})}
        self.delete(table.name, sorted(lonely))


def _names(columns: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in columns)


def _map(columns: list[str]) -> str:
    return "{" + ", ".join(f"`{name}`: `{name}`" for name in columns) + "}" if columns else ""
