"""Word documents (DOCX), with their heading styles, lists, tables and footnotes. Tracked changes count as accepted."""

import io
import re
from collections.abc import Iterator
from typing import Any

import docx
from docx.opc.exceptions import OpcError
from docx.oxml import parse_xml

from notables.pages import grid, inline, lines, marks, plain, zipped
from notables.pages.outline import Apparatus, Block, LeftOut, Outline
from notables.pages.problems import Unreadable

MAX_UNPACKED_BYTES = 512 << 20
"""With the pictures, all of which the library unpacks."""
MAX_STYLE_ANCESTORS = 10

Element = Any
_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_NOTE_CALLS = {f"{_W}footnoteReference": "footnote", f"{_W}endnoteReference": "endnote"}
_CHARACTERS = {f"{_W}tab": " ", f"{_W}br": " ", f"{_W}cr": " ", f"{_W}noBreakHyphen": "-"}
_HEADING_STYLE = re.compile(r"heading (\d)")
_BY_STYLE = (
    (re.compile(r"toc \d|toc heading|table of figures|contents \d"), Apparatus.CONTENTS),
    (re.compile(r"index \d|index heading"), Apparatus.INDEX),
    (re.compile(r".*caption"), Apparatus.CAPTIONS),
    (re.compile(r"bibliography.*"), Apparatus.REFERENCES),
    (re.compile(r"title|subtitle|author"), Apparatus.FRONT_MATTER),
)


def read(data: bytes, title: str) -> Outline:
    """Raises `Unreadable` for a file that is damaged or too large."""
    with zipped.opened(data, "DOCX") as archive:
        zipped.check_size(archive, [name for name in archive.namelist() if name.endswith((".xml", ".rels"))])
        zipped.check_size(archive, archive.namelist(), MAX_UNPACKED_BYTES)
        try:
            document = docx.Document(io.BytesIO(data))
            reader = _Reader(document.styles.element)
            blocks = list(reader.blocks(document.element.body))
        except (OpcError, AttributeError, TypeError):
            raise Unreadable("the DOCX file is damaged or cut off") from None
        for kind in _NOTE_CALLS.values():
            if f"word/{kind}s.xml" in archive.NameToInfo:
                blocks += _notes(parse_xml(archive.read(f"word/{kind}s.xml")), kind)
    if not any(block.kind == "heading" for block in blocks):  # Many writers make headings without styles.
        blocks = plain.with_guessed_headings(marks.lift_all(blocks))
    return Outline(reader.title or title, blocks, left_out=reader.left_out)


class _Reader:
    def __init__(self, styles: Element) -> None:
        self.styles = {style.get(f"{_W}styleId"): style for style in styles.iterchildren(f"{_W}style")}
        self.meanings: dict[str | None, tuple[str, int, Apparatus | None]] = {}
        self.left_out: list[LeftOut] = []
        self.title = ""

    def blocks(self, parent: Element) -> Iterator[Block]:
        """The library's XML parser refuses deep nesting, which bounds this recursion."""
        for element in parent:
            if element.tag == f"{_W}p":
                yield from self._paragraph(element)
            elif element.tag == f"{_W}tbl":
                yield from self._table(element)
            elif element.tag in (f"{_W}sdt", f"{_W}sdtContent", f"{_W}customXml", f"{_W}ins"):
                yield from self.blocks(element)

    def _paragraph(self, paragraph: Element) -> Iterator[Block]:
        text, properties = _text(paragraph), paragraph.find(f"{_W}pPr")
        name, level, apparatus = self._meaning(_value(properties, "pStyle"))
        level = _outline_level(properties) or level
        if apparatus:
            self.title = self.title or (inline.plain(marks.without(text)) if name == "title" else "")
            self.left_out.append(LeftOut(apparatus, text))
        elif level and len(text) < plain.LONG_LINE:
            yield Block("heading", text, level + 1)
        elif name.startswith("list") or _value(properties, f"numPr/{_W}numId") not in (None, "0"):
            yield Block("item", text, grid.span(_value(properties, f"numPr/{_W}ilvl")))
        else:
            yield Block("prose", text)

    def _meaning(self, style_id: str | None) -> tuple[str, int, Apparatus | None]:
        """A style's name, its level if it is one of headings, and the apparatus that it is for, if any."""
        if style_id not in self.meanings:
            style = self.styles.get(style_id)
            name, level = (_value(style, "name") or "").lower(), 0
            for _ in range(MAX_STYLE_ANCESTORS):
                if style is not None and not level:
                    named = _HEADING_STYLE.fullmatch((_value(style, "name") or "").lower())
                    level = int(named[1]) if named else _outline_level(style.find(f"{_W}pPr"))
                    style = self.styles.get(_value(style, "basedOn"))
            self.meanings[style_id] = name, level, next((kind for p, kind in _BY_STYLE if p.fullmatch(name)), None)
        return self.meanings[style_id]

    def _table(self, table: Element) -> Iterator[Block]:
        rows = [
            [list(self.blocks(cell)) for cell in row.iterchildren(f"{_W}tc")] for row in table.iterchildren(f"{_W}tr")
        ]
        cells = [cell for row in rows for cell in row]
        if len(cells) == len(rows) or any(sum(len(b.text) for b in cell) > grid.MAX_CELL_LENGTH for cell in cells):
            yield from (block for cell in cells for block in cell)  # The table only places things on the page.
        else:
            yield from grid.table([grid.Cell(inline.join(b.whole_text for b in cell)) for cell in row] for row in rows)


def _value(parent: Element, path: str) -> str | None:
    found = None if parent is None else parent.find(f"{_W}{path}")
    return None if found is None else str(found.get(f"{_W}val"))


def _outline_level(properties: Element) -> int:
    """From 1 for a top heading; 0 for body text, which Word numbers 9."""
    level = _value(properties, "outlineLvl") or "9"
    return int(level) + 1 if level in tuple("012345678") else 0


def _text(paragraph: Element) -> str:
    # Word writes a text box twice, for new and for old readers, and keeps moved text at its old place too.
    for doubled in list(paragraph.iter("{*}Fallback", f"{_W}moveFrom", f"{_W}tabs")):
        doubled.clear()
    pieces = []
    for element in paragraph.iter(f"{_W}t", f"{_W}p", *_CHARACTERS, *_NOTE_CALLS):
        if kind := _NOTE_CALLS.get(element.tag):
            pieces.append(marks.call(f"{kind}{element.get(f'{_W}id')}"))
        else:
            pieces.append(element.text or "" if element.tag == f"{_W}t" else _CHARACTERS.get(element.tag, " "))
    return lines.clean(marks.from_typed("".join(pieces)))


def _notes(part: Element, kind: str) -> Iterator[Block]:
    for note in part.iterchildren(f"{_W}{kind}"):
        if note.get(f"{_W}type", "normal") == "normal":
            yield Block("note", _text(note), key=f"{kind}{note.get(f'{_W}id')}")
