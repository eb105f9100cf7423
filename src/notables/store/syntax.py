"""Just enough of Cypher's syntax to tell a query's code from its strings and comments."""

import re
from functools import lru_cache
from itertools import pairwise

from notables.store.schema import schema

_NOT_CODE = re.compile(
    r"""'(?:[^'\\]|\\.)*+'?|"(?:[^"\\]|\\.)*+"?|`[^`]*+`?|//[^\r\n]*+|/\*(?:[^*]|\*(?!/))*+(?:\*/)?""", re.DOTALL
)
_BRACE_OR_CLAUSE = re.compile(
    r"[{}]|(?<!STARTS )(?<!ENDS )(?<![.$])\b(?:OPTIONAL|MATCH|WITH|UNWIND|RETURN)\b", re.IGNORECASE
)


def code_of(cypher: str) -> str:
    """The query with blanks for its strings, quoted names and comments, so that every position stays the same."""
    return _NOT_CODE.sub(lambda found: " " * len(found[0]), cypher)


def end_of_clause(code: str, start: int) -> int:
    """Where the next clause begins, or the subquery closes."""
    depth = 0
    for found in _BRACE_OR_CLAUSE.finditer(code, start):
        if depth == 0 and found[0] != "{":
            return found.start()
        depth += {"{": 1, "}": -1}.get(found[0], 0)
    return len(code)


def union_parts(cypher: str) -> list[str]:
    """The queries whose rows, one after another, are the rows of this one."""
    if "UNION ALL" not in cypher:
        return [cypher]
    cuts = [0, *(at for found in re.finditer(r"\bUNION ALL\b", code_of(cypher)) for at in found.span()), len(cypher)]
    return [cypher[start:stop] for start, stop in zip(cuts[::2], cuts[1::2], strict=True)]


def without_comments(cypher: str) -> str:
    return _NOT_CODE.sub(lambda found: " " if found[0].startswith("/") else found[0], cypher)


@lru_cache(maxsize=512)
def prefixed(cypher: str, prefix: str) -> str:
    """The query with a prefix before each label of the schema."""
    labels = re.finditer(rf"[:|&!]\s*+({'|'.join(schema().nodes)})\b", code_of(cypher))
    cuts = [0, *(found.start(1) for found in labels), len(cypher)]
    return prefix.join(cypher[start:stop] for start, stop in pairwise(cuts))
