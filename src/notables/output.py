"""Rows as a table, JSON Lines or CSV."""

import csv
import dataclasses
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import StrEnum
from itertools import chain, groupby
from typing import Any, TextIO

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


_BY_ENDING = {".txt": Format.TABLE, ".jsonl": Format.JSONL, ".ndjson": Format.JSONL, ".csv": Format.CSV}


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
    if out is not None and format is None and (format := _BY_ENDING.get(files.suffix(out))) is None:
        raise InputError(out, f"the ending must be one of {', '.join(_BY_ENDING)}, or give --format")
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
            for number, (title, part) in enumerate(
                groupby(chain([first], mappings), lambda row: row.get(heading or ""))
            ):
                stream.write("\n" * bool(number) + f"{_shown(title)}\n" * bool(heading))
                _write_table(list(part), shown or list(first), stream)


@contextmanager
def text_output(out: Source | None, inputs: Iterable[Source] = ()) -> Iterator[TextIO]:
    """Standard output, or a file that appears whole or not at all, compressed if its name says so."""
    if out is None:
        yield sys.stdout
    else:
        with (
            files.whole_file(out, inputs) as draft,
            files.opener(out)(draft, "wt", encoding="utf-8", newline="") as stream,
        ):
            yield stream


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
        from rich.console import Console
        from rich.table import Table

        table = Table(*columns, box=None, pad_edge=False)
        for row in cells[1:]:
            table.add_row(*row)
        Console(file=stream, markup=False, emoji=False, highlight=False).print(table)
        return
    # Not wrapped, so that `grep` and `head` see a row a line.
    widths = [min(60, max(map(cell_len, column))) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        stream.write("  ".join(padded).rstrip() + "\n")
