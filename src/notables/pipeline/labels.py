"""Files that list everyone in an article, for training a finder and for checking a corpus."""

import csv
from collections.abc import Iterator
from typing import NamedTuple

from notables import files
from notables.errors import InputError
from notables.files import Source
from notables.names.titles import split_title
from notables.text import fold


class Label(NamedTuple):
    """``names`` are without their titles. ``listed`` says whether the timeline names the person, if the line tells."""

    names: tuple[str, ...]
    listed: bool | None
    line: int


def read_labels(path: Source) -> Iterator[Label]:
    """A line is a person, the strings that name them joined by "|", and if known the timeline's string or "-"."""
    rows = csv.reader((piece for _, line in files.lines(path) for piece in line.split("\r")), delimiter="\t")
    try:
        for row in rows:
            cells = [" ".join(cell.split()) for cell in row]
            if cells[1:] and fold(cells[1]):
                names = tuple(split_title(name)[1] for name in cells[1].split("|") if name.strip())
                yield Label(names, bool(fold(cells[2])) if cells[2:] else None, rows.line_num)
            elif any(cells):
                raise InputError(path, "expected a person, a tab, and their names joined by |", rows.line_num)
    except csv.Error as error:
        raise InputError(path, f"cannot read the line ({error})", rows.line_num) from None
