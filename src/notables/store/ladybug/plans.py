"""Plans for which Ladybug 0.22 gives wrong rows, and how a query is kept from them.

It follows a chain of edges a batch at a time, and loses its place in a batch if it tests the edges on the way, or
follows two branches by turns. The plan of a query shows whether it would. Only such a query is changed: it gains a
test that is always true, and that makes Ladybug take each edge by itself.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import groupby, pairwise, zip_longest

from notables.errors import StoreError
from notables.store.schema import schema
from notables.store.syntax import (
    ADDED,
    AGGREGATE,
    clauses,
    code_of,
    edges,
    groups_by_all,
    with_condition,
    with_named_edges,
)

_TEST_ON_THE_WAY = re.compile(r"\bEXTEND( \w*FILTER)* FILTER( \w*FILTER)* EXTEND")
_COUNTED_PATTERN = re.compile(r"\bCOUNT\s*+\{", re.IGNORECASE)
_EDGES_TO_BRANCH = 4


@lru_cache(maxsize=512)
def settings_to_turn_off(cypher: str) -> tuple[str, ...]:
    """Ladybug's settings under which it would give wrong rows for this query.

    Its optimiser drops a sort before an aggregate as needless, though a LIMIT or `collect` depends on it, and loses
    the rows for which a `COUNT {}` is 0. Its "semi mask" lets a later MATCH choose the rows before a LIMIT has.
    """
    code = code_of(cypher)
    sort = re.search(r"\bORDER\s++BY\b.*?\b(?:WITH|RETURN)\b", code, re.IGNORECASE | re.DOTALL)
    limit = re.search(r"\b(?:LIMIT|SKIP)\b", code, re.IGNORECASE)
    faulty = {
        "enable_plan_optimizer": (sort and AGGREGATE.search(code, sort.end())) or _COUNTED_PATTERN.search(code),
        "enable_semi_mask": limit and any(c.keyword == "MATCH" and c.start > limit.end() for c in clauses(cypher)),
    }
    return tuple(setting for setting, is_faulty in faulty.items() if is_faulty)


@lru_cache(maxsize=512)
def may_be_faulty(cypher: str) -> bool:
    """A cheap look that saves planning most of our own queries twice."""
    code, found = code_of(cypher), edges(cypher)
    matches = [clause for clause in clauses(cypher) if clause.keyword.endswith("MATCH")]
    tested = " ".join(
        [*(code[clause.where : clause.end] for clause in matches), *re.findall(r"\{[^{}]*\bWHERE\b.*", code)]
    )
    # A node's properties are joined in later, so only a test on an edge, or on a node as a whole, comes on the way.
    nodes = set(re.findall(r"\((\w+)", code)) & set(re.findall(r"(?<![.$])\b\w++(?![.:])", tested))
    on_edges = any(edge["map"] or (edge["name"] and re.search(rf"\b{edge['name']}\b", tested)) for edge in found)
    return len(found) >= _EDGES_TO_BRANCH or (len(found) > 1 and bool(nodes or on_edges))


def safely_planned(cypher: str, explain: Callable[[str], str]) -> str:
    """The query as it is if its plan is sound, and else one of the same meaning whose plan is.

    ``explain`` gives the drawing of a query's logical plan. Raises `StoreError` if there is no sound plan.
    """
    if not any(_tests_on_the_way(chain) or _branches(chain) for chain in _chains(explain(cypher))):
        return cypher
    safe = _one_edge_at_a_time(cypher)
    if groups_by_all(cypher) or any(map(_tests_on_the_way, _chains(explain(safe)))):
        raise StoreError(
            "the embedded engine would give wrong rows for this pattern; split it into several, with a WITH that "
            "names its variables between them, and test each edge in the part that ends with it"
        )
    return safe


def carries_text_round_a_cycle(cypher: str, explain: Callable[[str], str]) -> bool:
    """Ladybug closes a cycle by an INTERSECT, which ends the whole process if one of its edges has text to hand on."""
    code, found = code_of(cypher), edges(cypher)
    texts = {name for table in schema().edges.values() for name in table.properties if "string" in table.columns[name]}
    names = "|".join(edge["name"] for edge in found if edge["name"]) or ADDED
    is_read = not texts.isdisjoint(re.findall(rf"\b(?:{names})\.(\w+)", code))
    is_returned = re.search(rf"\b(?:{names})\b(?!\.)|^\s*+\*", code[clauses(cypher)[-1].body :])
    has_path = re.search(r"(?:MATCH|,)\s*+\w++\s*+=\s*+\(", code, re.IGNORECASE)
    return len(found) > 1 and bool(is_read or is_returned or has_path) and "INTERSECT" in explain(cypher).split()


def _chains(drawing: str) -> Iterator[list[tuple[str, str]]]:
    """The runs of operators that follow or test edges, each operator as its name and the first line about it.

    The drawing has a box for each operator, with its first input right below it.
    """
    lines = drawing.splitlines()[5:]
    width = len(lines[0].rstrip()) + 1

    def box(top: int, left: int) -> tuple[str, str]:
        name, _, about = (line[left : left + width].strip("│ ─┐") for line in lines[top + 1 : top + 4])
        return (name, about) if lines[top][left] == "┌" else ("", "")

    tops = [number for number, line in enumerate(lines) if line.lstrip().startswith("┌")]
    rows = ([box(top, left) for left in range(0, len(lines[top]), width)] for top in tops)
    for column in zip_longest(*rows, fillvalue=("", "")):
        runs = groupby(column, lambda operator: bool(re.fullmatch(r"EXTEND|FLATTEN|\w*FILTER", operator[0])))
        yield from (list(run) for is_chain, run in runs if is_chain)


def _tests_on_the_way(chain: list[tuple[str, str]]) -> bool:
    return bool(_TEST_ON_THE_WAY.search(" ".join(name for name, _ in chain)))


def _branches(chain: list[tuple[str, str]]) -> bool:
    """Whether a step may start from elsewhere than the step before it. The plan does not tell unnamed nodes apart."""
    steps = [set(re.findall(r"\((\w+)\)", about)) for name, about in chain if name == "EXTEND"]
    return len(steps) > 2 and not all(one & other for one, other in pairwise(steps))


def _one_edge_at_a_time(cypher: str) -> str:
    """Work from the last clause to the first, so that the positions of those still to come stay true."""
    for clause in reversed([clause for clause in clauses(cypher) if clause.keyword.endswith("MATCH")]):
        _, found = with_named_edges(cypher, clause.body, clause.where)
        tests = [f"any(_each IN [1] WHERE id({name}) IS NOT NULL)" for name, edge in found.items() if not edge["hops"]]
        if tests:
            cypher = with_condition(cypher, clause.body, clause.where, clause.end, " AND ".join(tests))
    return cypher
