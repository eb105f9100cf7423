"""A user's own table of entities."""

import re
from collections.abc import Iterator

from notables.errors import InputError
from notables.files import Source
from notables.knowledge.keys import WIKIDATA_ID, entity_key
from notables.knowledge.records import Entity, Records
from notables.numerals import whole_number
from notables.report import Report
from notables.tables import read_table
from notables.text import title_key

BAD_ROWS = "rows skipped"
_SYNONYMS = {
    "alias": "aliases",
    "type": "types",
    "wikidata_id": "wikidata",
    "qid": "wikidata",
    "birth": "born",
    "birth_year": "born",
    "birth_date": "born",
    "death": "died",
    "death_year": "died",
    "death_date": "died",
}
_EMPTY = {"", "-", "–", "—", "?", "na", "n/a", "#n/a", "nan", "null", "none", "unknown", "\\n"}
_LAST_YEAR = 9999
_MAYBE_NEGATIVE = re.compile(r"\([0-9,.]+\)|[0-9,.]+-")  # As accountants write it, or an aside, or an open range.


class Table(Records):
    """The rows of a file that a user keeps, and may edit and load again."""


def read_entity_table(source: Source, report: Report | None = None) -> Iterator[Entity]:
    """The rows of a CSV or TSV file with a ``name`` column.

    A row without an ``id`` gets its Wikidata id, or else its name as a title. A bad row raises `InputError`, or
    is skipped and counted if there is a ``report``.
    """
    namesakes: dict[str, list[tuple[int | None, str]]] = {}
    for line, row in read_table(source, ["name"], _SYNONYMS):
        try:
            yield _entity(row, namesakes)
        except ValueError as error:
            problem = InputError(source, str(error), line)
            if report is None:
                raise problem from None
            report.skip(problem, BAD_ROWS)


def _entity(row: dict[str, str], namesakes: dict[str, list[tuple[int | None, str]]]) -> Entity:
    if not (name := " ".join(row["name"].split())):
        raise ValueError("the row has no name")
    cells = {column: " ".join(cell.split()) for column, cell in row.items() if cell.lower() not in _EMPTY}
    born, description, wikidata = _year(cells.get("born")), cells.get("description", ""), _item(cells.get("wikidata"))
    if not (id := row.get("id") or wikidata):
        # Rows of one name are one entity, unless their years or descriptions tell them apart.
        id = title_key(name.replace("#", " "))
        seen = namesakes.setdefault(id, [])
        if (born, description) not in seen:
            seen.append((born, description))
        if place := seen.index((born, description)):
            id = f"{id}_({place + 1})"
    aliases, types = _entries(cells.get("aliases", "")), _entries(cells.get("types", ""))
    died, sitelinks = _year(cells.get("died")), _count(cells.get("sitelinks"))
    return Entity(id, name, aliases, types, description, wikidata, born, died, sitelinks)


def _entries(cell: str) -> tuple[str, ...]:
    """A list is joined by "|", or by ";" in a cell that has no "|"."""
    return tuple(dict.fromkeys(filter(None, map(str.strip, cell.split("|" if "|" in cell else ";")))))


def _item(cell: str | None) -> str:
    if cell is None:
        return ""
    if not WIKIDATA_ID.fullmatch(item := entity_key(cell).upper().removeprefix("WD:")):
        raise ValueError(f"{cell[:40]!r} is not a Wikidata id, such as Q42")
    return item


def _count(cell: str | None) -> int | None:
    if cell is None:
        return None
    if (count := whole_number(cell)) is None or count < 0:
        raise ValueError(f"{cell[:40]!r} is not a count of sitelinks")
    return count


def _year(cell: str | None) -> int | None:
    if cell is None:
        return None
    if (year := whole_number(cell)) is not None and abs(year) <= _LAST_YEAR:
        return year or None  # There was no year 0; tables write it for "unknown".
    from notables.dates import parse_date

    date = None if _MAYBE_NEGATIVE.fullmatch(cell) else parse_date(cell)
    if date is None or (date.exact and date.first != date.last):
        raise ValueError(f"{cell[:40]!r} is not a year, such as 1769, -100 or 100 BC")
    return date.first if date.exact else None
