"""Just enough of Cypher's syntax to find a query's clauses and edges, and to tell its code from its strings."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from notables.store.schema import schema

ADDED = "_edge"
AGGREGATE = re.compile(r"\b(?:count|sum|avg|min|max|collect|percentile\w+|stdev\w*)\s*+\(", re.IGNORECASE)
ALIAS = re.compile(r"\sAS\s++(\w++|`[^`]*+`)\s*+$", re.IGNORECASE)

_AFTER_THE_COLUMNS = re.compile(r"(?<![.$])\b(?:ORDER\s++BY|SKIP|LIMIT|WHERE)\b|$", re.IGNORECASE)
_NOT_CODE = re.compile(
    r"""'(?:[^'\\]|\\.)*+'?|"(?:[^"\\]|\\.)*+"?|`[^`]*+`?|//[^\r\n]*+|/\*(?:[^*]|\*(?!/))*+(?:\*/)?""", re.DOTALL
)
_KEYWORD = re.compile(
    r"(?<![.$:])\b(?:(?:STARTS|ENDS)\s++WITH|(OPTIONAL\s++MATCH|MATCH|WITH|UNWIND|RETURN|UNION(?:\s++ALL)?))\b",
    re.IGNORECASE,
)
_EDGE = re.compile(
    r"(?<=\))\s*+(?P<left><?)\s*+-\s*+"
    r"(?P<box>\[\s*+(?P<name>\w*+)(?P<types>[^][{*]*+)(?P<hops>\*[^][{]*+)?(?P<map>\{[^{}]*+\})?\s*+\])?"
    r"\s*+(?P<dash>-)\s*+(?P<right>>?)\s*+(?=\()"
)


class Clause(NamedTuple):
    """Positions in the query: of the keyword, of what follows it, of its WHERE (or else its end), and of its end."""

    keyword: str
    start: int
    body: int
    where: int
    end: int


@lru_cache(maxsize=512)
def code_of(cypher: str) -> str:
    """The query with blanks for its comments, and inside its strings and quoted names. Positions stay the same."""

    def blank(found: re.Match[str]) -> str:
        text = found[0]
        return " " * len(text) if text[0] == "/" or len(text) < 2 else text[0] + " " * (len(text) - 2) + text[0]

    return _NOT_CODE.sub(blank, cypher)


def outline(code: str) -> str:
    """The code with blanks for all that is within brackets."""
    depth, kept = 0, []
    for part in re.split(r"([][(){}])", code):
        depth -= part in (")", "]", "}")
        kept.append(" " * len(part) if depth > 0 else part)
        depth += part in ("(", "[", "{")
    return "".join(kept)


def closing(code: str, start: int) -> int:
    """The position after the bracket that closes the one at ``start``."""
    rest = outline(code[start:])[1:]
    return len(code) - len(rest.lstrip()) + 1


def opening(code: str, end: int) -> int:
    """The position of the bracket that opens the one just before ``end``."""
    mirrored = code[:end][::-1].translate(str.maketrans("()[]{}", ")(][}{"))
    return end - closing(mirrored, 0)


@lru_cache(maxsize=512)
def clauses(cypher: str) -> tuple[Clause, ...]:
    """The clauses of a query, without those of its subqueries."""
    top = outline(code_of(cypher))
    keywords = [found for found in _KEYWORD.finditer(top) if found[1]]
    found = []
    for keyword, end in zip(keywords, [*(later.start() for later in keywords[1:]), len(cypher)], strict=False):
        where = re.compile(r"(?<![.$:])\bWHERE\b", re.IGNORECASE).search(top, keyword.end(), end)
        found.append(
            Clause(" ".join(keyword[1].upper().split()), *keyword.span(), where.start() if where else end, end)
        )
    return tuple(found)


def edges(cypher: str, start: int = 0, end: int | None = None) -> list[re.Match[str]]:
    """The edges of the patterns in a span. Their groups are ``left``, ``box``, ``dash`` and ``right``, as in
    ``<-[box]->``, and within the box ``name``, ``types``, ``hops`` and ``map``, as in ``[r:IS_A*1..2 {a: 1}]``."""
    return list(_EDGE.finditer(code_of(cypher), start, len(cypher) if end is None else end))


def with_named_edges(cypher: str, start: int, end: int) -> tuple[str, dict[str, re.Match[str]]]:
    """A span with a name for each edge that lacks one, and its edges by name. The new names start with `ADDED`.

    They hold the query's length, so that they differ from those that an earlier call put into it.
    """
    found = {edge["name"] or f"{ADDED}{len(cypher)}_{edge.start()}": edge for edge in edges(cypher, start, end)}
    named = cypher[:end]
    for name, edge in reversed(found.items()):
        if not edge["name"]:
            at, text = (edge.start("name"), name) if edge["box"] else (edge.start("dash"), f"[{name}]")
            named = named[:at] + text + named[at:]
    return named[start:], found


def items(cypher: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The spans between the commas of a list, such as the columns of a RETURN."""
    commas = [start + found.start() for found in re.finditer(",", outline(code_of(cypher)[start:end]))]
    return ((before + 1, after) for before, after in pairwise([start - 1, *commas, end]))


def columns(cypher: str, clause: Clause) -> list[tuple[int, int]]:
    """The spans of the columns of a WITH or RETURN."""
    top = outline(code_of(cypher))
    distinct = re.compile(r"\s*+DISTINCT\b", re.IGNORECASE).match(top, clause.body)
    end = _AFTER_THE_COLUMNS.search(top, clause.body, clause.end)
    return list(items(cypher, distinct.end() if distinct else clause.body, end.start() if end else clause.end))


def with_condition(cypher: str, start: int, where: int, end: int, test: str) -> str:
    """The query with its edges named in the pattern from ``start`` to ``where``, and a test before its condition."""
    own = f" AND ({cypher[where + len('WHERE') : end]}\n)" if where < end else ""
    return f"{cypher[:start]}{with_named_edges(cypher, start, where)[0]}\nWHERE {test}{own} {cypher[end:]}"


def groups_by_all(cypher: str) -> bool:
    """Whether naming an edge would change the rows, since they are grouped by every variable."""
    return bool(re.search(r"\bDISTINCT\s*+\*|\b(?:WITH|RETURN)\s*+\*\s*+,[^)]*\(", code_of(cypher), re.IGNORECASE))


def union_parts(cypher: str, keywords: tuple[str, ...] = ("UNION ALL",)) -> list[str]:
    """The queries whose rows, one after another, are the rows of this one."""
    unions = [clause for clause in clauses(cypher) if clause.keyword in keywords]
    cuts = [0, *(at for union in unions for at in (union.start, union.body)), len(cypher)]
    return [cypher[start:stop] for start, stop in zip(cuts[::2], cuts[1::2], strict=True)]


def without_comments(cypher: str) -> str:
    return _NOT_CODE.sub(lambda found: " " if found[0].startswith("/") else found[0], cypher)


@lru_cache(maxsize=512)
def prefixed(cypher: str, prefix: str, only: tuple[str, ...] | None = None) -> str:
    """The query with a prefix before each label of the schema, or only before these."""
    labels = re.finditer(rf"[:|&!]\s*+({'|'.join(only or schema().nodes)})\b", code_of(cypher))
    cuts = [0, *(found.start(1) for found in labels), len(cypher)]
    return prefix.join(cypher[start:stop] for start, stop in pairwise(cuts))
