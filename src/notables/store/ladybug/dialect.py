"""Wordings that Ladybug accepts and reads otherwise than Neo4j does. A user's query that has one is refused."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from notables.store.schema import schema
from notables.store.syntax import clauses, code_of, edges, items

_FUNCTIONS = {
    "reverse": "turns a list into text; sort the rows the other way before you collect them",
    "keys": "also lists the properties that are not set; return the node",
    "properties": "also gives the properties that are not set; return the node",
}
_WORDINGS = {
    r"\(\s*+\w*+\s*+:\s*+\w++\s*+:": "it reads two labels as either of them; give a node one label",
    r"\bIN\s*+\[[^][]*?\bnull\b|\bWHEN\s++null\s++THEN": "it takes null for a value here; test with IS NULL",
}
_COMPARISON = re.compile(r"[.{,]\s*+(?P<property>\w++)\s*+(?:[<>]?=|<>?|>|:|IN\s*+\[?)\s*+(?P<value>['\"]|-?\d|\$\w++)")


def differences(cypher: str, parameters: Mapping[str, Any]) -> Iterator[str]:
    """What Ladybug would do otherwise, each as the end of a sentence that also says what to write."""
    code = code_of(cypher)
    yield from (problem for wording, problem in _WORDINGS.items() if re.search(wording, code, re.IGNORECASE))
    for name in re.findall(r"(?<![.$:])\b(\w++)\s*+\(", code):
        if problem := _FUNCTIONS.get(name.lower()):
            yield f"its {name}() {problem}"
    for clause in clauses(cypher):
        if clause.keyword == "OPTIONAL MATCH" and len(list(items(cypher, clause.body, clause.where))) > 1:
            yield "it mismatches an OPTIONAL MATCH of several patterns; give each its own, or join them into one"
    yield from _letter_case(cypher, code)
    yield from _text_beside_numbers(code, parameters)


def _letter_case(cypher: str, code: str) -> Iterator[str]:
    types = {table.pattern[1] for table in schema().edges.values()}
    properties = {name for table in schema().tables for name in table.columns}
    variables = re.findall(r"(?:\bAS\s++|[([]\s*+(?=\w++\s*+:))(\w++)", code)
    for written, known in (
        (re.findall(r"\(\s*+\w*+\s*+:\s*+(\w++)", code), set(schema().nodes)),
        ([name for edge in edges(cypher) for name in re.findall(r"\w+", edge["types"] or "")], types),
        (re.findall(r"\.(\w++)", code), properties),
        (variables, set(dict(zip(map(str.lower, variables), variables, strict=True)).values())),
    ):
        spellings = {name.lower(): name for name in known}
        for name in written:
            if name not in known and name.lower() in spellings:
                yield f"it takes {name} for {spellings[name.lower()]}, whatever the case of the letters"


def _text_beside_numbers(code: str, parameters: Mapping[str, Any]) -> Iterator[str]:
    """To Neo4j, text never equals a number. Ladybug converts the text."""
    for found in _COMPARISON.finditer(code):
        name, written = found["property"], found["value"]
        types = {table.columns[name] for table in schema().tables if name in table.columns}
        value = parameters.get(written[1:]) if written[0] == "$" else written if written in "'\"" else 0
        value = value[0] if isinstance(value, list) and value else value
        if isinstance(value, str) and types and types <= {"int", "float", "bool"}:
            yield f"it would convert the text that you compare with {name}; leave out the quotes"
        if isinstance(value, int | float) and types == {"string"}:
            yield f"it would convert {name} to a number; compare it with text, such as '1066' or --param n='\"1066\"'"
