"""WikiExtractor's output: ``<doc>`` elements or JSON lines, with a paragraph a line and perhaps ``<a href>`` links."""

import html
import re
from functools import lru_cache
from urllib.parse import unquote

from notables.pages import inline, lines
from notables.pages.apparatus import evidence, headings
from notables.pages.outline import Apparatus, Block, LeftOut, Outline

_LINK = re.compile(r'<a href="([^"<>]*)">([^<>]*)</a>')
_BROKEN_LINK = re.compile(r'<a href="[^"<>]*">|</a>')
_ENTITY = re.compile(r"&#?\w{1,10};")
_LEFTOVER = re.compile(r'[|!{}]|">|em;|</?div|[a-z-]{1,20}:[^ ]{0,30};|__[A-Z]+__|\w{1,20} ?= ?\S')
_MARKED_HEADING = re.compile(r"Section::::(.*)|(={2,6})([^=].*)")


def read(text: str, title: str) -> Outline:
    """The outline of one document. Unmarked headings have no levels, so those over no prose count as subsections."""
    text = _unescaped(text)
    if "<a " in text:
        text = _BROKEN_LINK.sub("", _LINK.sub(_link, text))
    rows, left_out = [], []
    for row in filter(str.strip, text.split("\n")):
        if _LEFTOVER.match(row.lstrip()):
            left_out.append(LeftOut(Apparatus.CODE, row))
        else:
            rows.append(row)
    if rows and rows[0].strip() == title:
        del rows[0]
    blocks = [_block(row, inside=1 < number < len(rows)) for number, row in enumerate(rows, 1)]
    in_apparatus = False
    for at, block in enumerate(blocks):
        if headings.suspected(block.text) and at:
            blocks[at], in_apparatus = Block("heading", block.text.rstrip("."), 2), True
        elif in_apparatus and block.kind == "heading":
            following = blocks[at + 1].text if at + 1 < len(blocks) else ""
            in_apparatus = not evidence.is_own_prose(following)
            blocks[at] = block._replace(level=block.level + in_apparatus)
    return Outline(title, blocks, left_out=left_out)


def _unescaped(text: str) -> str:
    """Only entities with their semicolon: `html.unescape` alone would also change "R&regional"."""
    return _ENTITY.sub(lambda match: html.unescape(match[0]), text) if "&" in text else text


def _link(match: re.Match[str]) -> str:
    return inline.link(_target(match[1]), match[2])


@lru_cache(maxsize=1 << 15)
def _target(href: str) -> str:
    return inline.article_key(_unescaped(_unescaped(unquote(href))))  # WikiExtractor escapes an entity again.


def _block(row: str, inside: bool) -> Block:
    line = lines.clean(row)
    if marked := _MARKED_HEADING.match(line):
        return Block("heading", (marked[1] or marked[3] or "").strip(" =."), len(marked[2] or "=="))
    if line.startswith("BULLET::::"):
        return Block("item", line.removeprefix("BULLET::::").lstrip("- "), 1)
    if inside and row.endswith((".", "?", "!")) and lines.reads_as_heading(line.removesuffix(".")):
        return Block("heading", line.removesuffix("."), 2)
    return Block("prose", line)
