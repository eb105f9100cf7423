"""From the lines of printed pages to headings, paragraphs and footnotes."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from notables.pages import lines, marks
from notables.pages.outline import Block
from notables.pages.pdf.text_layer import Line
from notables.pages.wrapping import Spelling

LARGE, SMALL = 1.12, 0.95
"""The sizes of headings and of footnotes, as shares of the size of the body's type."""
GAP = 1.25
"""Lines that are further apart than this many times the usual belong to different paragraphs."""
INDENT = 0.6
"""In sizes of the type."""
MAX_HEADING_LENGTH = 200

_NOTE_NUMBER = re.compile(r"(\d{1,3}|[*†‡])\.? ?(?=[^\d\s*])")
_BULLET = re.compile("[•▪◦\uf0b7] ?")


@dataclass(slots=True)
class _Paragraph:
    kind: Literal["heading", "prose", "note"]
    rows: list[str]
    last: Line
    room: float
    """What is left of the column to the right of its last line."""
    key: str = ""


class Layout:
    """Takes the pages of a document in order. Their lines must be in reading order, a column after the other."""

    def __init__(self, pages: list[list[Line]]) -> None:
        sizes: Counter[float] = Counter()
        for line in (line for page in pages for line in page):
            sizes[line.size] += len(line.text)
        self.size = max(sizes, key=sizes.__getitem__, default=0.0)
        pairs = (pair for page in pages for pair in pairwise(page) if pair[0].size == pair[1].size == self.size)
        steps = Counter(round(above.y - below.y) for above, below in pairs if above.y > below.y)
        self.leading = max(steps, key=steps.__getitem__, default=1.2 * self.size)
        self.spelling = Spelling("\n".join(line.text for page in pages for line in page))
        self.paragraphs: list[_Paragraph] = []
        self.body: _Paragraph | None = None
        self.note: _Paragraph | None = None
        self.note_number = 0

    def is_large(self, line: Line) -> bool:
        return line.size > LARGE * self.size

    def add_page(self, page: list[Line], label: str) -> None:
        mark = marks.page(label)
        called = {key.removeprefix(marks.CALL) for line in page for key in marks.MARK.findall(line.text)}
        for column in _columns(page):
            first_note = self._first_note(column, called)
            body = column[:first_note]
            left, right = min(line.left for line in column), max(line.right for line in column)
            for at, line in enumerate(body):
                self._add_body_line(line, body[at - 1] if at else None, left, right, mark)
                mark = ""
            for line in column[first_note:]:
                self._add_note_line(line, called, mark)
                mark = ""

    def blocks(self) -> list[Block]:
        sizes = sorted({p.last.size for p in self.paragraphs if p.kind == "heading"}, reverse=True)
        levels = {size: min(2 + rank // 2, 5) for rank, size in enumerate(sizes)}
        blocks = []
        for paragraph in self.paragraphs:
            text = lines.clean(self.spelling.join(paragraph.rows))
            if paragraph.kind == "heading" and len(text) <= MAX_HEADING_LENGTH:
                blocks.append(Block("heading", text, levels[paragraph.last.size]))
            else:
                blocks.append(Block("note" if paragraph.kind == "note" else "prose", text, 1, key=paragraph.key))
        return blocks

    def _add_body_line(self, line: Line, above: Line | None, left: float, right: float, mark: str) -> None:
        text = (marks.call(line.number) if line.number else "") + _BULLET.sub("• ", line.text, 1)
        if self.body and self._runs_on(self.body, line, above, left):
            self.body.rows.append(mark + text)
            self.body.last, self.body.room = line, right - line.right
        else:
            self.body = _Paragraph(
                "heading" if self.is_large(line) else "prose", [mark + text], line, right - line.right
            )
            self.paragraphs.append(self.body)

    def _runs_on(self, paragraph: _Paragraph, line: Line, above: Line | None, left: float) -> bool:
        """``above`` is None at the top of a column."""
        last, text = paragraph.last, marks.without(line.text)
        if paragraph.kind == "heading" or self.is_large(line):
            return above is not None and last.size == line.size and above.y - line.y < 1.7 * line.size
        is_open = not lines.ends_sentence(ending := marks.without(last.text)) or ending.endswith((",", ";"))
        if text[:1].islower() and is_open:
            return True
        if _BULLET.match(text) or abs(last.size - line.size) > (1 - SMALL) * self.size:
            return False
        if above and above.y - line.y > GAP * self.leading:
            return False
        indent = line.left - (above.left if above else left)
        hangs = indent < -INDENT * line.size and len(paragraph.rows) > 1  # As in a list of books or an index.
        if hangs or (not is_open and indent > INDENT * line.size):
            return False
        # A line that had room for the next word ended its paragraph. A quotation's lines are all a little short.
        word = (line.right - line.left) * (len(text.partition(" ")[0]) + 2) / max(len(text), 1)
        return paragraph.room < word + (5 * line.size if is_open else 0)

    def _first_note(self, column: list[Line], called: set[str]) -> int:
        """Where the footnotes start: in the small type at the foot of a column, at a note's number."""
        small = len(column)
        while small and column[small - 1].size < SMALL * self.size:
            small -= 1
        is_set_off = 0 < small < len(column) and column[small - 1].y - column[small].y > 1.1 * self.leading
        if is_set_off and self.note and not marks.without(self.note.last.text).rstrip("”\"')]").endswith("."):
            return (
                small
                if column[small].size == self.note.last.size or self._number(column[small], called)
                else len(column)
            )
        numbered = (at for at in range(small, len(column)) if self._number(column[at], called))
        return next(numbered, len(column))

    def _number(self, line: Line, called: set[str]) -> str:
        """The number of the footnote that a line opens, or ""."""
        if line.number:
            return line.number
        found = _NOTE_NUMBER.match(line.text)
        is_due = found and (found[1] in called or not found[1].isdecimal() or int(found[1]) == self.note_number + 1)
        return found[1] if found and is_due else ""

    def _add_note_line(self, line: Line, called: set[str], mark: str) -> None:
        number = self._number(line, called)
        if number or not self.note:
            text = line.text if line.number else line.text.removeprefix(number).lstrip(". ")
            self.note = _Paragraph("note", [mark + text], line, 0, number)
            self.paragraphs.append(self.note)
            self.note_number = int(number) if number.isdecimal() else self.note_number
        else:
            self.note.rows.append(mark + line.text)
            self.note.last = line


def _columns(page: list[Line]) -> list[list[Line]]:
    """A new column starts where the text goes up the page again."""
    columns: list[list[Line]] = []
    for line in page:
        last = columns[-1][-1] if columns else None
        if last is None or line.y > last.y + line.size * (1 if line.left > last.right + line.size else 2):
            columns.append([])
        columns[-1].append(line)
    return columns
