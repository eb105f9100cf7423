"""The saved queries of ``cypher/explore``. A file's first comment line is its title; others declare its parameters."""

import re
from typing import NamedTuple

from notables import resources

_PARAMETER = re.compile(r"^// \$(\w+)(?: = (\d+))?: (.+)$", re.MULTILINE)


class Parameter(NamedTuple):
    """One with a default is a whole number; one without is text, and must be given."""

    name: str
    default: int | None
    about: str


class SavedQuery(NamedTuple):
    name: str
    about: str
    parameters: tuple[Parameter, ...]
    cypher: str


def saved_queries() -> dict[str, SavedQuery]:
    """What `query` runs by name, and Neo4j Browser can import."""
    return {name: _parse(name, cypher) for name, cypher in resources.queries("explore").items()}


def _parse(name: str, cypher: str) -> SavedQuery:
    declared = _PARAMETER.findall(cypher)
    parameters = tuple(Parameter(key, int(default) if default else None, about) for key, default, about in declared)
    return SavedQuery(name, cypher.partition("\n")[0].removeprefix("// "), parameters, cypher)
