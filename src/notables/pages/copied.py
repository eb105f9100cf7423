"""A Wikipedia page copied from a browser as text, with its boxes, captions, contents, references and menus."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

from notables.pages import inline, lines
from notables.pages.apparatus import evidence, headings
from notables.pages.outline import Apparatus, Block, LeftOut, Outline

MIN_PROSE_WORDS = 8
LONG_LINE_WORDS = 30
MIN_LEAD_LENGTH = 200
MAX_CAPTION_LENGTH = 400
MIN_SHARE_BEFORE_BACK_MATTER = 0.15
MAX_MENU_LENGTH = 5000
MAX_CHARACTERS_PER_SIGN = 150_000

_TAGLINE = "From Wikipedia, the free encyclopedia"
_SIGNS = ('Retrieved from "http', "[edit]\n", "[edit source]\n", _TAGLINE, "\n^ ")
_CONTENTS_ENTRY = re.compile(r"\d{1,2}((?:\.\d{1,2}){0,4})\s(\S.*)")
_FOOTER = (
    'Retrieved from "http',
    "This page was last edited",
    "This page was last modified",
    "Text is available under",
)
_NOTE = re.compile(r"\^|↑|Jump up")


def is_copied(text: str) -> bool:
    """Whether a text bears the signs of a copied page, and more of them than a stray leftover in a long file."""
    return sum(map(text.count, _SIGNS)) * MAX_CHARACTERS_PER_SIGN > len(text)


def read(text: str, title: str) -> Outline:
    """Keep the lines that are headings or running prose. The table of contents gives the headings' levels."""
    text = text.replace("\n[edit]\n", "[edit]\n")  # Newer skins give the link a line of its own.
    top, *pages = text.split(_TAGLINE)  # A file may hold several pages.
    is_menu = pages and len(top) < min(len(pages[0]), MAX_MENU_LENGTH)
    blocks = [Block("scrap", lines.clean(top))] if is_menu else list(_blocks(top))
    blocks += (block for page in pages for block in _blocks(page))
    left_out = [LeftOut(Apparatus.MENUS, block.text) for block in blocks if block.kind == "scrap"]
    return Outline(title, [block for block in blocks if block.kind != "scrap"], left_out=left_out)


def _blocks(text: str) -> Iterator[Block]:
    """What is no heading or prose is a "line" if it may be an entry of a timeline, and else a "scrap"."""
    rows = text.split("\n")
    texts = [lines.clean(row) if row else "" for row in rows]
    levels, contents = _contents(texts)
    guess = not levels and "[edit]\n" not in text
    figures_stand_apart = _paragraphs_adjoin(texts)
    padded = ["", "", *texts, ""]
    ends = list(accumulate(len(line) for line in texts))
    started = in_back_matter = False
    for number, line in enumerate(texts):
        if not line:
            continue
        before, after = padded[number] or padded[number + 1], padded[number + 3]
        in_sections = number >= contents.stop and bool(levels or started)
        level = _heading_level(rows[number], line, levels) or (_guessed_level(line, after) if guess else 0)
        suspected = headings.suspected(line) if level else None
        is_menu = suspected and ends[number] < ends[-1] * MIN_SHARE_BEFORE_BACK_MATTER
        is_caption = figures_stand_apart and not before and not after and len(line) < MAX_CAPTION_LENGTH
        in_back_matter = in_back_matter or line.startswith(_FOOTER)
        if number in contents or is_menu or _NOTE.match(line):
            yield Block("scrap", line)
        elif level and (in_sections or "[edit" in rows[number]):
            in_back_matter = bool(suspected and not headings.is_also_a_subject(line)) or (
                in_back_matter and not _is_long_prose(after)
            )
            started = True
            yield Block("heading", line, level) if suspected or not in_back_matter else Block("scrap", line)
        elif in_back_matter:
            # Navigation boxes and the footer stand here without a heading, and many of their lines end in a stop.
            yield Block("prose" if _is_long_prose(line) else "scrap", line)
        elif is_caption:
            yield Block("scrap", line)
        elif _is_prose(line) and (in_sections or len(line) >= MIN_LEAD_LENGTH or not figures_stand_apart):
            started = True
            yield Block("prose", line)
        else:
            yield Block("line" if in_sections else "scrap", line)


def _is_long_prose(line: str) -> bool:
    is_long = line.count(" ") >= LONG_LINE_WORDS and lines.ends_sentence(line) and not line.startswith(_FOOTER)
    return is_long and evidence.is_own_prose(line)


def _contents(texts: list[str]) -> tuple[dict[str, int], range]:
    """The level of each heading in the numbered table of contents, and the lines that the table takes."""
    start = end = next((number for number, line in enumerate(texts) if line.startswith("Contents")), len(texts))
    levels: dict[str, int] = {}
    for end in range(start + 1, len(texts)):
        if entry := _CONTENTS_ENTRY.fullmatch(texts[end]):
            levels.setdefault(entry[2], 2 + entry[1].count("."))
        elif texts[end].strip("[]") not in ("", "hide", "show"):
            break
    return levels, range(start, end) if levels else range(0)


def _paragraphs_adjoin(texts: list[str]) -> bool:
    """Some ways of copying put no empty line between paragraphs; there, a line that stands alone is a caption."""
    after_long_lines = [after for line, after in pairwise(texts) if len(line) > MAX_CAPTION_LENGTH]
    return 5 * sum(map(bool, after_long_lines)) > len(after_long_lines)


def _heading_level(row: str, line: str, levels: dict[str, int]) -> int:
    if line in levels or row.rstrip().endswith(("[edit]", "[edit source]")):
        return levels.get(line, 3 if levels else 2)
    return 0


def _guessed_level(line: str, after: str) -> int:
    if line[0].isdigit() or lines.ends_sentence(line) or not lines.reads_as_heading(line):
        return 0
    return 2 if headings.suspected(line) or _is_prose(after) or after.startswith("Main article") else 0


def _is_prose(line: str) -> bool:
    words = inline.plain(line).split(maxsplit=2 * LONG_LINE_WORDS)
    if not lines.ends_sentence(line):
        return len(words) >= LONG_LINE_WORDS and 2 * sum(word.islower() for word in words) > len(words)
    return len(words) >= MIN_PROSE_WORDS or not lines.reads_as_heading(line.rstrip(".:"))
