"""Two databases of notable people, as their makers publish them: Pantheon 2.0, and the cross-verified database."""

import csv
import io
from collections.abc import Callable, Iterator
from typing import NamedTuple

from notables import files
from notables.errors import InputError
from notables.knowledge.formats.table import BAD_ROWS
from notables.knowledge.keys import WIKIDATA_ID, page_key, table_type
from notables.knowledge.records import Fact, Says
from notables.knowledge.vocabulary import read_sex
from notables.numerals import whole_number
from notables.report import Report
from notables.tables import SEPARATORS

_MISSING = ("", "missing", "na", "nan", "null")

Row = dict[str, str]


class Layout(NamedTuple):
    """Which column of a database holds what. ``title`` gives a row's title in English Wikipedia, or ""."""

    item: str
    occupation: str
    born: str
    died: str
    sitelinks: str
    title: Callable[[Row], str]
    separator: str = ","

    @property
    def columns(self) -> set[str]:
        return {"name", self.item, self.occupation, self.born, self.sitelinks}


def _english_name(row: Row) -> str:
    """The cross-verified database names a person by the title of a page, which may be another Wikipedia's."""
    return row["name"] if "enwiki" in row.get("list_wikipedia_editions", "").split("|") else ""


_PANTHEON = Layout("wd_id", "occupation", "birthyear", "deathyear", "l", lambda row: row.get("slug", ""))
_CROSS_VERIFIED = Layout("wikidata_code", "level3_main_occ", "birth", "death", "number_wiki_editions", _english_name)


def published_layout(head: str) -> Layout | None:
    """The database that a file starts like, if any."""
    for separator in SEPARATORS:  # A spreadsheet may have saved it again.
        header = {_column(cell) for cell in head.partition("\n")[0].split(separator)}
        for layout in (_PANTHEON, _CROSS_VERIFIED):
            if layout.columns <= header:
                return layout._replace(separator=separator)
    return None


def read_published(source: str, layout: Layout, report: Report) -> Iterator[Fact]:
    """The facts of every row. The cross-verified file has stray bytes in columns that are not read, and they pass."""
    titles: set[int] = set()
    with files.open_bytes(source) as stream:
        lines = io.TextIOWrapper(stream, "utf-8-sig", "replace", newline="")
        rows = csv.reader(lines, delimiter=layout.separator, skipinitialspace=True)
        try:
            header = list(map(_column, next(rows)))
            for cells in rows:
                if not any((row := dict(zip(header, map(str.strip, cells), strict=False))).values()):
                    continue
                report.count("rows read")
                try:
                    yield from list(_facts(item := row.get(layout.item, ""), row, layout))
                except ValueError as error:
                    report.skip(InputError(source, str(error), rows.line_num), BAD_ROWS)
                    continue
                # A title that two rows claim must not make one entity of them.
                if (title := page_key(layout.title(row))) and hash(title) not in titles:
                    titles.add(hash(title))
                    yield Fact(item, Says.SAME, title)
        except csv.Error as error:
            raise InputError(source, f"cannot read the row ({error})", rows.line_num) from None


def _column(cell: str) -> str:
    return cell.strip('" \r').lower()


def _facts(item: str, row: Row, layout: Layout) -> Iterator[Fact]:
    name = row.get("name", "").replace("_", " ")
    if not WIKIDATA_ID.fullmatch(item) or not name or "\ufffd" in name:
        raise ValueError("no Wikidata id, or no readable name")
    yield Fact(item, Says.NAME, name.rpartition(" (")[0] or name if name.endswith(")") else name)
    if row.get("is_group", "").lower() == "true":
        yield Fact(item, Says.PERSON, number=0)
        return
    yield Fact(item, Says.TYPE, "human")
    if (occupation := table_type(row.get(layout.occupation, "").replace("_", " "))) not in _MISSING:
        yield Fact(item, Says.TYPE, occupation)
    if sex := read_sex(row.get("gender", "")):
        yield Fact(item, Says.SEX, sex)
    for says, column in ((Says.BORN, layout.born), (Says.DIED, layout.died), (Says.SITELINKS, layout.sitelinks)):
        if (number := whole_number(cell := row.get(column, ""))) is None and cell.lower() not in _MISSING:
            raise ValueError(f"{cell[:40]!r} in the column {column} is not a whole number")
        if number:
            yield Fact(item, says, number=number)
