"""Running a user's query so that it gives the rows that Neo4j would, or is refused with what to write."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from notables.errors import StoreError
from notables.store.ladybug.dialect import differences
from notables.store.ladybug.expressions import translated
from notables.store.ladybug.plans import carries_text_round_a_cycle
from notables.store.ladybug.probes import Probe, probes, returned_sums, with_trails
from notables.store.syntax import ALIAS, clauses, columns, union_parts
from notables.store.values import Edge

Read = Callable[[str], list[dict[str, Any]]]


def read_like_neo4j(read: Read, cypher: str, parameters: dict[str, Any]) -> list[dict[str, Any]]:
    """``read`` runs a query with the parameters, and raises the engine's `RuntimeError`."""
    if cypher[: clauses(cypher)[0].start].strip():  # EXPLAIN or PROFILE
        return read(translated(cypher))
    for problem in differences(cypher, parameters):
        raise _refusal(problem)
    parts = union_parts(cypher, ("UNION", "UNION ALL"))
    found = [_read_part(read, part) for part in parts]
    if len({tuple(rows[0]) for rows in found if rows}) > 1:
        raise StoreError("the parts of a UNION must return the same columns")
    rows = [row for rows in found for row in rows]
    if any(isinstance(value, Edge) and not value.type for row in rows for value in row.values()):
        raise _refusal("it loses the type and properties of an edge that rows are grouped by; return its properties")
    if any(clause.keyword == "UNION" for clause in clauses(cypher)):
        return list({repr(row): row for row in rows}.values())
    return rows


def _read_part(read: Read, cypher: str) -> list[dict[str, Any]]:
    """For a query without UNION."""
    query = translated(cypher)
    if carries_text_round_a_cycle(query, lambda text: str(*read(f"EXPLAIN LOGICAL {text}")[0].values())):
        raise _refusal("it fails on the text of an edge in a cycle; close the cycle with WHERE a.id = b.id instead")
    for _ in clauses(query):  # Each MATCH may need mending once, and the RETURN leaves a turn for the last check.
        if not (probe := next((probe for probe in probes(query) if _arises(read, probe)), None)):
            return _with_headings(_with_empty_sums(read(with_trails(query)), returned_sums(query)), cypher)
        if not probe.mended:
            break
        query = probe.mended
    raise _refusal(probe.problem if probe else "it has no clause")


def _arises(read: Read, probe: Probe) -> bool:
    with suppress(RuntimeError):  # The query's own fault is told when it is run.
        return bool(read(with_trails(probe.cypher)))
    return False


def _with_headings(rows: list[dict[str, Any]], cypher: str) -> list[dict[str, Any]]:
    """Neo4j heads a column with its expression as written, where Ladybug has words of its own, as COUNT_STAR()."""
    if not rows:
        return rows
    names = list(rows[0])
    for place, (start, end) in enumerate(reversed(columns(cypher, clauses(cypher)[-1])), start=1):
        written = cypher[start:end].strip()
        if not (ALIAS.search(written) or re.fullmatch(r"\*|`[^`]*`", written)):
            names[-place] = written
    return [dict(zip(names, row.values(), strict=True)) for row in rows]


def _with_empty_sums(rows: list[dict[str, Any]], places: list[int]) -> list[dict[str, Any]]:
    for name in (list(rows[0])[place] for place in places if rows):
        for row in rows:
            row[name] = 0 if row[name] is None else row[name]
    return rows


def _refusal(problem: str) -> StoreError:
    return StoreError(f"the embedded engine would not give the rows that Neo4j gives, since {problem}")
