"""Plain text: a paragraph a line, or a book with hard-wrapped lines."""

import re
from collections.abc import Iterator

from notables.pages import copied, lines
from notables.pages.outline import Block, Outline, ends_article, is_back_matter
from notables.pages.wrapping import unwrap

LONG_LINE = 300

_GUTENBERG_START = re.compile(r"^\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG.*", re.MULTILINE)
_GUTENBERG_END = re.compile(
    r"^(?:\*\*\* ?END OF TH(?:E|IS) PROJECT GUTENBERG|End of (?:the )?Project Gutenberg)", re.MULTILINE
)
_ASIDE = re.compile(r"\[(?:Illustration|Footnote|Sidenote)\b(?:[^\[\]]|\[[^\[\]]*\])*+\]")
_ITALICS = re.compile(r"(?<!\w)_([^_]{1,200})_(?!\w)")
_CHAPTER = re.compile(
    r"(?:CHAPTER|Chapter|BOOK|Book|PART|Part|LECTURE|Lecture) (?:\d+|[A-Z][A-Za-z-]*)(?:$|[.:]| [–—A-Z-])"
    r"|[IVXLC]+\.?$"
)
_MARKED_HEADING = re.compile(r"(={2,6}|#{1,6}(?= ))([^=#].*)")
_RULE = re.compile(r"[-=_*~ ]{3,}")


def read(text: str, title: str, guess_headings: bool = True) -> Outline:
    """Without ``guess_headings``, a short line is an entry of a list and no heading."""
    if copied.is_copied(text):
        return copied.read(text, title)
    if start := _GUTENBERG_START.search(text):
        text = _GUTENBERG_END.split(text[start.end() :], maxsplit=1)[0]
    if "[" in text:
        text = _ASIDE.sub("", text)
    if "_" in text:
        text = _ITALICS.sub(r"\1", text)
    return Outline(title, list(_blocks([row for row in unwrap(text) if not _RULE.fullmatch(row)], guess_headings)))


def _blocks(rows: list[str], guess_headings: bool) -> Iterator[Block]:
    texts = [lines.clean(row) for row in rows]
    # Among long paragraphs, a few words with a full stop are a heading; among short lines they are a sentence.
    stops_allowed = 4 * sum(len(line) > LONG_LINE for line in texts) > len(texts)
    padded = [*texts, "", ""]
    under_chapter = closed = False
    for row, line, following, next_but_one in zip(rows, texts, padded[1:], padded[2:], strict=False):
        is_chapter = len(line) <= lines.MAX_HEADING_LENGTH and _CHAPTER.match(line) is not None
        over_prose = any(lines.ends_sentence(text) or len(text) > LONG_LINE for text in (following, next_but_one))
        if marked := _MARKED_HEADING.match(line):
            yield Block("heading", marked[2].strip(" =#"), len(marked[1]))
        elif (
            is_chapter
            or (guess_headings and over_prose and _is_heading(line, stops_allowed or under_chapter))
            or _closes(line)
        ):
            # What looks like a heading after "References" is a part of them, until the next chapter.
            yield Block("heading", line.rstrip(".:"), 3 if (under_chapter or closed) and not is_chapter else 2)
            closed = not is_chapter and (closed or ends_article(line))
        elif bullet := lines.BULLET.match(line):
            yield Block("item", line[bullet.end() :], 1 + len(row.expandtabs()) - len(row.expandtabs().lstrip()))
        else:
            yield Block("prose", line)
        under_chapter = is_chapter and len(line.split()) <= 2 and (following.isupper() or following.istitle())


def _is_heading(line: str, stop_allowed: bool) -> bool:
    if line.isupper() and len(line) <= lines.MAX_HEADING_LENGTH and line[0].isalpha():
        return True
    label = line.removesuffix(".") if stop_allowed else line
    return not lines.ends_sentence(label) and not lines.BULLET.match(line) and lines.reads_as_heading(label)


def _closes(line: str) -> bool:
    return len(line) <= lines.MAX_HEADING_LENGTH and is_back_matter(line, last=True)
