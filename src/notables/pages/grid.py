"""Tables as a grid, with each cell in all the rows and columns that it spans."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from notables.pages.outline import Block
from notables.pages.problems import Unreadable

MAX_CELL_LENGTH = 2000
"""A table with a longer cell only places text on the page."""
MAX_COLUMNS = 100
MAX_CHARACTERS = 20_000_000
"""In a table with its spans filled in, by which a small file could take any amount of memory."""


class Cell(NamedTuple):
    text: str
    is_header: bool = False
    rows: int = 1
    columns: int = 1


def span(attribute: str | None) -> int:
    """A ``rowspan`` or ``colspan`` as a number; browsers take anything else for 1."""
    digits = (attribute or "").strip(" \"';")[:5]
    return max(int(digits), 1) if digits.isdecimal() else 1


def table(rows: Iterable[list[Cell]]) -> Iterator[Block]:
    """A "header" block, without cells if the table has no header row, and then its rows."""
    above: dict[int, tuple[int, str]] = {}  # By column: the last row that a cell reaches, and its text.
    size = 0
    for number, cells in enumerate(filter(None, rows)):
        texts = {column: text for column, (last, text) in above.items() if last >= number}
        column = 0
        for cell in cells[:MAX_COLUMNS]:
            while column in texts:
                column += 1
            for place in range(column, min(column + cell.columns, MAX_COLUMNS)):
                texts[place] = cell.text
                above[place] = number + cell.rows - 1, cell.text
        row = tuple(texts.get(place, "") for place in range(max(texts, default=0) + 1))
        size += len(row) + sum(map(len, row))
        if size > MAX_CHARACTERS:
            raise Unreadable(f"a table of more than {MAX_CHARACTERS:,} characters")
        is_header = number == 0 and all(cell.is_header for cell in cells)
        if number == 0:
            yield Block("header", cells=row if is_header else ("",))
        if not is_header:
            yield Block("row", cells=row)
