"""Where Ladybug and Neo4j differ only on some data, a small query asks whether a user's query meets such data.

So ``a.name + b.name`` is refused only if a name is missing, and a pattern gains a test only if it uses an edge twice.
"""

import re
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from notables.store.syntax import (
    AGGREGATE,
    ALIAS,
    Clause,
    clauses,
    closing,
    code_of,
    columns,
    edges,
    groups_by_all,
    opening,
    outline,
    with_condition,
    with_named_edges,
)

LONGEST_PATH = 30

_SUM = re.compile(r"(?P<guarded>\bcoalesce\s*+\(\s*+)?\b(?P<sum>sum)\s*+(?=\()", re.IGNORECASE)


class Probe(NamedTuple):
    """If the query has a row, the problem arises. That is the end of a sentence, and also says what to write.

    ``mended`` is the user's query in a wording that is free of the problem, if there is one.
    """

    cypher: str
    problem: str
    mended: str | None = None


def probes(cypher: str) -> Iterator[Probe]:
    """For a query without UNION."""
    for clause in clauses(cypher):
        if clause.keyword.endswith("MATCH"):
            yield from _in_pattern(cypher, cypher[: clause.body], clause.body, clause.where, clause.end)
            yield from _from_missing_nodes(cypher, clause)
        if clause.keyword == "OPTIONAL MATCH":
            yield from _on_missing_values(cypher, cypher[: clause.start], clause.body, clause.where, clause.end)
        yield from _in_subqueries(cypher, clause)
        yield from _in_text_operators(cypher, clause)
        yield from _in_sums(cypher, clause)
        yield from _grouped_by_missing_edges(cypher, clause)


def with_trails(cypher: str) -> str:
    """A path never uses an edge twice. Ladybug ignores its own setting for that, so each path has to say it."""
    for edge in reversed(edges(cypher)):
        if edge["hops"] and not re.search("[a-zA-Z]", edge["hops"]):
            cypher = f"{cypher[: edge.start('hops')]}*TRAIL {cypher[edge.start('hops') + 1 :]}"
    return cypher


def returned_sums(cypher: str) -> list[int]:
    """The places of the columns that are just a sum, where a null stands for Neo4j's 0."""
    last = clauses(cypher)[-1]
    returned = [code_of(cypher)[start:end] for start, end in columns(cypher, last)]
    return [place - len(returned) for place, column in enumerate(returned) if _is_a_sum(column)]


def _probe(before: str, test: str, problem: str) -> Probe:
    return Probe(f"{before}\nWITH {test} AS _found WHERE _found RETURN 1 AS found LIMIT 1", problem)


def _in_scope(cypher: str, clause: Clause, position: int) -> str:
    """The start of the query, which binds the variables that an expression at this position can use."""
    return cypher[: clause.where if position > clause.where else clause.start]


def _in_pattern(cypher: str, before: str, start: int, where: int, end: int) -> Iterator[Probe]:
    """``before`` ends with MATCH. The pattern is from ``start`` to ``where``, and its condition from there on."""
    pattern, found = with_named_edges(cypher, start, where)
    matched = before + pattern + cypher[where:end]
    ids = {
        name: f"properties(rels({name}), '_id')" if edge["hops"] else f"[id({name})]" for name, edge in found.items()
    }
    types = {name: set(re.findall(r"\w+", edge["types"] or "")) for name, edge in found.items()}
    shared = [
        f"size(list_distinct(list_concat({ids[a]}, {ids[b]}))) < size({ids[a]}) + size({ids[b]})"
        if found[a]["hops"] or found[b]["hops"]
        else f"id({a}) = id({b})"
        for a, b in combinations(found, 2)
        if types[a] & types[b] or not (types[a] and types[b])
    ]
    if shared:
        problem = "it lets this pattern use one edge twice; rule that out with WHERE a.id <> b.id, or split the MATCH"
        is_clause = before == cypher[:start] and not groups_by_all(cypher)
        mended = with_condition(cypher, start, where, end, " AND ".join(f"NOT ({test})" for test in shared))
        yield _probe(matched, " OR ".join(shared), problem)._replace(mended=mended if is_clause else None)
    for name, edge in found.items():
        if re.fullmatch(r"\*\s*+(\d*+\s*+\.\.\s*+)?", edge["hops"] or ""):
            problem = f"it follows a path for at most {LONGEST_PATH} edges; give the path an upper bound"
            yield _probe(matched, f"length({name}) = {LONGEST_PATH}", problem)


def _in_subqueries(cypher: str, clause: Clause) -> Iterator[Probe]:
    """The patterns of EXISTS and COUNT, and those that are a test by themselves."""
    code, done = code_of(cypher), clause.where if clause.keyword.endswith("MATCH") else clause.body
    found = edges(cypher, done, clause.end)
    for edge in found:
        if edge.start() < done:
            continue
        start = opening(code, edge.start())
        if subquery := re.search(r"\{\s*+(MATCH\s++)?$", code[:start], re.IGNORECASE):
            done = closing(code, subquery.start()) - 1
            where = re.search(r"\bWHERE\b|$", outline(code[start:done]), re.IGNORECASE)
            pattern_end = start + where.start() if where else done
        else:
            done = edge.start()
            for further in found:
                done = closing(code, further.end()) if further.start() == done else done
            pattern_end = done
        yield from _in_pattern(cypher, f"{_in_scope(cypher, clause, start)}\nMATCH ", start, pattern_end, done)
        yield from _on_missing_values(cypher, _in_scope(cypher, clause, start), start, pattern_end, done)


