"""Reading a table as people and spreadsheets save it."""

import csv
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain, islice

from notables import files
from notables.errors import InputError
from notables.files import Source

SEPARATORS = ",\t;|"
MAX_LINES_ABOVE_HEADER = 30
_GUARDED_STARTS = ("'=", "'+", "'-", "'@")


def read_table(
    source: Source, required: Collection[str], synonyms: Mapping[str, str] | None = None
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row with its line number, keyed by lower-case column names with "_" for spaces.

    The header is the first line that has all ``required`` columns under some separator, so a title may stand
    above it. ``synonyms`` maps other spellings of a column to ours. Empty rows are passed over.
    """
    lines = (piece + "\n" for _, line in files.lines(source) for piece in line.split("\r"))
    top = list(islice(lines, MAX_LINES_ABOVE_HEADER))
    start, separator, columns = _find_header(source, top, required, synonyms or {})
    reader = csv.reader(chain(top[start:], lines), delimiter=separator, skipinitialspace=True, strict=True)
    header = [_cell(cell) for cell in next(csv.reader(top[start - 1 : start], delimiter=separator))]
    number = start + 1
    try:
        for row in reader:
            cells = [_cell(cell) for cell in row]
            if any(cells[len(columns) :]):
                raise InputError(source, f"more cells than columns; quote a cell that holds {separator!r}", number)
            if any(cells) and cells != header:
                yield number, dict(zip(columns, chain(cells, [""] * len(columns)), strict=False))
            number = start + reader.line_num + 1
    except csv.Error as error:
        raise InputError(source, f"cannot read the row ({error}); check its quotes", number) from None


def _cell(cell: str) -> str:
    """Without padding, and without the apostrophe that keeps a cell from being a formula."""
    return cell.strip()[1:] if cell.startswith(_GUARDED_STARTS) else cell.strip()


def _columns(cells: Iterable[str], synonyms: Mapping[str, str]) -> list[str]:
    names = ("_".join(cell.lower().replace("-", " ").split()) for cell in cells)
    return [synonyms.get(name, name) for name in names]


def _find_header(
    source: Source, top: list[str], required: Collection[str], synonyms: Mapping[str, str]
) -> tuple[int, str, list[str]]:
    for number, line in enumerate(top, 1):
        if len(line) > csv.field_size_limit():
            break
        readings = {
            s: _columns(next(csv.reader([line], delimiter=s, skipinitialspace=True)), synonyms) for s in SEPARATORS
        }
        separator = max(SEPARATORS, key=lambda s: (set(required) <= set(readings[s]), len(readings[s])))
        columns = readings[separator]
        if set(required) <= set(columns):
            if twice := [name for name in columns if name and columns.count(name) > 1]:
                raise InputError(source, f"the column {twice[0]!r} stands twice", number)
            # One column has no separator, so its cells may hold commas.
            return number, separator if len(columns) > 1 else "\t", columns
    raise InputError(source, f"no header row with the column{'s' * (len(required) > 1)} {', '.join(required)}")
