"""A store that queues its writes, and makes and fills a table only when a query names it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

from notables.store.base import Rows, T
from notables.store.engine import Action, Batch
from notables.store.ladybug.database import definition
from notables.store.ladybug.embedded import Embedded
from notables.store.schema import Table, schema
from notables.store.syntax import AGGREGATE, clauses, code_of, edges, items


class Deferred(Embedded):
    """The throwaway graph, in which rows that nobody reads back cost nothing. It also rebuilds a graph's file.

    A faulty row is found only when its table is filled. There is no rollback: a failed transaction closes the store.
    """

    def __init__(self, file: Path | None, name: str) -> None:
        super().__init__(file, name, write=True)
        self.kept = file is not None
        self._queues: dict[str, list[tuple[Action, Any]]] = defaultdict(list)
        self._defined: set[str] = set()
        self._written: set[str] = set()
        self._filled: set[str] = set()

    def fill(self, tables: Iterable[Table]) -> None:
        """Make these tables, and write the rows that wait for them."""
        for table in tables:
            self._define(table)
            if queue := self._queues.pop(table.name, None):
                self.fill(schema().nodes[label] for label in table.ends)
                self._send(table, queue)

    def _define(self, table: Table) -> None:
        """All edges of one type share a table, which needs those of their ends."""
        if (key := table.pattern[1] if table.is_edge else table.name) not in self._defined:
            group = schema().of_type(key) if table.is_edge else [table]
            for label in (label for member in group for label in member.ends):
                self._define(schema().nodes[label])
            self._run(definition(group))
            self._defined.add(key)

    def _send(self, table: Table, queue: list[tuple[Action, Any]]) -> None:
        """Additions with the same columns go as one batch."""
        import pyarrow as pa

        from notables.store.batches import as_batch

        writes = [(action, batch) for action, rows in queue if (batch := as_batch(table, rows))]
        if table.name not in self._filled and not table.is_edge:
            writes[0] = ("create", writes[0][1])  # Which is quicker than a merge, and the same in an empty table.
        self._filled.add(table.name)
        for (action, _), alike in groupby(writes, lambda write: (write[0], write[1].schema)):
            batches = [batch for _, batch in alike]
            for batch in batches if action == "merge" else [pa.concat_tables(batches)]:
                self._apply(action, table, batch)

    def write(self, action: Action, table: Table, rows: Rows) -> None:
        rows = rows if hasattr(rows, "column_names") else list(rows)
        if not rows:
            return
        if action in ("create", "merge", "link"):
            self._queues[table.name].append((action, rows))
            self._written.add(table.name)
        elif table.name in self._written:
            with self._step():
                touching = [edge for edge in schema().edges.values() if table.name in edge.ends]
                self.fill([table, *(edge for edge in touching if edge.name in self._written)])
            super().write(action, table, rows)

    def _read(self, cypher: str, parameters: dict[str, Any]) -> list[dict[str, Any]]:
        if any(self._written.isdisjoint(choices) for choices in _needed_for_a_row(cypher)):
            return []
        self.fill(_named(cypher))
        return super()._read(cypher, parameters)

    def read_checked(self, cypher: str, parameters: dict[str, Any]) -> list[dict[str, Any]]:
        with self._step():
            self.fill(schema().tables)
        return super().read_checked(cypher, parameters)

    def _seek(self, cypher: str, parameters: dict[str, Any]) -> list[dict[str, Any]]:
        if any(self._written.isdisjoint(choices) for choices in _needed_for_a_row(cypher)):
            return []
        return super()._seek(cypher, parameters)

    def _scan(self, table: Table, pattern: str, columns: str) -> Iterator[Batch]:
        if table.name in self._written:
            self.fill([table])
            yield from super()._scan(table, pattern, columns)

    def _transact(self, work: Callable[[], T]) -> T:
        try:
            return work()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._queues.clear()
        super().close()

    def _may_copy(self, table: Table, batch: Batch) -> bool:
        """In memory, COPY is the quicker way for any number of edges."""
        return (table.is_edge and not self.kept) or self._is_bulk(batch)


@lru_cache(maxsize=512)
def _named(cypher: str) -> list[Table]:
    """The tables that a query may read: all of them, if it has an edge of any type or a lone node of any label."""
    code = code_of(cypher)
    lone = re.findall(r"(?:MATCH|,|=)\s*+\(\s*+(\w*+)\s*+(?:\{[^{}]*+\}\s*+)?\)(?!\s*+<?-)", code, re.IGNORECASE)
    if lone or not all(edge["types"] and edge["types"].strip() for edge in edges(cypher)):
        return schema().tables
    words = set(re.findall(r"\w+", cypher))
    return [table for table in schema().tables if (table.pattern[1] if table.is_edge else table.name) in words]


@lru_cache(maxsize=512)
def _needed_for_a_row(cypher: str) -> list[list[str]]:
    """For each label and type that the query must match, its tables. If all of one's are empty, there is no row."""
    code = code_of(cypher)
    needed: list[list[str]] = []
    for clause in clauses(cypher):
        if clause.keyword.startswith("UNION"):
            return []
        if clause.keyword in ("WITH", "RETURN") and AGGREGATE.search(code, clause.body, clause.end):
            first = code[slice(*next(items(cypher, clause.body, clause.end)))]
            if not re.fullmatch(r"\s*+[a-zA-Z]\w*+(\.\w++)?(\s++AS\s++\w++)?\s*+", first):
                needed = []  # With nothing to group by, an aggregate makes a row out of none.
        elif clause.keyword == "MATCH":
            labels = re.findall(r"\(\w*+:(\w++)[ )]", code[clause.body : clause.where])
            needed += [[label] for label in labels if label in schema().nodes]
            types = [edge["types"] for edge in edges(cypher, clause.body, clause.where) if not edge["hops"]]
            groups = (schema().of_type((text or "").strip(": ")) for text in types)
            needed += [[table.name for table in group] for group in groups if group]
    return needed
