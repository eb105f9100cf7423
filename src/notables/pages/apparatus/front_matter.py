"""A book's title page, and its lists of contents and illustrations."""

import re
from collections.abc import Iterator

from notables.pages import chapters, inline, lines
from notables.pages.apparatus import evidence, headings
from notables.pages.outline import Apparatus, Block

MIN_PROSE_WORDS = 12
MAX_SUMMARY_LENGTH = 1200
MAX_BLOCKS_UNDER_CHAPTER = 6
"""Between a chapter's heading and its first long sentence: a title, years, a motto."""

_DATED_NOTE = re.compile(r"(?:c\. ?)?\d{1,4}\W+\w")


def title_page(blocks: list[Block]) -> Iterator[tuple[int, Apparatus]]:
    """In a book, the lines that are no sentences, above its first chapter, contents or long paragraph."""
    if not any(block.kind == "heading" and _shows_a_book(block.text) for block in blocks):
        return
    found: list[int] = []
    for at, block in enumerate(blocks):
        text = inline.plain(block.text)
        if chapters.is_chapter(text) or headings.announced(block) == Apparatus.CONTENTS:
            break
        if text.count(" ") >= evidence.LONG_PROSE_WORDS and evidence.is_sentence(text) and not lines.is_imprint(text):
            if at and blocks[at - 1].kind == "heading":
                found.pop()
            break
        is_label = text.isupper() or lines.reads_as_heading(text.rstrip(".,")) or not lines.has_verb(text.split())
        if block.kind == "heading" or (block.kind == "prose" and is_label and not _DATED_NOTE.match(text)):
            found.append(at)
    yield from ((at, Apparatus.FRONT_MATTER) for at in found)


def _shows_a_book(heading: str) -> bool:
    return chapters.is_chapter(heading) or (heading.isupper() and headings.key(heading) in ("preface", "contents"))


def contents(blocks: list[Block]) -> Iterator[tuple[int, Apparatus]]:
    """From "Contents" or "Illustrations" to the heading of the first running prose."""
    end = 0
    for start, block in enumerate(blocks):
        if start >= end and headings.announced(block) == Apparatus.CONTENTS:
            end = _end_of_list(blocks, start)
            listed = (at for at in range(start, end) if blocks[at].kind != "note")
            yield from ((at, Apparatus.CONTENTS) for at in listed)


def _end_of_list(blocks: list[Block], start: int) -> int:
    level = blocks[start].level if blocks[start].kind == "heading" else 6
    for at in range(start + 1, len(blocks)):
        block = blocks[at]
        if block.kind == "heading" and block.level <= level and not _may_be_an_entry(block.text):
            return _opening(blocks, start, at)
        if block.kind in ("prose", "item") and _is_running_prose(block.text) and not _is_summary(blocks, at):
            return _opening(blocks, start, at)
    # Without prose to end the list, only page numbers show what belongs to it.
    ends = (at for at in range(start + 1, len(blocks)) if not evidence.ends_in_page_number(blocks[at].whole_text))
    return next(ends, len(blocks))


def _may_be_an_entry(heading: str) -> bool:
    return chapters.is_chapter(heading) or chapters.is_numbered(heading) or headings.suspected(heading) is not None


def _opening(blocks: list[Block], start: int, prose: int) -> int:
    """Where the section starts whose first paragraph is at ``prose``."""
    near = range(max(start + 1, prose - MAX_BLOCKS_UNDER_CHAPTER), prose + 1)
    titles = [at for at in near if blocks[at].kind == "heading" and not headings.suspected(blocks[at].text)]
    opening = max((at for at in titles if chapters.is_first(blocks[at].text)), default=max(titles, default=prose))
    while opening > start + 1 and blocks[opening].kind != "heading" and _is_short_sentence(blocks[opening - 1]):
        opening -= 1
    return opening


def _is_short_sentence(block: Block) -> bool:
    return evidence.is_sentence(block.text) and not evidence.ends_in_page_number(block.text)


def _is_running_prose(text: str) -> bool:
    """Unlike an entry of the contents, which lists a chapter's subjects between dashes, or ends in a page number."""
    dashes = text.count("--") + text.count("—")
    words = text.count(" ") + 1
    if evidence.ends_in_page_number(text) and not lines.ends_sentence(text):
        return False
    is_whole = lines.ends_sentence(text) or len(text) > MAX_SUMMARY_LENGTH
    return words >= MIN_PROSE_WORDS * max(dashes, 1) and is_whole and evidence.is_sentence(text)


def _is_summary(blocks: list[Block], at: int) -> bool:
    """Whether a paragraph is a chapter's summary or a picture's description, between other entries."""
    if len(blocks[at].text) > MAX_SUMMARY_LENGTH:
        return False
    following = blocks[at + 1 : at + 4]
    if sum(evidence.ends_in_page_number(b.whole_text) and not lines.ends_sentence(b.text) for b in following) > 1:
        return True
    # An entry's chapter comes again in the body.
    above = next((b.text for b in reversed(blocks[max(at - 3, 0) : at]) if chapters.is_named(b.text)), None)
    if above is None or not any(chapters.is_named(block.text) for block in following):
        return False
    number = _number(above)
    return any(b.kind == "heading" and _number(b.text) == number for b in blocks[at + 1 : at + 5000])


def _number(heading: str) -> list[str]:
    return [word.rstrip(".:") for word in heading.lower().split()[:2]]
