"""Joining hard-wrapped lines into paragraphs."""

import re
from collections import Counter

from notables.pages import lines

MIN_WIDTH = 40
MAX_WIDTH = 135

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_PAGE_NUMBER = re.compile(r"\n\s{0,9}\[(?:Pg|Page) \w{1,5}\]\s{0,9}\n")
_OWN_LINE = re.compile(r"(?:c\. ?)?\d{1,4}s?(?: (?:BCE?|AD|CE))?(?: ?[–—:-] |\t|  )|[=#]|[-_]{3}")
_DATED = re.compile(r"\s*(?:c\. ?|[A-Z][a-z]{2,8} )?\d")
_LONGEST_WORD = 60


def unwrap(text: str) -> list[str]:
    """The text's paragraphs. "Napo-" and "leon" join as "Napoleon", but "Franco-" and "Prussian" keep their hyphen."""
    rows = [row.rstrip() for row in _PAGE_NUMBER.sub("\n", text).split("\n")]
    widths = sorted(len(row) for row in rows if row)
    width = widths[len(widths) * 9 // 10] if widths else 0
    if width > MAX_WIDTH:
        return [row for row in rows if row]
    words = Counter(_WORD.findall(text.lower())) if any(row.endswith("-") for row in rows) else Counter()
    paragraphs: list[list[str]] = []
    for previous, row in zip(["", *rows], rows, strict=False):
        if row and previous and not _both_dated(paragraphs[-1][0], row) and _runs_on(previous, row, width):
            paragraphs[-1][-1] = _before(paragraphs[-1][-1], row.lstrip(), words)
            paragraphs[-1].append(row.lstrip())
        elif row:
            paragraphs.append([row])
    return ["".join(pieces) for pieces in paragraphs]


def _both_dated(first: str, row: str) -> bool:
    return bool(_DATED.match(first) and _DATED.match(row))


def _runs_on(previous: str, row: str, width: int) -> bool:
    line = row.lstrip()
    if line[0].islower() or previous.endswith((",", "\xad")):
        return True
    if _OWN_LINE.match(line) or lines.BULLET.match(line) or previous.startswith(("=", "#")):
        return False
    if previous.endswith("-") and previous[-2:-1].isalpha():
        return True
    reach = len(previous) + 1 + len(line.partition(" ")[0])
    if lines.ends_sentence(previous):
        indented = len(row) - len(line) > len(previous) - len(previous.lstrip())
        return not indented and reach > 0.85 * width
    return reach > max(0.7 * width, MIN_WIDTH) or not lines.reads_as_heading(previous)


def _before(previous: str, line: str, words: Counter[str]) -> str:
    """The previous line as it should stand before this one: with a space, with its hyphen, or without."""
    if previous.endswith(("\xad", "—")):
        return previous
    if not (previous.endswith("-") and previous[-2:-1].isalnum()):
        return previous + " "
    head, tail = _WORD.findall(previous[-_LONGEST_WORD:].lower()), _WORD.match(line.lower())
    if not head or not tail or previous[-2].isdigit() or (line[0].isupper() and not previous[-2].isupper()):
        return previous
    first, second = head[-1], tail[0]
    solid, hyphened = words[first + second], words[f"{first}-{second}"]
    both_are_words = words[first] > 1 and words[second] > 1 and min(len(first), len(second)) > 3
    return previous if hyphened > solid or (not solid and both_are_words) else previous[:-1]