def _on_missing_values(cypher: str, before: str, start: int, where: int, end: int) -> Iterator[Probe]:
    """Ladybug joins an optional pattern or subquery on the outer values that it tests, and null equals nothing."""
    code = code_of(cypher)
    if re.search(r"\b(?:X?OR|IS\s++NULL|NOT|CASE|coalesce)\b", code[where:end], re.IGNORECASE):
        ends = set(re.findall(r"\(\s*+(\w++)", code[start:where]))
        outer = set(re.findall(r"(?:[([]|\bAS\s)\s*+(\w++)", code_of(before), re.IGNORECASE))
        for value, name in sorted(set(re.findall(r"(?<![.$:])\b((\w++)(?:\.\w++)?)", code[where:end]))):
            if name in outer:
                problem = f"it matches nothing here while {value} is null; test that in a WITH after the pattern"
                can_match = f" AND {name}.id IS NOT NULL" if name in ends else ""
                yield _probe(before, f"({value} IS NULL{can_match})", problem)


def _from_missing_nodes(cypher: str, clause: Clause) -> Iterator[Probe]:
    def nodes(clause: Clause) -> set[str]:
        return set(re.findall(r"\(\s*+(\w++)", code_of(cypher)[clause.body : clause.where]))

    optional: set[str] = set()
    known: set[str] = set()
    for earlier in clauses(cypher):
        if earlier.start < clause.start and earlier.keyword.endswith("MATCH"):
            (known if earlier.keyword == "MATCH" else optional).update(nodes(earlier) - known)
    for name in sorted(nodes(clause) & optional - known) if clause.keyword == "MATCH" else ():
        problem = f"it can match on from a missing node; put WITH * WHERE {name}.id IS NOT NULL before this MATCH"
        yield _probe(cypher[: clause.start], f"{name}.id IS NULL", problem)


def _grouped_by_missing_edges(cypher: str, clause: Clause) -> Iterator[Probe]:
    code = code_of(cypher)
    groups = re.match(r"\s*+DISTINCT\b", code[clause.body :], re.I) or AGGREGATE.search(code, clause.body, clause.end)
    if clause.keyword in ("WITH", "RETURN") and groups:
        keys = {ALIAS.sub("", code[start:end]).strip() for start, end in columns(cypher, clause)}
        optional = [one for one in clauses(cypher) if one.keyword == "OPTIONAL MATCH" and one.start < clause.start]
        for name in (edge["name"] for one in optional for edge in edges(cypher, one.body, one.where)):
            if name and keys & {name, "*"}:
                problem = f"it does not group the rows that lack the edge {name}; group by its properties"
                yield _probe(cypher[: clause.start], f"id({name}) IS NULL", problem)


def _in_text_operators(cypher: str, clause: Clause) -> Iterator[Probe]:
    code = code_of(cypher)
    for operator in re.compile(r"\+|\bCONTAINS\b", re.IGNORECASE).finditer(code, clause.body, clause.end):
        before, right = _in_scope(cypher, clause, operator.start()), _operand_after(cypher, operator.end())
        if operator[0] != "+":
            yield _probe(before, f"{right} = ''", "to it nothing CONTAINS an empty string; test for that one apart")
            continue
        for operand in (_operand_before(cypher, operator.start()), right):
            if operand and not re.match(r"['\"\d]|coalesce\b", operand, re.IGNORECASE):
                problem = f"it joins a missing string as an empty one; write coalesce({operand}, '')"
                yield _probe(before, f"(({operand}) IS NULL AND typeof({operand}) = 'STRING')", problem)


def _operand_after(cypher: str, position: int) -> str:
    code = code_of(cypher)
    found = re.compile(r"\s*+(?:CASE\b.*?\bEND\b|'\s*+'|\"\s*+\"|[\w.$]*+)", re.I | re.DOTALL).match(code, position)
    end = found.end() if found else position
    return cypher[position : closing(code, end) if code[end : end + 1] == "(" else end].strip()


def _operand_before(cypher: str, position: int) -> str:
    code = code_of(cypher)[:position].rstrip()
    if code[-3:].upper() == "END" and "CASE" in code.upper():
        return cypher[code.upper().rindex("CASE") : position]
    start = opening(code, len(code)) if code.endswith(")") else len(code)
    while re.match(r"[\w.$]", code[start - 1 : start]):
        start -= 1
    return cypher[start : len(code)]


def _is_a_sum(column: str) -> bool:
    return bool(re.fullmatch(r"\s*+sum\s*+\(\s*+\)\s*+", ALIAS.sub("", outline(column)), re.IGNORECASE))


def _in_sums(cypher: str, clause: Clause) -> Iterator[Probe]:
    """A sum that is simply returned needs no probe, unless the rows are sorted: see `returned_sums`."""
    if clause.keyword not in ("WITH", "RETURN"):
        return
    code, spans = code_of(cypher), columns(cypher, clause)
    keys = [ALIAS.sub("", cypher[start:end]) for start, end in spans if not AGGREGATE.search(code, start, end)]
    grouped = "".join(f"{key} AS _key{place}, " for place, key in enumerate(keys))
    is_last = clause.keyword == "RETURN" and not code[spans[-1][1] : clause.end].strip()
    for start, end in spans:
        for found in _SUM.finditer(code, start, end):
            if not (found["guarded"] or (is_last and _is_a_sum(code[start:end]))):
                sum = cypher[found.start("sum") : closing(code, found.end())]
                problem = f"its sum of no values is null and not 0; write coalesce({sum}, 0)"
                yield _probe(f"{cypher[: clause.start]}\nWITH {grouped}{sum} AS _sum", "_sum IS NULL", problem)
