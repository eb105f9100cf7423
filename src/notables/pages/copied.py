"""A Wikipedia page copied from a browser as text, with its boxes, captions, contents, references and menus."""

import re
from itertools import accumulate, pairwise

from notables.pages import inline, lines
from notables.pages.outline import Block, Outline, ends_article, is_back_matter

MIN_PROSE_WORDS = 8
LONG_LINE_WORDS = 30
MIN_LEAD_LENGTH = 200
MAX_CAPTION_LENGTH = 400
MIN_SHARE_BEFORE_BACK_MATTER = 0.15

_TAGLINE = "From Wikipedia, the free encyclopedia"
_SIGNS = ('Retrieved from "http', "[edit]\n", "[edit source]\n", _TAGLINE, "\n^ ")
_CONTENTS_ENTRY = re.compile(r"\d{1,2}((?:\.\d{1,2}){0,4})\s(\S.*)")
_FOOTER = ('Retrieved from "http', "This page was last edited", "This page was last modified")
_NOTE = re.compile(r"\^|↑|Jump up")


def is_copied(text: str) -> bool:
    return any(sign in text for sign in _SIGNS)


def read(text: str, title: str) -> Outline:
    """Keep the lines that are headings or running prose. The table of contents gives the headings' levels."""
    text = text.replace("\n[edit]\n", "[edit]\n")  # Newer skins give the link a line of its own.
    top, tagline, rest = text.partition(_TAGLINE)
    rows = (rest if tagline and len(top) < len(rest) else text).split("\n")
    texts = [lines.clean(row) if row else "" for row in rows]
    levels, contents = _contents(texts)
    guess = not levels and "[edit]\n" not in text
    figures_stand_apart = _paragraphs_adjoin(texts)
    padded = ["", "", *texts, ""]
    ends = list(accumulate(len(line) for line in texts))
    blocks: list[Block] = []
    for number, line in enumerate(texts):
        if line.startswith(_FOOTER):
            break
        if not line or number in contents or _NOTE.match(line):
            continue
        before, after = padded[number] or padded[number + 1], padded[number + 3]
        in_sections = number >= contents.stop and bool(levels or blocks)
        level = _heading_level(rows[number], line, levels) or (_guessed_level(line, after) if guess else 0)
        if level and is_back_matter(line) and ends[number] < ends[-1] * MIN_SHARE_BEFORE_BACK_MATTER:
            continue  # An entry of a menu or a side box.
        if level and (in_sections or "[edit" in rows[number]):
            if ends_article(line):
                break
            blocks.append(Block("heading", line, level))
        elif figures_stand_apart and not before and not after and len(line) < MAX_CAPTION_LENGTH:
            continue
        elif _is_prose(line) and (in_sections or len(line) >= MIN_LEAD_LENGTH or not figures_stand_apart):
            blocks.append(Block("prose", line))
        elif in_sections:
            blocks.append(Block("line", line))
    return Outline(title, blocks)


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
    return 2 if is_back_matter(line) or _is_prose(after) or after.startswith("Main article") else 0


def _is_prose(line: str) -> bool:
    words = inline.plain(line).split(maxsplit=2 * LONG_LINE_WORDS)
    if not lines.ends_sentence(line):
        return len(words) >= LONG_LINE_WORDS and 2 * sum(word.islower() for word in words) > len(words)
    return len(words) >= MIN_PROSE_WORDS or not lines.reads_as_heading(line.rstrip(".:"))
