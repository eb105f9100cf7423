"""Rows as a table, JSON Lines or CSV."""

import csv
import dataclasses
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import StrEnum
from itertools import chain, groupby
from typing import Any, TextIO, TypeVar

import orjson

from notables import files
from notables.errors import InputError
from notables.files import Source

_FORMULA = re.compile(r"\s*[=+\-@]")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Format(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"
    CSV = "csv"


_Format = TypeVar("_Format", bound=StrEnum)
_BY_ENDING = {
    ".txt": "table",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "csv",
    ".json": "timelinejs",
    ".html": "html",
    ".htm": "html",
    ".md": "markdown",
    ".markdown": "markdown",
    ".docx": "docx",
    ".tsv": "tabs",
    ".tab": "tabs",
}


def pick_format(kind: type[_Format], format: str | None, out: Source | None) -> _Format:
    """The format asked for, or else the one that the ending of ``out`` tells, or else the first of its kind."""
    if format is not None:
        return kind(format)
    if out is None:
        return next(iter(kind))
    endings = {ending: kind(name) for ending, name in _BY_ENDING.items() if name in list(kind)}
    if (found := endings.get(files.suffix(out))) is None:
        raise InputError(out, f"the ending must be one of {', '.join(endings)}, or give --format")
    return found


def write_rows(
    rows: Iterable[Any],
    format: Format | None = None,
    out: Source | None = None,
    *,
    shown: Sequence[str] | None = None,
    heading: str | None = None,
    inputs: Iterable[Source] = (),
) -> None:
    """Write records or mappings to ``out`` or standard output.

    A table has only the ``shown`` columns, and starts anew under each value of the column ``heading``.
    """
    format = pick_format(Format, format, out)
    mappings = map(_mapping, rows)
    with text_output(out, inputs) as stream:
        if format == Format.JSONL:
            stream.writelines(orjson.dumps(row, default=str).decode() + "\n" for row in mappings)
        elif (first := next(mappings, None)) is None:
            return
        elif format == Format.CSV:
            writer = csv.DictWriter(stream, list(first), lineterminator="\n")
            writer.writerow({column: spreadsheet_cell(column) for column in first})
            writer.writerows({k: spreadsheet_cell(v) for k, v in row.items()} for row in chain([first], mappings))
        else:
            parts = groupby(chain([first], mappings), lambda row: row.get(heading or ""))
            for number, (title, part) in enumerate(parts):
                clear_progress(stream)
                stream.write("\n" * bool(number) + f"{_shown(title)}\n" * bool(heading))
                _write_table(list(part), shown or list(first), stream)


@contextmanager
def text_output(out: Source | None, inputs: Iterable[Source] = ()) -> Iterator[TextIO]:
    """Standard output, or a file that appears whole or not at all, compressed if its name says so."""
    if out is None:
        clear_progress(sys.stdout)
        yield sys.stdout
    else:
        with (
            files.whole_file(out, inputs) as draft,
            files.opener(out)(draft, "wt", encoding="utf-8", newline="") as stream,
        ):
            yield stream


def clear_progress(stream: TextIO) -> None:
    """On a terminal, rub out the line of progress that the cursor stands on."""
    if stream.isatty():
        stream.write("\033[K")


def spreadsheet_cell(value: Any) -> Any:
    """Lists are joined by "|", and text that a spreadsheet would run as a formula gets an apostrophe."""
    if isinstance(value, list | tuple):
        value = "|".join(map(str, value))
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def _mapping(row: Any) -> dict[str, Any]:
    if isinstance(row, Mapping):
        return dict(row)
    names = getattr(row, "_fields", None) or [field.name for field in dataclasses.fields(row)]
    return {name: getattr(row, name) for name in names}


def _shown(value: Any) -> str:
    if isinstance(value, list | tuple):
        return "; ".join(map(_shown, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.3f}"
    return "" if value is None else _CONTROL.sub(" ", str(value))


def _write_table(rows: list[dict[str, Any]], columns: Sequence[str], stream: TextIO) -> None:
    from rich.cells import cell_len

    cells = [list(columns), *([_shown(row.get(column)) for column in columns] for row in rows)]
    if stream.isatty():
        _write_wrapped(cells, stream)
        return
    # Not wrapped, so that `grep` and `head` see a row a line.
    widths = [min(60, max(map(cell_len, column))) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        stream.write("  ".join(padded).rstrip() + "\n")


def _write_wrapped(cells: list[list[str]], stream: TextIO) -> None:
    """A terminal is narrow, so columns that hold nothing are left out."""
    from rich.console import Console
    from rich.table import Column, Table

    columns = list(zip(*cells, strict=True))
    header, *rows = zip(*([column for column in columns if any(column[1:])] or columns), strict=True)
    table = Table(*(Column(name, overflow="fold") for name in header), box=None, pad_edge=False)
    for row in rows:
        table.add_row(*row)
    Console(file=stream, markup=False, emoji=False, highlight=False).print(table)
