"""Just enough of Cypher's syntax to tell a query's code from its strings and comments."""

import re

_NOT_CODE = re.compile(
    r"""'(?:[^'\\]|\\.)*+'?|"(?:[^"\\]|\\.)*+"?|`[^`]*+`?|//[^\r\n]*+|/\*(?:[^*]|\*(?!/))*+(?:\*/)?""", re.DOTALL
)


def code_of(cypher: str) -> str:
    """The query with blanks for its strings, quoted names and comments, so that every position stays the same."""
    return _NOT_CODE.sub(lambda found: " " * len(found[0]), cypher)
