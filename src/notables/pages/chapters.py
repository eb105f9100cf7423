"""The headings of a book's chapters."""

import re

from notables.pages import lines, marks
from notables.pages.outline import Block
from notables.pages.words import WORDS

MAX_TITLE_LENGTH = 200

_NUMBER = rf"(?:the )?(?:{'|'.join(sorted(WORDS['number_stems']))})[a-z]{{0,6}}(?:-[a-z]{{3,7}})?"
_NAMED = (
    rf"(?:CHAPTER|Chapter|CHAP\.|BOOK|Book|PART|Part|LECTURE|Lecture|LESSON) (?:\d+|[IVXLC]+A?|(?i:{_NUMBER}))"
    r"""(?=$|[.:—-]| [–—A-Z"“'‘-])"""
)
_NAMED_CHAPTER = re.compile(_NAMED)
_NUMERAL = re.compile(r"[IVXLC]+\.?")
_UNTITLED = re.compile(rf"(?:{_NAMED}|[IVXLC]+|\d{{1,2}})[.:]?")
_NUMBERED_TITLE = re.compile(r"(?:[IVXLC]+|\d{1,2})\. +\S")
_DIVISION = re.compile(r"(?i:preface|foreword|prologue|epilogue|afterword|appendix|chronolog)|INTRODUCTION\.?$")
_FIRST = re.compile(r"(?:\S+ )?(?:1|I|one|(?:the )?first)\b", re.IGNORECASE)


def is_chapter(line: str) -> bool:
    """Whether a line is a heading such as "CHAPTER IV.", "Book 2: The Normans" or "IV"."""
    return is_named(line) or _NUMERAL.fullmatch(line) is not None


def is_named(line: str) -> bool:
    """Whether a line is a heading that says "Chapter", "Book", "Part" or "Lecture"."""
    if not _NAMED_CHAPTER.match(line):
        return False
    return len(line) <= lines.MAX_HEADING_LENGTH or (len(line) <= 2 * MAX_TITLE_LENGTH and line[10:].isupper())


def is_numbered(line: str) -> bool:
    """Whether a heading is like "IV. A YOUNG PRETENDER" or "4. The Laws of Motion"."""
    return _NUMBERED_TITLE.match(line) is not None


def is_part(line: str) -> bool:
    """Whether a named heading is one that groups chapters, as "BOOK II" and "Part 3" do."""
    return line[:4].lower() in ("book", "part")


def is_division(line: str) -> bool:
    """Whether a heading is one that stands beside a book's chapters, such as "Preface" or "APPENDIX II"."""
    return _DIVISION.match(line) is not None


def number(heading: str) -> list[str]:
    """What two headings of one chapter share: ["chapter", "iv"]."""
    return [word.rstrip(".:") for word in heading.lower().split(maxsplit=2)[:2]]


def is_first(line: str) -> bool:
    return (is_chapter(line) or is_numbered(line)) and _FIRST.match(line) is not None


def is_untitled(line: str) -> bool:
    return _UNTITLED.fullmatch(line) is not None


def with_titles(blocks: list[Block]) -> list[Block]:
    """A chapter's number and the title under it are one heading."""
    joined: list[Block] = []
    for block in blocks:
        above = joined[-1] if joined else None
        if above and above.kind == "heading" and is_untitled(above.text) and _is_title(block):
            number = above._replace(text=above.text.rstrip(".:"))
            joined[-1] = marks.joined(number, ". ", block._replace(text=_without_stop(block.text)))
        else:
            joined.append(block)
    return joined


def _is_title(block: Block) -> bool:
    if block.kind == "heading":
        return not is_chapter(block.text)
    is_in_small_capitals = block.text.islower() and lines.reads_as_heading(block.text.capitalize().rstrip("."))
    return (
        block.kind == "prose" and len(block.text) <= MAX_TITLE_LENGTH and (block.text.isupper() or is_in_small_capitals)
    )


def _without_stop(title: str) -> str:
    title = title.upper() if title.islower() else title
    return title if title[-3:-2] == "." else title.rstrip(".")
