"""Ladybug 0.22 gives wrong rows if it follows edges, tests them, and at once follows further edges.

It then keeps or drops all of a node's edges by the first of them. The plan of a query shows whether it would do so.
Only such a query is changed: its edges are tested within a lambda, which makes Ladybug take them one at a time.
"""

import re
from collections.abc import Callable
from itertools import pairwise, zip_longest

from notables.errors import StoreError
from notables.store.syntax import clauses, code_of, edges, items


def safely_planned(cypher: str, explain: Callable[[str], str]) -> str:
    """The query as it is if its plan is sound, and else one of the same meaning whose plan is.

    ``explain`` gives the drawing of a query's logical plan. Raises `StoreError` if there is no sound plan.
    """
    if not _may_test_an_edge(cypher) or not _is_faulty(explain(cypher)):
        return cypher
    cypher = _one_edge_at_a_time(cypher)
    if _is_faulty(explain(cypher)):
        raise StoreError(
            "the embedded engine would give wrong rows for a test in the middle of this pattern; "
            "name the edge, and test it after the pattern with WITH * WHERE"
        )
    return cypher


def _may_test_an_edge(cypher: str) -> bool:
    """A cheap look that saves planning most queries twice."""
    code, found = code_of(cypher), edges(cypher)
    conditions = (code[clause.where : clause.end] for clause in clauses(cypher) if clause.keyword.endswith("MATCH"))
    tested = " ".join([*conditions, *re.findall(r"\{.*\}", code, re.DOTALL)])
    # A node's properties are joined in later, so only a test on an edge, or on a node as a whole, can come between.
    named = set(re.findall(r"\((\w+)", code)) & set(re.findall(r"(?<![.$])\b\w++(?!\.|:)", tested))
    on_edges = any(edge["map"] or (edge["name"] and re.search(rf"\b{edge['name']}\b", tested)) for edge in found)
    return len(found) > 1 and bool(named or on_edges)


def _is_faulty(drawing: str) -> bool:
    """The drawing has a box for each operator, with its name on top and its first input right below it."""
    lines = drawing.splitlines()[5:]
    width = len(lines[0].rstrip()) + 1
    names = [
        [line[at : at + width].strip("│ ─┐") if top[at] == "┌" else "" for at in range(0, len(top), width)]
        for top, line in pairwise(lines)
        if top.lstrip().startswith("┌")
    ]
    columns = (" ".join(column) for column in zip_longest(*names, fillvalue=""))
    return any(re.search(r"\bEXTEND( \w*FILTER)* FILTER( \w*FILTER)* EXTEND", column) for column in columns)


def _one_edge_at_a_time(cypher: str) -> str:
    """Work from the last clause to the first, so that the positions of those still to come stay true."""
    code = code_of(cypher)
    names = {edge["name"] for edge in edges(cypher) if edge["name"] and not edge["hops"]}
    for clause in reversed([clause for clause in clauses(cypher) if clause.keyword.endswith("MATCH")]):
        pattern, tests = cypher[: clause.where], []
        for edge in reversed(edges(cypher, clause.body, clause.where)):
            if edge["map"] and not edge["hops"]:
                name = edge["name"] or f"_edge{edge.start()}"
                for start, end in items(cypher, edge.start("map") + 1, edge.end("map") - 1):
                    key, _, value = cypher[start:end].partition(":")
                    tests.append(f"{_in_lambda(f'{name}.{key.strip()}')} = ({value})")
                types = cypher[slice(*edge.span("types"))]
                pattern = f"{pattern[: edge.start('box')]}[{name}{types}]{pattern[edge.end('box') :]}"
        if clause.where < clause.end:
            tests.append(f"({_properties_in_lambdas(cypher, code, names, clause.where + len('WHERE'), clause.end)}\n)")
        cypher = f"{pattern}{' WHERE ' if tests else ''}{' AND '.join(tests)} {cypher[clause.end :]}"
    return cypher


def _properties_in_lambdas(cypher: str, code: str, names: set[str], start: int, end: int) -> str:
    text = cypher[start:end]
    for found in reversed(list(re.finditer(r"(?<![.$])\b(?:(\w+)\.\w+|(?i:id)\((\w+)\))", code[start:end]))):
        if (found[1] or found[2]) in names:
            text = f"{text[: found.start()]}{_in_lambda(found[0])}{text[found.end() :]}"
    return text


def _in_lambda(expression: str) -> str:
    return f"list_extract(list_transform([1], _each -> {expression}), 1)"
