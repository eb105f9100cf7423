"""Running a user's query so that it gives the rows that Neo4j would, or is refused with what to write."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from notables.errors import StoreError
from notables.store.ladybug.dialect import differences
from notables.store.ladybug.probes import probes, returned_sums, with_trails
from notables.store.syntax import clauses, union_parts
from notables.store.values import Edge

Read = Callable[[str], list[dict[str, Any]]]


def read_like_neo4j(read: Read, cypher: str, parameters: dict[str, Any]) -> list[dict[str, Any]]:
    """``read`` runs a query with the parameters, and raises the engine's `RuntimeError`."""
    if cypher[: clauses(cypher)[0].start].strip():  # EXPLAIN or PROFILE
        return read(cypher)
    for problem in differences(cypher, parameters):
        raise _refusal(problem)
    parts = union_parts(cypher, ("UNION", "UNION ALL"))
    for probe in (probe for part in parts for probe in probes(part)):
        with suppress(RuntimeError):  # The query's own fault is told below.
            if read(with_trails(probe.cypher)):
                raise _refusal(probe.problem)
    found = [_with_empty_sums(read(with_trails(part)), returned_sums(part)) for part in parts]
    if len({tuple(rows[0]) for rows in found if rows}) > 1:
        raise StoreError("the parts of a UNION must return the same columns")
    rows = [row for rows in found for row in rows]
    if any(isinstance(value, Edge) and not value.type for row in rows for value in row.values()):
        raise _refusal("it loses the type and properties of an edge that rows are grouped by; return its properties")
    if any(clause.keyword == "UNION" for clause in clauses(cypher)):
        return list({repr(row): row for row in rows}.values())
    return rows


def _with_empty_sums(rows: list[dict[str, Any]], places: list[int]) -> list[dict[str, Any]]:
    for name in (list(rows[0])[place] for place in places if rows):
        for row in rows:
            row[name] = 0 if row[name] is None else row[name]
    return rows


def _refusal(problem: str) -> StoreError:
    return StoreError(f"the embedded engine would not give the rows that Neo4j gives, since {problem}")
