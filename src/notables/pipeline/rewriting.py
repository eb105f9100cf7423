"""Writing what was derived for some topics in place of what the graph has, by changing only the rows that differ.

A correction to a book changes a few of its tens of thousands of rows, and reading a row costs less than writing it.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from notables.store import Row, Store, seek
from notables.store.schema import schema

_TOPIC = "(:Topic {id: id})"
_PATHS = {
    "Topic": "(x:Topic {id: id})",
    "Sought": "(x:Sought {id: id})",
    "Article": f"{_TOPIC}<-[:COVERS]-(x:Article)",
    "Name": f"{_TOPIC}-[:HAS_NAME]->(x:Name)",
    "Mention": f"{_TOPIC}-[:HAS_NAME]->(:Name)<-[:WRITTEN_AS]-(x:Mention)",
    "NameSet": f"{_TOPIC}-[:HAS_SET]->(x:NameSet)",
    "Event": f"{_TOPIC}-[:HAS_EVENT]->(x:Event)",
}
"""The way from a topic to each kind of node that is its own. An edge is a topic's own if one of its ends is."""

NAMES = (
    "Mention",
    "Name",
    "Topic-HAS_NAME-Name",
    "Mention-WRITTEN_AS-Name",
    "Sentence-HAS_MENTION-Mention",
    "Name-HAS_FORM-Form",
    "Mention-LINKS_TO-Entity",
    "Article-LINKS_TO-Entity",
)
"""The tables that the merge queries read, which are therefore written first."""
PEOPLE = (
    "NameSet",
    "Event",
    "Sought",
    "Topic-HAS_SET-NameSet",
    "Name-SAME_AS-Name",
    "Name-MEMBER_OF-NameSet",
    "Mention-RESOLVES_TO-NameSet",
    "NameSet-REFERS_TO-Entity",
    "NameSet-NAMED_WITH-NameSet",
    "NameSet-TIED_TO-NameSet",
    "NameSet-LABELLED_BY-Timeline",
    "Topic-HAS_EVENT-Event",
    "Event-TOLD_IN-Sentence",
    "Event-INVOLVES-NameSet",
)
_SHARED = ("Form", "Entity")
"""Nodes that no topic owns. They go when their last edge does."""


class Rewrite:
    """Takes rows as a `Store` does, and holds them until `flush`. ``stored`` are the topics that have rows already."""

    def __init__(self, store: Store, stored: Sequence[str]) -> None:
        self._store, self._stored = store, stored
        self._rows: dict[str, list[Row]] = defaultdict(list)
        self._loose: dict[str, set[str]] = defaultdict(set)

    def create(self, label: str, rows: Iterable[Row]) -> None:
        self._rows[label] += rows

    link = merge = create

    def flush(self, tables: Sequence[str]) -> None:
        """Make the topics' rows in these tables just those that were given."""
        new = {name: self._rows.pop(name, []) for name in tables}
        nodes, edges = ([name for name in tables if ("-" in name) == is_edge] for is_edge in (False, True))
        old = {name: self._read(name, list(new[name][0]) if new[name] else None) for name in tables}
        gone: dict[str, set[str]] = defaultdict(set)
        for label in nodes:
            before = {row["id"]: row for row in old[label]}
            gone[label] = before.keys() - {row["id"] for row in new[label]}
            self._store.delete(label, sorted(gone[label]))
            self._store.create(label, [row for row in new[label] if row["id"] not in before])
            self._store.merge(label, [row for row in new[label] if before.get(row["id"], row) != row])
        for label in _SHARED:
            wanted, had = (_ends(rows, label) for rows in (new, old))
            self._rows.pop(label, None)
            self._store.merge(label, [{"id": id} for id in sorted(wanted - had)])
            self._loose[label] |= had - wanted
        for edge in edges:
            source, _, target = edge.split("-")
            left = [row for row in old[edge] if row["src"] not in gone[source] and row["dst"] not in gone[target]]
            replace_edges(self._store, edge, left, new[edge])
        if unknown := self._rows.keys() - {*NAMES, *PEOPLE}:
            raise ValueError(f"rows of {min(unknown)} would be lost; list it in NAMES or PEOPLE")

    def prune(self) -> None:
        """Remove the forms and entities that lost their last edge. Call it once all is written."""
        for label, ids in self._loose.items():
            self._store.prune(label, sorted(ids))

    def _read(self, name: str, columns: list[str] | None) -> list[dict[str, Any]]:
        """The stored rows. Of a node, only the columns that are being written are compared."""
        if "-" in name:
            source, kind, target = name.split("-")
            # Neo4j uses no edge twice in a pattern, so start from an end that this kind of edge does not lead to.
            if source in _PATHS and f"[:{kind}]" not in _PATHS[source]:
                match, ends = f"{_PATHS[source]}-[r:{kind}]->(y:{target})", "x.id AS src, y.id AS dst"
            else:
                match, ends = f"{_PATHS[target]}<-[r:{kind}]-(y:{source})", "y.id AS src, x.id AS dst"
            returned = [ends, *(f"r.`{column}` AS `{column}`" for column in schema().edges[name].properties)]
        else:
            match, returned = _PATHS[name], [f"x.`{column}` AS `{column}`" for column in columns or ["id"]]
        return seek(self._store, f"UNWIND $ids AS id MATCH {match} RETURN {', '.join(returned)}", self._stored)


def replace_edges(store: Store, edge: str, old: Iterable[Row], new: Iterable[Row], by: Sequence[str] = ()) -> None:
    """Make the graph hold the ``new`` edges where it holds the ``old``.

    Edges between two nodes are replaced together, or apart for each value of the properties ``by``.
    """
    if not (old := list(old)):
        store.link(edge, new)
        return
    columns = ("src", "dst", *by)
    before, after = (_grouped(rows, columns) for rows in (old, new))
    store.unlink(
        edge, [dict(zip(columns, key, strict=True)) for key in before if not _same(before[key], after.get(key))]
    )
    store.link(edge, [row for key, rows in after.items() if not _same(rows, before.get(key)) for row in rows])


def _grouped(rows: Iterable[Row], columns: Sequence[str]) -> dict[tuple[Any, ...], list[Row]]:
    groups: dict[tuple[Any, ...], list[Row]] = {}
    for row in rows:
        groups.setdefault(tuple(map(row.__getitem__, columns)), []).append(row)
    return groups


def _same(first: Sequence[Row], second: Sequence[Row] | None) -> bool:
    if first == second or second is None:
        return first == second
    return all(row in second for row in first) and all(row in first for row in second)


def _ends(tables: Mapping[str, Sequence[Row]], label: str) -> set[str]:
    return {row["dst"] for name, rows in tables.items() if name.endswith(f"-{label}") for row in rows}
