"""A user's own Cypher, or a saved query, which can only read."""

import re
from collections.abc import Mapping
from typing import Any

from notables.errors import NotablesError, StoreError
from notables.store.base import Store
from notables.store.opening import Graph, open_store
from notables.store.saved import SavedQuery, saved_queries
from notables.store.syntax import code_of, without_comments
from notables.store.topics import topic_names
from notables.text import fold

_READS = re.compile(r"\s*+(?:(?:EXPLAIN|PROFILE)\s++)?(?:MATCH|OPTIONAL|UNWIND|WITH|RETURN)\b", re.IGNORECASE)
# The clauses that can follow a reading one and write, open a file, call a procedure or change database.
_OTHER_CLAUSE = re.compile(
    r"(?<![a-z_$])(?<![a-z_]\.)(CREATE|INSERT|MERGE|SET|REMOVE|DELETE|FOREACH|LOAD|CALL|USE)\b", re.IGNORECASE
)
_PLUGIN_FUNCTION = re.compile(r"\.[\s`]*+\w*+\s*+\(")


def query(cypher: str, graph: Graph, parameters: Mapping[str, Any] | None = None) -> list[dict[str, Any]]:
    """The rows of a read-only query, given as Cypher or as the name of a saved one. It cannot write or open files.

    Nodes, edges and paths come as `Node`, `Edge` and `Walk`. A saved query forgives case and accents.
    Raises `StoreError` for a query that writes, is malformed, or cannot run on this engine.
    """
    given = dict(parameters or {})
    if saved := saved_queries().get(cypher.strip().lower()):
        cypher, given = saved.cypher, _arguments(saved, given)
    elif re.fullmatch(r"[\w./-]*", cypher.strip()):
        raise NotablesError(f"no saved query is named {cypher!r}; there are {', '.join(saved_queries())}")
    statement = _read_only(cypher)
    if missing := set(re.findall(r"\$(\w+)", code_of(statement))) - given.keys():
        raise NotablesError(f"the query needs a value for ${min(missing)}: --param {min(missing)}=...")
    with open_store(graph) as store:
        if saved:
            given |= {name: _topic(store, given[name]) for name in ("topic", "other") if name in given}
            return store.read(statement, **given)
        return store.read_checked(statement, given)


def _arguments(saved: SavedQuery, given: dict[str, Any]) -> dict[str, Any]:
    names = [parameter.name for parameter in saved.parameters]
    if unknown := given.keys() - names:
        raise NotablesError(f"{saved.name} has no parameter {min(unknown)!r}; it takes {', '.join(names)}")
    values: dict[str, Any] = {}
    for name, default, about in saved.parameters:
        text = str(given.get(name, default))
        if default is not None:
            if not re.fullmatch(r"[0-9]{1,9}", text):
                raise NotablesError(f"{name} must be a whole number, not {text!r}")
            values[name] = int(text)
        elif name not in given:
            raise NotablesError(f"{saved.name} needs --param {name}=... ({about})")
        else:
            values[name] = fold(text) if name == "name" else text
    return values


def _topic(store: Store, asked: str) -> str:
    if store.read("MATCH (t:Topic {id: $id}) RETURN t.id", id=asked):
        return asked
    from rapidfuzz import process

    topics = topic_names(store)
    if len(alike := [topic for topic in topics if fold(topic) == fold(asked)]) == 1:
        return str(alike[0])
    nearest = ", ".join(repr(topic) for topic, *_ in process.extract(asked, topics, processor=fold))
    raise NotablesError(f"the graph has no topic {asked!r}" + (f"; the nearest are {nearest}" if nearest else ""))


def _read_only(cypher: str) -> str:
    """The statement to send. Both engines also refuse writes, but would read and write files if asked."""
    # The engines end comments, and Neo4j decodes \u anywhere, in ways of their own that could hide a clause from us.
    statement = without_comments(cypher).strip().removesuffix(";")
    code = code_of(statement)
    if re.search(r"\\[uU]", statement):
        problem = "write the character itself, and not \\u"
    elif ";" in code:
        problem = "give one statement"
    elif not _READS.match(code):
        problem = "start with MATCH, UNWIND, WITH or RETURN"
    elif clause := _OTHER_CLAUSE.search(code):
        problem = f"{clause[1].upper()} is not allowed (put a name of that spelling in backticks)"
    elif _PLUGIN_FUNCTION.search(code):
        problem = "functions of plugins are not allowed"
    else:
        return statement
    raise StoreError(f"a query can only read: {problem}")
