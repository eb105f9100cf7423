"""Keep Ladybug from testing an edge's property in the middle of a pattern.

Where it filters edges and then follows further ones, it keeps or drops all of a node's edges by the first of them, and
so returns wrong rows. Tests on nodes are safe, and so are tests that run once the whole pattern is matched.
"""

import re
from functools import lru_cache

from notables.store.syntax import code_of, end_of_clause, without_comments

_MATCH = re.compile(r"\b(OPTIONAL\s+)?MATCH\b", re.IGNORECASE)
_EDGE = re.compile(r"-\[\s*+(?P<name>\w*+)(?P<type>[^][{]*+)(?:\{(?P<map>[^{}]*+)\}\s*+)?\]")
_ENTRY = re.compile(r"(\w+)\s*+:((?:[^,(]|\([^()]*+\))++)")


@lru_cache(maxsize=512)
def filtering_last(cypher: str) -> str:
    """A query with the same meaning, in which every test on an edge comes after its pattern."""
    cypher = without_comments(cypher)
    for found in reversed(list(_MATCH.finditer(code_of(cypher)))):
        code = code_of(cypher)
        start, end = found.end(), end_of_clause(code, found.end())
        within_braces = code.count("{", 0, start) > code.count("}", 0, start)
        clause = _reworded(cypher[start:end], f"_e{start}_", may_split=not (found[1] or within_braces))
        cypher = cypher[:start] + clause + cypher[end:]
    return cypher


def _reworded(clause: str, stem: str, may_split: bool) -> str:
    code = code_of(clause)
    where = re.search(r"\bWHERE\b", _EDGE.sub(lambda edge: " " * len(edge[0]), code), re.IGNORECASE)
    pattern, condition = (clause[: where.start()], clause[where.end() :]) if where else (clause, "")
    edges = [edge for edge in _EDGE.finditer(code, 0, len(pattern)) if "*" not in edge["type"]]
    tested = set(re.findall(r"\b(\w++)\.", code_of(condition)))
    if not any(edge["map"] or edge["name"] in tested for edge in edges):
        return clause
    tests, names = [f"({condition})"] if condition else [], []
    for edge in reversed(edges):
        names.append(name := edge["name"] or f"{stem}{edge.start()}")
        entries = _ENTRY.finditer(code, *edge.span("map")) if edge["map"] else ()
        tests += [f"{name}.{entry[1]} = {clause[slice(*entry.span(2))]}" for entry in entries]
        pattern = f"{pattern[: edge.start()]}-[{name}{clause[slice(*edge.span('type'))]}]{pattern[edge.end() :]}"
    if may_split:
        return f"{pattern} WITH * WHERE {' AND '.join(tests)} "
    # What is never true, but needs every edge, holds the test back until all are matched.
    never = " AND ".join(f"id({name}) IS NULL" for name in names)
    return f"{pattern} WHERE ({' AND '.join(tests)}) OR ({never}) "
