"""What every reader makes of its format: a flat run of headings, paragraphs, list items, table rows and footnotes."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Literal, NamedTuple

from notables.records import PageStart


class Block(NamedTuple):
    """``text`` and ``cells`` are marked as `inline` does it. ``level`` is a heading's level, or an item's depth from 1.

    A table is a "header" and its rows, with each cell repeated in all the places that it spans. A "term" heads a
    definition list, and of copied text a "line" is what only a timeline can use and a "scrap" what nothing can.
    A "note" is a footnote, and its ``key`` is the one by which the text calls it.
    `marks.lifted` fills ``pages`` from marks in the text.
    """

    kind: Literal["heading", "prose", "item", "term", "line", "scrap", "header", "row", "note"]
    text: str = ""
    level: int = 0
    cells: tuple[str, ...] = ()
    pages: tuple[PageStart, ...] = ()
    key: str = ""

    @property
    def whole_text(self) -> str:
        """The text, or a row's cells in a line."""
        return self.text or " ".join(dict.fromkeys(self.cells))


class Apparatus(StrEnum):
    """What a passage can be left out as. The values complete "words left out as ..."."""

    LICENCE = "licence"
    FRONT_MATTER = "front matter"
    CONTENTS = "contents"
    INDEX = "printed index"
    REFERENCES = "references"
    FOOTNOTES = "footnotes"
    CAPTIONS = "captions"
    RUNNING_HEADS = "running heads"
    TABLES = "tables"
    CODE = "code"
    MENUS = "menus and boxes"
    COMMENTS = "comments"
    NOTICES = "notices"
    OUTSIDE = "outside the work"


class LeftOut(NamedTuple):
    kind: Apparatus
    text: str


class Outline(NamedTuple):
    """``left_out`` is what the markup itself shows to be no prose. ``published`` is a web page's own date."""

    title: str
    blocks: list[Block]
    redirect: str | None = None
    left_out: Sequence[LeftOut] = ()
    published: str | None = None
    pages_without_text: int = 0
