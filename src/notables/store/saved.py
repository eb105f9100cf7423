"""The saved queries of ``cypher/explore``. A file's first comment line is its title; others declare its parameters.

Neo4j Browser has no defaults for parameters, so a file writes a limit as a number, which suits a drawing, and marks
it as in ``LIMIT 12 /* $limit */``. Here the parameter takes that number's place.
"""

import re
from typing import NamedTuple

from notables import resources

_PARAMETER = re.compile(r"^// \$(\w+)(?: = (\d+))?: (.+)$", re.MULTILINE)
_MARKED_NUMBER = re.compile(r"\d+ /\* (\$\w+) \*/")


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
    """What `query` runs by name."""
    return {name: _parse(name, cypher) for name, cypher in resources.queries("explore").items()}


def _parse(name: str, cypher: str) -> SavedQuery:
    declared = _PARAMETER.findall(cypher)
    parameters = tuple(Parameter(key, int(default) if default else None, about) for key, default, about in declared)
    title = cypher.partition("\n")[0].removeprefix("// ")
    return SavedQuery(name, title, parameters, _MARKED_NUMBER.sub(r"\1", cypher))
