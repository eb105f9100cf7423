"""What every reader makes of its format: a flat run of headings, paragraphs, list items and table rows."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from notables.pages import inline, lines
from notables.pages.words import WORDS
from notables.records import Page, Paragraph, Section

_BACK_MATTER = WORDS["back_matter"]
_BACK_MATTER_WHEN_LAST = WORDS["back_matter_when_last"]
_LAST_HEADINGS = WORDS["last_headings"]
_MAY_HOLD_PROSE = WORDS["may_hold_prose"]
_HEADING_PARTS = re.compile(r", and |, | and | & |/")
_HATNOTE = re.compile(
    r"[\"(]?(?:(?:Main (?:articles?|pages?)|See also|Further information|More information|Related articles?"
    r"|Sources?|See|Coordinates|Category|Categories|Full article|Read more)\"?:"
    r"|For [^.]{1,200}, see |Not to be confused with |[^.]{1,150} redirects? here\."
    r"|This (?:article|page|section|list)(?:'s lead section)? (?:is about|is part of|needs|may|does not|has|relies"
    r"|includes a|contains|possibly|is missing|is an?|requires|is empty|uses|should)\b"
    r"|This is a dynamic list|Retrieved from \"?http|From Wikipedia, the free)"
)
_CITATION = re.compile(r"ISBN[ :]{1,3}[\dX-]{9}|doi:10\.|Retrieved (?:on )?\w+[ -]\w+,?[ -]\d|OCLC \d|Archived from")
_DATED_CELL = re.compile(r"(?:\S+ ){0,3}\d{1,4}\b(?![,.]\d)")
_WORD = re.compile(r"[^\W\d]{3}")
MAX_CITATION_LENGTH = 500
LONG_PARAGRAPH = 300
_BELOW_ALL_HEADINGS = 7


class Block(NamedTuple):
    """``text`` and ``cells`` are marked as `inline` does it. ``level`` is a heading's level, or an item's depth from 1.

    A table is a "header" and its rows, with each cell repeated in all the places that it spans. A "term" heads a
    definition list, and a "line" is a scrap of copied text that only a timeline can use.
    """

    kind: Literal["heading", "prose", "item", "term", "line", "header", "row"]
    text: str = ""
    level: int = 0
    cells: tuple[str, ...] = ()


class Outline(NamedTuple):
    title: str
    blocks: list[Block]
    redirect: str | None = None


def heading_key(title: str) -> str:
    return inline.plain(title).lower().strip(' .:"').lstrip("0123456789. ")


def ends_article(title: str) -> bool:
    """For formats whose headings have no levels: whether nothing but back matter follows this one."""
    return heading_key(title) in _LAST_HEADINGS


def is_back_matter(title: str, *, last: bool = False) -> bool:
    """Whether a section so headed holds references and the like. ``last`` says that no prose section follows it."""
    key = heading_key(title)
    parts = set(_HEADING_PARTS.split(key))
    if key in _BACK_MATTER or (last and key in _BACK_MATTER_WHEN_LAST):
        return True
    return parts - _BACK_MATTER <= _BACK_MATTER_WHEN_LAST and (last or not parts.isdisjoint(_BACK_MATTER))


def body(blocks: Iterable[Block]) -> list[Block]:
    """The blocks without back matter, pointers to other articles and stray citations."""
    kept: list[Block] = []
    dropping, undecided = 0, None
    for block in blocks:
        if block.kind == "heading" and not 0 < dropping < block.level:
            dropping = block.level if is_back_matter(block.text) else 0
            undecided = block if heading_key(block.text) in _MAY_HOLD_PROSE else None
        elif (
            undecided
            and block.kind == "prose"
            and len(block.text) > LONG_PARAGRAPH
            and not _CITATION.search(block.text)
        ):
            kept.append(undecided)
            dropping, undecided = 0, None
        elif block.kind == "term" and not dropping and is_back_matter(block.text, last=True):
            dropping = _BELOW_ALL_HEADINGS
        if not dropping and (block.cells or (block.text and not _is_apparatus(block))):
            kept.append(block)
    for position in reversed(range(len(kept))):
        if kept[position].kind == "heading":
            if is_back_matter(kept[position].text, last=True) and not is_back_matter(kept[position].text):
                del kept[position:]
            elif kept[position].level <= 2:
                break
    return kept


def _is_apparatus(block: Block) -> bool:
    if block.kind == "heading":
        return False
    if len(block.text) >= MAX_CITATION_LENGTH:
        return False
    text = inline.plain(block.text)
    return bool(_HATNOTE.match(text) or _CITATION.search(text)) or lines.is_imprint(text)


def to_page(outline: Outline, source: str) -> Page:
    """The prose of an outline. Of tables, only rows that tell of a dated event count as prose."""
    if outline.redirect:
        return Page(outline.title, source, redirect=outline.redirect)
    sections: list[tuple[str, int, list[Paragraph]]] = [("", 1, [])]
    for block in body(outline.blocks):
        if block.kind == "heading":
            sections.append((inline.plain(block.text), max(block.level, 2), []))
        elif block.kind != "line" and (text := _event_row(block.cells) if block.kind == "row" else block.text):
            paragraph = inline.paragraph(text)
            if paragraph.text.strip(" .,;:*-–—|"):
                sections[-1][2].append(paragraph)
    return Page(outline.title, source, tuple(Section(title, level, tuple(texts)) for title, level, texts in sections))


def _event_row(cells: tuple[str, ...]) -> str:
    first, *rest = [cell for cell in dict.fromkeys(cells) if cell] or [""]
    if _DATED_CELL.match(inline.plain(first)) and any(_WORD.search(inline.plain(cell)) for cell in rest):
        return f"{first}: {' – '.join(rest)}"
    return ""
