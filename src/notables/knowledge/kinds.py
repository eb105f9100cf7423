"""The kinds of ids and of names, best first. The graph stores both as the property ``standing``."""

from enum import IntEnum


class IdKind(IntEnum):
    """An entity goes by the id of the lowest kind that it has."""

    OWN_TITLE = 0  # The title of its own Wikipedia page, or a sitelink.
    TITLE = 1  # A title that a link or a dump uses.
    TABLE_ID = 2
    WIKIDATA_ID = 3
    CODE = 4  # An IRI, or a table's code or row number.
    REDIRECT = 5


class NameKind(IntEnum):
    """An entity's main name is the string of the lowest kind that it has."""

    TABLE_NAME = 0
    LABEL = 1
    TITLE = 2
    ALIAS = 3
    REDIRECT = 4
    ANCHOR = 5
