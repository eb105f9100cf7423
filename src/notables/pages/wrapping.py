"""Joining hard-wrapped lines into paragraphs."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from notables.pages import lines, marks

MIN_WIDTH = 40
MAX_WIDTH = 135
MIN_BOOK_LINES = 200

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_DATED_ENTRY = re.compile(r"(?:c\. ?)?\d{1,4}s?(?: (?:BCE?|AD|CE))?(?: ?[–—:-] |\t|  )")
_MARKUP = re.compile(r"[=#]|[-_]{3}")
_BROKEN_WORD = re.compile(r"\b([a-z]{1,30})-[ ]{0,9}\n[ ]{0,9}([a-z]{1,30})")
_DATED = re.compile(r"\s*(?:c\. ?|[A-Z][a-z]{2,8} )?\d")
_LONGEST_WORD = 60


class Row(NamedTuple):
    """``is_inner`` says that the text parts its paragraphs by empty lines, and that none stands above this row."""

    text: str
    is_inner: bool = False


def unwrap(text: str) -> list[Row]:
    """The text's paragraphs. "Napo-" and "leon" join as "Napoleon", but "Franco-" and "Prussian" keep their hyphen."""
    text = text.replace("\u2010\n", "-\n")  # The typesetter's hyphen.
    rows = _rows(text)
    bare = [marks.without(row).rstrip() for row in rows] if marks.OPEN in text else rows
    widths = sorted(len(row) for row in bare if row)
    width = widths[len(widths) * 9 // 10] if widths else 0
    if width > MAX_WIDTH:
        return [Row(row) for row in rows if row]
    spelling = Spelling(text if any(row.endswith("-") for row in bare) else "")
    paragraphs: list[list[str]] = []
    inner: list[bool] = []
    first, has_gaps = "", len(rows) > MIN_BOOK_LINES and rows.count("") > len(rows) / 20
    for previous, line, row in zip(["", *bare], bare, rows, strict=False):
        if line and previous and _runs_on(first, previous, line, width):
            paragraphs[-1].append(row.lstrip())
        elif row:
            paragraphs.append([row])
            inner.append(has_gaps and bool(previous))
            first = line
    return [Row(spelling.join(pieces), is_inner) for pieces, is_inner in zip(paragraphs, inner, strict=True)]


def _rows(text: str) -> list[str]:
    """The lines. One that holds only marks gives them to the end of the text above, and is gone."""
    if marks.OPEN not in text:
        return [row.rstrip() for row in text.split("\n")]
    rows: list[list[str]] = [[]]
    above = rows[0]
    for row in text.split("\n"):
        if marks.OPEN in row and not marks.without(row).strip():
            above.append(marks.only(row))
        else:
            rows.append([row.rstrip()])
            above = rows[-1] if row.strip() else above
    return ["".join(pieces) for pieces in rows]


class Spelling:
    """How a text writes its words where no line ends in them."""

    def __init__(self, text: str) -> None:
        text = text.lower()
        self.words = Counter(_WORD.findall(text))
        broken = _BROKEN_WORD.findall(text)
        solid = sum(first + second in self.words for first, second in broken)
        hyphened = sum(f"{first}-{second}" in self.words for first, second in broken)
        # A printer breaks any word. Editors and Project Gutenberg break only at a hyphen that is there already.
        self.breaks_any_word = hyphened < 3 * (solid + 1)

    def join(self, rows: list[str]) -> str:
        """The lines of a paragraph as one text, with the words that a line's end broke made whole."""
        pieces: list[str] = []
        for row, following in pairwise(rows):
            end = row.rfind(marks.OPEN) if row.endswith(marks.CLOSE) else len(row)
            pieces += _before(row[:end], marks.without(following).lstrip() or " ", self), row[end:]
        return "".join(pieces) + rows[-1]

    def has_hyphen(self, first: str, second: str) -> bool:
        solid, hyphened = self.words[first + second], self.words[f"{first}-{second}"]
        if solid or hyphened:
            return hyphened > solid
        both_are_words = self.words[first] > 1 and self.words[second] > 1 and min(len(first), len(second)) > 3
        return both_are_words or not self.breaks_any_word


def _opens_entry(line: str) -> bool:
    return bool(_DATED_ENTRY.match(line) or lines.BULLET.match(line))


def _runs_on(first: str, previous: str, row: str, width: int) -> bool:
    """Whether a row goes on with the paragraph that has this first and this last row so far."""
    if _DATED.match(first) and _DATED.match(row):
        return False
    line = row.lstrip()
    reach = len(previous) + 1 + len(line.partition(" ")[0])
    if line[0].islower() or previous.endswith((",", "\xad", "¬")):
        return True
    if _MARKUP.match(line) or previous.startswith(("=", "#")):
        return False
    if _opens_entry(line):  # Or wrapping has put a dash or a year of the sentence first.
        is_full = reach > max(0.95 * width, MIN_WIDTH)
        return is_full and not lines.ends_sentence(previous) and not _opens_entry(first.lstrip())
    if previous.endswith("-") and previous[-2:-1].isalpha():
        return True
    if lines.ends_sentence(previous):
        indented = len(row) - len(line) > len(previous) - len(previous.lstrip())
        return not indented and reach > 0.85 * width
    return reach > max(0.7 * width, MIN_WIDTH) or not lines.reads_as_heading(previous)


def _before(previous: str, line: str, spelling: Spelling) -> str:
    """The previous line as it should stand before this one: with a space, with its hyphen, or without."""
    if previous.endswith("¬"):  # As programs that read scans write a hyphen at a line's end.
        return previous[:-1] + "-" * line[0].isupper()
    if previous.endswith(("\xad", "—")) and not previous.endswith(" —"):
        return previous
    if not (previous.endswith("-") and previous[-2:-1].isalnum()):
        return previous + " "
    head, tail = _WORD.findall(previous[-_LONGEST_WORD:].lower()), _WORD.match(line.lower())
    if not head or not tail or previous[-2].isdigit() or (line[0].isupper() and not previous[-2].isupper()):
        return previous
    return previous if spelling.has_hyphen(head[-1], tail[0]) else previous[:-1]
