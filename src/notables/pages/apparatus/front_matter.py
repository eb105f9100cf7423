"""A book's title page, and its lists of contents and illustrations."""

import re
from collections.abc import Iterator

from notables.pages import chapters, inline, lines
from notables.pages.apparatus import evidence, headings
from notables.pages.outline import Apparatus, Block

MIN_PROSE_WORDS = 12
MAX_TITLE_PAGE_BLOCKS = 150
MAX_BLURB_LENGTH = 2000
MAX_SUMMARY_LENGTH = 1200
MAX_BLOCKS_UNDER_CHAPTER = 6
"""Between a chapter's heading and its first long sentence: a title, years, a motto."""

_BLOCKS_BETWEEN_LEADERS = 6
_REGISTERED = re.compile(r"Entered,? according to Act|All rights reserved|(?:First )?(?:[Pp]rinted|[Pp]ublished) ")
_LEADERS = re.compile(r"\. ?\. ?\. ?\. ?\. ?\d{1,3}\b")
_DATED_NOTE = re.compile(r"(?:c\. ?)?\d{1,4}\W+\w")


def title_page(blocks: list[Block]) -> Iterator[tuple[int, Apparatus]]:
    """In a book, the lines that are no sentences, above its preface, contents or first chapter."""
    if not any(block.kind == "heading" and _shows_a_book(block.text) for block in blocks):
        return
    top = blocks[:MAX_TITLE_PAGE_BLOCKS]
    end = next((at for at, block in enumerate(top) if _follows_title_page(block)), None)
    prose = [at for at, block in enumerate(top[:end]) if evidence.is_long_prose(block.text)]
    # A blurb or a motto may stand among the title pages. More prose than that is the work itself.
    if end is None or sum(len(top[at].text) for at in prose) > MAX_BLURB_LENGTH:
        end = prose[0] - (prose[0] > 0 and top[prose[0] - 1].kind == "heading") if prose else 0
    yield from ((at, Apparatus.FRONT_MATTER) for at in range(end) if _is_label(top[at]))


def _follows_title_page(block: Block) -> bool:
    text = block.whole_text
    is_division = chapters.is_division(text) and len(text) < lines.MAX_HEADING_LENGTH
    return is_division or chapters.is_chapter(text) or headings.announced(block) == Apparatus.CONTENTS


def _is_label(block: Block) -> bool:
    text = inline.plain(block.text)
    if block.kind != "prose" or _DATED_NOTE.match(text) or evidence.is_long_prose(text):
        return block.kind == "heading"
    return text.isupper() or not lines.has_verb(text.split()) or _REGISTERED.match(text) is not None


def _shows_a_book(heading: str) -> bool:
    return chapters.is_named(heading) or (heading.isupper() and headings.key(heading) in ("preface", "contents"))


def contents(blocks: list[Block]) -> Iterator[tuple[int, Apparatus]]:
    """From "Contents" or "Illustrations" to the heading of the first running prose."""
    end, has_prose_below = 0, True
    for start, block in enumerate(blocks):
        if start >= end and headings.announced(block) == Apparatus.CONTENTS:
            found = _end_of_list(blocks, start) if has_prose_below else None
            has_prose_below, end = found is not None, found or _after_page_numbers(blocks, start)
            listed = (at for at in range(start, end) if blocks[at].kind != "note")
            yield from ((at, Apparatus.CONTENTS) for at in listed)


def _end_of_list(blocks: list[Block], start: int) -> int | None:
    level = blocks[start].level if blocks[start].kind == "heading" else 6
    for at in range(start + 1, len(blocks)):
        block = blocks[at]
        above, below = blocks[max(start, at - _BLOCKS_BETWEEN_LEADERS) : at], blocks[at : at + _BLOCKS_BETWEEN_LEADERS]
        if _has_leaders(above) and _has_leaders(below):  # The title or summary of a part, among the entries.
            continue
        if block.kind == "heading" and block.level <= level and not _may_be_an_entry(block.text):
            return _opening(blocks, start, at)
        if block.kind in ("prose", "item") and _is_running_prose(block.text) and not _is_summary(blocks, at):
            return _opening(blocks, start, at)
    return None


def _after_page_numbers(blocks: list[Block], start: int) -> int:
    """Without prose to end a list of contents, only page numbers show what belongs to it."""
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
    if _ends_like_an_entry(text):
        return False
    is_whole = lines.ends_sentence(text) or len(text) > MAX_SUMMARY_LENGTH
    return words >= MIN_PROSE_WORDS * max(dashes, 1) and is_whole and evidence.is_sentence(text)


def _ends_like_an_entry(text: str) -> bool:
    return (evidence.ends_in_page_number(text) and not lines.ends_sentence(text)) or bool(_LEADERS.search(text))


def _has_leaders(blocks: list[Block]) -> bool:
    """Leaders are the dots that lead from an entry to its page number."""
    return any(_LEADERS.search(block.text) for block in blocks)


def _is_summary(blocks: list[Block], at: int) -> bool:
    """Whether a paragraph is a chapter's summary or a picture's description, between other entries."""
    if len(blocks[at].text) > MAX_SUMMARY_LENGTH:
        return False
    following = blocks[at + 1 : at + 4]
    if sum(_ends_like_an_entry(block.whole_text) for block in following) > 1 or _has_leaders(following):
        return True
    # An entry's chapter comes again in the body.
    above = next((b.text for b in reversed(blocks[max(at - 3, 0) : at]) if chapters.is_named(b.text)), None)
    if above is None or not any(chapters.is_named(block.text) for block in following):
        return False
    number = chapters.number(above)
    return any(b.kind == "heading" and chapters.number(b.text) == number for b in blocks[at + 1 : at + 5000])
