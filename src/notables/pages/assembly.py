"""From a reader's outline to a page: its apparatus left out, its paragraphs mended and its sections made."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from notables.dates.record import MONTHS
from notables.pages import chapters, inline, lines, marks, pagination
from notables.pages.apparatus import evidence, gutenberg, leave_out, sift
from notables.pages.book import Book, outside
from notables.pages.outline import Apparatus, Block, LeftOut, Outline
from notables.records import Page, PageStart, Paragraph, Section

_DATED_CELL = re.compile(r"(?:\S+ ){0,3}\d{1,4}\b(?![,.]\d)")
_DAY_CELL = re.compile(rf"(?:\d\d? )?(?:{'|'.join(f'{month}|{month[:3]}' for month in MONTHS)}|Sept)\.?(?: \d\d?)?")
_WORD = re.compile(r"[^\W\d]{3}")


class Assembled(NamedTuple):
    """``not_found`` has the user's words for the start or the end of the work, if the page lacks them."""

    page: Page
    left_out: list[LeftOut]
    not_found: list[str]


def to_page(outline: Outline, source: str, book: Book | None = None) -> Assembled:
    """The prose of an outline, and all that was left out of it. ``book`` holds the user's options, if any."""
    if outline.redirect:
        return Assembled(Page(outline.title, source, redirect=outline.redirect), [], [])
    book, left_out = book or Book(source), list(outline.left_out)
    blocks = pagination.paginated(marks.lift_all(outline.blocks), book.page_offset)
    title = gutenberg.title(blocks, outline.title)
    blocks = sift(blocks, left_out)
    if any(block.pages or block.kind == "note" for block in blocks):
        blocks = _mended(pagination.with_notes_in_place(blocks))
    blocks = chapters.with_titles(blocks)
    not_found: list[str] = []
    blocks = leave_out(blocks, outside(blocks, book, not_found), left_out)
    blocks = leave_out(blocks, _not_read(blocks, book.footnotes), left_out)
    sections: list[tuple[str, int, list[Paragraph]]] = [("", 1, [])]
    for block in blocks:
        if block.kind == "heading":
            sections.append((inline.plain(block.text), max(block.level, 2), []))
        elif (paragraph := _paragraph(block)).text.strip(" .,;:*-–—|"):
            sections[-1][2].append(paragraph)
    made = tuple(Section(heading, level, tuple(paragraphs)) for heading, level, paragraphs in sections)
    return Assembled(Page(title, source, made, published=outline.published), left_out, not_found)


def _not_read(blocks: list[Block], with_footnotes: bool) -> Iterator[tuple[int, Apparatus]]:
    for at, block in enumerate(blocks):
        if block.kind == "note" and not with_footnotes:
            yield at, Apparatus.FOOTNOTES
        elif block.kind == "line":
            yield at, Apparatus.MENUS
        elif block.kind == "header" or (block.kind == "row" and not _row_text(block.cells)):
            yield at, Apparatus.TABLES


def _row_text(cells: tuple[str, ...]) -> str:
    """Of tables, only rows that tell of a dated event, and cells that hold a whole paragraph, count as prose."""
    first, *rest = [cell for cell in dict.fromkeys(cells) if cell] or [""]
    if _DATED_CELL.match(inline.plain(first)) and any(_WORD.search(inline.plain(cell)) for cell in rest):
        year, day = first.rstrip(","), rest[0].strip()
        if year.isdecimal() and rest[1:] and _DAY_CELL.fullmatch(day):
            first, rest = f"{day}{',' * day[-1].isdigit()} {year}", rest[1:]
        return f"{first}: {' – '.join(rest)}"
    return " ".join(cell for cell in (first, *rest) if evidence.is_long_prose(cell))


def _mended(blocks: list[Block]) -> list[Block]:
    """A paragraph that a page turn or a footnote cut in mid-sentence is one again."""
    mended: list[Block] = []
    last = -1
    for block in blocks:
        above = mended[last] if last >= 0 else None
        if above and above.kind == block.kind == "prose" and block.text[0].islower():
            is_cut = last < len(mended) - 1 or _last_page(above) != _last_page(block._replace(pages=block.pages[:1]))
            if is_cut and (not lines.ends_sentence(above.text) or above.text[-1] in ",;") and len(above.text) < 50_000:
                mended[last] = marks.joined(above, " ", block)
                continue
        last = last if block.kind == "note" else len(mended)
        mended.append(block)
    return mended


def _last_page(block: Block) -> str | None:
    return block.pages[-1].label if block.pages else None


def _paragraph(block: Block) -> Paragraph:
    text = _row_text(block.cells) if block.kind == "row" else block.text
    paragraph = inline.paragraph(text)
    if not block.pages and block.kind != "note":
        return paragraph
    starts: list[PageStart] = []
    for offset, label in block.pages:
        if not starts or starts[-1].label != label:
            starts.append(PageStart(inline.plain_length(text, offset) if starts else 0, label))
    return paragraph._replace(pages=tuple(starts), note=block.kind == "note")
