"""Neo4j's list indexes and everyday functions, written as Ladybug needs them to give the same values.

Ladybug counts from 1, includes the end of a slice, and fails on an index past the end, where Neo4j gives null.
"""

import re
from collections.abc import Callable

from notables.errors import StoreError
from notables.store.syntax import closing, code_of, items, opening, outline

MOST_EXPRESSIONS = 200
_MOST_CHARACTERS = 100_000
_TO_THE_END = "1000000000"
_KEYWORDS = r"(?:IN|UNWIND|RETURN|WITH|DISTINCT|WHERE|AND|OR|XOR|NOT|CASE|WHEN|THEN|ELSE|BY)"


def _first(index: str) -> str:
    """Ladybug's number for an item. Both engines count back from -1."""
    if re.fullmatch(r"-?\d+", index):
        return str(int(index) + (int(index) >= 0))
    return f"CASE WHEN ({index}) < 0 THEN ({index}) ELSE ({index}) + 1 END"


def _last(end: str) -> str:
    """Ladybug's number for the item before the end of a slice."""
    if re.fullmatch(r"-?\d+", end):
        return str(int(end) - (int(end) < 0))
    return f"CASE WHEN ({end}) < 0 THEN ({end}) - 1 ELSE ({end}) END"


def _of_three(function: str, *arguments: tuple[str, str]) -> str:
    """Once a function of three arguments has met a null, Ladybug may give null for later rows too.

    So each argument comes with a value that stands in for a null, and a CASE gives the null instead.
    """
    unsure = [value for value, _ in arguments if not re.fullmatch(r"-?\d+|'\s*'|\"\s*\"", code_of(value))]
    given = (f"coalesce({value}, {stand_in})" if value in unsure else value for value, stand_in in arguments)
    call = f"{function}({', '.join(given)})"
    return (
        f"(CASE WHEN {' AND '.join(f'({value}) IS NOT NULL' for value in unsure)} THEN {call} END)" if unsure else call
    )


def _slice(values: str, first: str, last: str) -> str:
    return _of_three("list_slice", (values, "[]"), (first, "1"), (last, "1"))


def _substring(text: str, start: str, length: str = _TO_THE_END) -> str:
    return _of_three("substr", (text, "''"), (_first(start), "1"), (length, "1"))


def _item(values: str, index: str) -> str:
    """By way of a slice, which is empty for an index past either end.

    Ladybug works out both branches of a CASE, so the slice is padded to keep `list_extract` from failing.
    """
    place = f"coalesce({_first(index)}, {_TO_THE_END})"
    one = f"list_slice(coalesce({values}, []), {place}, {place})"
    return f"(CASE WHEN size({one}) = 1 THEN list_extract(list_concat({one}, [list_any_value({one})]), 1) END)"


_FUNCTIONS: dict[tuple[str, int], Callable[..., str]] = {
    ("head", 1): lambda values: _item(values, "0"),
    ("last", 1): lambda values: _item(values, "-1"),
    ("labels", 1): lambda node: f"(CASE WHEN {node}.id IS NOT NULL THEN [label({node})] END)",
    ("type", 1): lambda edge: f"(CASE WHEN id({edge}) IS NOT NULL THEN label({edge}) END)",
    ("log", 1): lambda number: f"ln({number})",
    ("tofloat", 1): lambda number: f"cast({number} AS DOUBLE)",
    ("substring", 2): _substring,
    ("substring", 3): _substring,
    ("replace", 3): lambda *texts: _of_three("`replace`", *((text, "''") for text in texts)),
}
_EXPRESSION = re.compile(
    rf"(?<![.$:\w])(?P<function>{'|'.join(dict(_FUNCTIONS.keys()))})\s*+\("
    rf"|(?:(?:(?<=[.$])|\b(?!{_KEYWORDS}\b))\w++|[])`])\s*+\[",
    re.IGNORECASE,
)


def translated(cypher: str) -> str:
    """The query with those expressions in Ladybug's words. Raises `StoreError` if it has far too many."""
    for _ in range(MOST_EXPRESSIONS + 1):
        if not (found := _EXPRESSION.search(code_of(cypher))):
            return cypher
        cypher = _call(cypher, found) if found["function"] else _subscript(cypher, found.end() - 1)
        if len(cypher) > _MOST_CHARACTERS:
            break
    raise StoreError(f"the embedded engine takes at most {MOST_EXPRESSIONS} list indexes and such functions in a query")


def _call(cypher: str, found: re.Match[str]) -> str:
    name, end = found["function"], closing(code_of(cypher), found.end() - 1)
    arguments = [cypher[start:stop].strip() for start, stop in items(cypher, found.end(), end - 1)]
    if end > len(cypher) or not (write := _FUNCTIONS.get((name.lower(), len(arguments)))):
        raise StoreError(f"{name}() has the wrong number of arguments, or no closing bracket")
    return cypher[: found.start()] + write(*arguments) + cypher[end:]


def _subscript(cypher: str, bracket: int) -> str:
    code = code_of(cypher)
    start, end = _start_of_list(code, bracket), closing(code, bracket)
    if end > len(cypher):
        raise StoreError("a list index has no closing bracket")
    values, inside = cypher[start:bracket], cypher[bracket + 1 : end - 1]
    if (dots := outline(code_of(inside)).find("..")) < 0:
        return cypher[:start] + _item(values, inside.strip()) + cypher[end:]
    first, last = inside[:dots].strip() or "0", inside[dots + 2 :].strip() or _TO_THE_END
    return cypher[:start] + _slice(values, _first(first), _last(last)) + cypher[end:]


def _start_of_list(code: str, bracket: int) -> int:
    """Where the variable, property, call or literal starts that stands before an index."""
    start = len(code[:bracket].rstrip())
    while start:
        if code[start - 1] in ")]}":
            start = opening(code, start)
            if code[start] != "(":
                break
        name = re.search(r"(?:`[^`]*`|\$?\b\w+)\Z", code[:start])
        if name and (code[start] != "(" or not re.fullmatch(_KEYWORDS, name[0], re.IGNORECASE)):
            start = name.start()
        if not code[:start].endswith(".") or code[:start].endswith(".."):
            break
        start -= 1
    return start
