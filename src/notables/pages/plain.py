"""Plain text: a paragraph a line, or a book with hard-wrapped lines."""

import re
from collections.abc import Iterable, Iterator

from notables.pages import books, copied, lines
from notables.pages.outline import Block, Outline, ends_article, is_back_matter
from notables.pages.wrapping import unwrap

LONG_LINE = 300

_MARKED_HEADING = re.compile(r"(={2,6}|#{1,6}(?= ))([^=#].*)")
_RULE = re.compile(r"[-=_*~ ]{3,}")


def read(text: str, title: str, guess_headings: bool = True) -> Outline:
    """Without ``guess_headings``, a short line is an entry of a list and no heading."""
    text = text.replace("\xa0", " ")
    if copied.is_copied(text):
        return copied.read(text, title)
    text, printed_title = books.own_text(text)
    rows = books.own_paragraphs([row for row in unwrap(text) if not _RULE.fullmatch(row)])
    return Outline(printed_title or title, _with_titled_chapters(_blocks(rows, guess_headings)))


def _blocks(rows: list[str], guess_headings: bool) -> Iterator[Block]:
    texts = [lines.clean(row) for row in rows]
    # Among long paragraphs, a few words with a full stop are a heading; among short lines they are a sentence.
    stops_allowed = 4 * sum(len(line) > LONG_LINE for line in texts) > len(texts)
    padded = [*texts, "", ""]
    under_chapter = in_chapter = closed = False
    for row, line, following, next_but_one in zip(rows, texts, padded[1:], padded[2:], strict=False):
        is_chapter = books.is_chapter(line)
        over_prose = any(lines.ends_sentence(text) or len(text) > LONG_LINE for text in (following, next_but_one))
        if marked := _MARKED_HEADING.match(line):
            yield Block("heading", marked[2].strip(" =#"), len(marked[1]))
        elif is_chapter:
            yield Block("heading", line.rstrip(".:"), 2)
            in_chapter, closed = True, False
        elif _closes(line):
            is_of_a_section = in_chapter and line.lower().startswith("footnote")
            yield Block("heading", line.rstrip(".:"), 3 if closed or is_of_a_section else 2)
            closed = closed or ends_article(line)
        elif guess_headings and over_prose and _is_heading(line, stops_allowed or under_chapter):
            # Under "References" or a chapter's "Notes", what looks like a heading is a part of them.
            yield Block("heading", line.rstrip(".:"), 3 if in_chapter or closed else 2)
        elif bullet := lines.BULLET.match(line):
            yield Block("item", line[bullet.end() :], 1 + len(row.expandtabs()) - len(row.expandtabs().lstrip()))
        else:
            yield Block("prose", line)
        under_chapter = _is_untitled_chapter(line) and (following.isupper() or following.istitle())


def _with_titled_chapters(blocks: Iterable[Block]) -> list[Block]:
    """A chapter's number and the title under it are one heading."""
    joined: list[Block] = []
    for block in blocks:
        above = joined[-1] if joined else block
        if block.kind == above.kind == "heading" and block.level > above.level and _is_untitled_chapter(above.text):
            joined[-1] = above._replace(text=f"{above.text}. {block.text}")
        else:
            joined.append(block)
    return joined


def _is_untitled_chapter(line: str) -> bool:
    return books.is_chapter(line) and len(line.split()) <= 2


def _is_heading(line: str, stop_allowed: bool) -> bool:
    if line.isupper() and len(line) <= lines.MAX_HEADING_LENGTH and line[0].isalpha():
        return True
    label = line.removesuffix(".") if stop_allowed else line
    return not lines.ends_sentence(label) and not lines.BULLET.match(line) and lines.reads_as_heading(label)


def _closes(line: str) -> bool:
    return len(line) <= lines.MAX_HEADING_LENGTH and is_back_matter(line, last=True)
