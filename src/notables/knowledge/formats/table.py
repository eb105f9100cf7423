"""A user's own table of entities."""

import re
from collections.abc import Iterator

from notables.errors import InputError
from notables.files import Source
from notables.knowledge.keys import WIKIDATA_ID, entity_key
from notables.knowledge.records import Entity, Records
from notables.knowledge.vocabulary import read_sex
from notables.numerals import whole_number
from notables.report import Report
from notables.tables import read_table
from notables.text import title_key

BAD_ROWS = "rows skipped"
_SYNONYMS = {
    "gender": "sex",
    "alias": "aliases",
    "aka": "aliases",
    "also_known_as": "aliases",
    "type": "types",
    "occupations": "occupation",
    "wikidata_id": "wikidata",
    "qid": "wikidata",
    "birth": "born",
    "birth_year": "born",
    "birth_date": "born",
    "date_of_birth": "born",
    "year_of_birth": "born",
    "date_of_death": "died",
    "year_of_death": "died",
    "death": "died",
    "death_year": "died",
    "death_date": "died",
}
_EMPTY = {"", "-", "–", "—", "?", "na", "n/a", "#n/a", "nan", "null", "none", "unknown", "\\n"}
_LISTS = ("aliases", "types", "occupation")
_COLUMNS = ("id", "name", *_LISTS, "description", "wikidata", "born", "died", "sitelinks", "sex")
_ALIVE = {"present", "living", "alive"}
_LAST_YEAR = 9999
_MAYBE_NEGATIVE = re.compile(r"\([0-9,.]+\)|[0-9,.]+-")  # As accountants write it, or an aside, or an open range.


class EntityTable(Records):
    """The rows of a file that a user keeps, and may edit and load again."""


def read_entity_table(source: Source, report: Report | None = None) -> Iterator[Entity]:
    """The rows of a CSV or TSV file with a ``name`` column.

    A row without an ``id`` gets its Wikidata id, or else its name as a title. A bad row raises `InputError`, or
    is skipped and counted if there is a ``report``.
    """
    namesakes: dict[str, list[tuple[int | None, str]]] = {}
    for place, (line, row) in enumerate(read_table(source, ["name"], _SYNONYMS)):
        if report and not place and (unread := [column for column in row if column and column not in _COLUMNS]):
            note = f"the column{'s' * (len(unread) > 1)} {', '.join(unread)}; only {', '.join(_COLUMNS)} are read"
            report.skip(InputError(source, note), "tables with other columns")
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
    given = {column: cell for column, cell in row.items() if cell and cell.lower() not in _EMPTY}
    cells = {column: cell if column in _LISTS else " ".join(cell.split()) for column, cell in given.items()}
    born, description, wikidata = _year(cells.get("born")), cells.get("description", ""), _item(cells.get("wikidata"))
    # "Na" and "Null" are titles too.
    if not (id := cells.get("id") or (name if row.get("id") == name else wikidata)):
        # Rows of one name are one entity, unless their years or descriptions tell them apart.
        id = title_key(name.replace("#", " "))
        seen = namesakes.setdefault(id, [])
        if (born, description) not in seen:
            seen.append((born, description))
        if place := seen.index((born, description)):
            id = f"{id}_({place + 1})"
    types = _entries(cells.get("types", ""), plain=True) + _entries(cells.get("occupation", ""), plain=True)
    died = None if cells.get("died", "").lower() in _ALIVE else _year(cells.get("died"))
    aliases, sitelinks = _entries(cells.get("aliases", "")), _count(cells.get("sitelinks"))
    return Entity(
        id, name, aliases, types, description, wikidata, born, died, sitelinks, read_sex(cells.get("sex", ""))
    )


def _entries(cell: str, plain: bool = False) -> tuple[str, ...]:
    """A list is joined by "|", else by ";" or line breaks. Commas part only ``plain`` words, as names hold them."""
    if not cell:
        return ()
    separators = ["|", ";", "\n", *[","] * (plain and "_" not in cell and ":" not in cell)]
    entries = cell.split(next((separator for separator in separators if separator in cell), "|"))
    return tuple(dict.fromkeys(filter(None, (" ".join(entry.split()) for entry in entries))))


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
