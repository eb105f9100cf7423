"""What stands at the back of a printed book: its index, and the publisher's list of other books."""

import re
from collections.abc import Iterator
from itertools import pairwise

from notables.pages import chapters
from notables.pages.apparatus import evidence, headings
from notables.pages.outline import Apparatus, Block

MIN_ENTRIES = 12
MAX_BLOCKS_BETWEEN_ENTRIES = 30
MIN_ADVERTISED_BOOKS = 3
BLOCKS_PER_ADVERTISED_BOOK = 8
MAX_ADVERTISEMENT_SHARE = 0.06
MAX_BLURB_LENGTH = 1200

_PAGE_AFTER_COMMA = re.compile(r""",["”]? \d{1,3}(?:;|\.?$)""")
_ADVERTISED = re.compile(
    r"\b(?:8vo|1[268]mo|4to|Cloth)\b|(?:^|[A-Z)]\. )By [A-Z]|^[A-Z][^a-z]{3,60}\. [A-Z][^,;]{3,45}$"
)
"""A book's size or binding, "By" and its author, or a title in capitals with a name: "ROME. Arthur Gilman."."""


def index(blocks: list[Block]) -> Iterator[tuple[int, Apparatus]]:
    """Entries under "Index" that have page numbers or are in the order of the alphabet, and others that are both."""
    end = 0
    for start, block in enumerate(blocks):
        if start >= end and (headings.announced(block) == Apparatus.INDEX or _starts_unheaded(blocks, start)):
            run = _before_prose(blocks, start)
            end = max(_after_page_numbers(blocks, run), _after_alphabet(blocks, run))
            yield from ((at, Apparatus.INDEX) for at in range(start, end))


def _starts_unheaded(blocks: list[Block], start: int) -> bool:
    if not blocks[start].text.startswith("A") or not evidence.is_index_entry(blocks[start].text[:100]):
        return False
    run = [block.text for block in blocks[start : start + MIN_ENTRIES] if evidence.is_index_entry(block.text)]
    names = [text.lower() for text in run if text[0].isupper()]
    return len(run) >= MIN_ENTRIES - 2 and sum(a > b for a, b in pairwise(names)) <= 1


def _is_prose(text: str) -> bool:
    has_subentries = 10 * text.count(";") > text.count(" ") or _PAGE_AFTER_COMMA.search(text)
    return not has_subentries and evidence.is_sentence(text) and not evidence.is_index_entry(text)


def _before_prose(blocks: list[Block], start: int) -> range:
    """The blocks under a heading, as far as a chapter, a footnote or three paragraphs of prose in a row."""
    sentences = 0
    for at in range(start + 1, len(blocks)):
        block = blocks[at]
        if block.kind == "note" or (block.kind == "heading" and chapters.is_named(block.text)):
            return range(start + 1, at - sentences)
        if at - start > MIN_ENTRIES and headings.announced(block) and (block.text.isupper() or block.level < 3):
            return range(start + 1, at - sentences)
        sentences = sentences + 1 if _is_prose(block.text) else 0
        if sentences == 3:
            return range(start + 1, at - 2)
    return range(start + 1, len(blocks) - sentences)


def _after_page_numbers(blocks: list[Block], run: range) -> int:
    """Where the entries with page numbers end; 0 if they are too few. Letters and see-references stand among them."""
    end, entries = run.start, 0
    for at in run:
        text = blocks[at].whole_text
        is_entry = evidence.is_index_entry(text) or (evidence.ends_in_page_number(text) and not _is_prose(text))
        if is_entry or (at == end and " see " in text.lower() and not _is_prose(text)):
            end, entries = at + 1, entries + 1
        elif at - end > MAX_BLOCKS_BETWEEN_ENTRIES or (at - run.start > MIN_ENTRIES and _is_long_prose(text)):
            break
    return end if 3 * entries > end - run.start else 0


def _is_long_prose(text: str) -> bool:
    return text.count(" ") > 2 * evidence.LONG_PROSE_WORDS and _is_prose(text)


def _after_alphabet(blocks: list[Block], run: range) -> int:
    """Where entries in the order of the alphabet end; 0 if there are none. Transcribers often drop the page numbers."""
    initials = [(at, text[0]) for at in run if "A" <= (text := blocks[at].whole_text or " ")[0] <= "Z"]
    rising = sum(before <= after for (_, before), (_, after) in pairwise(initials))
    if len(initials) < MIN_ENTRIES or rising < 0.75 * len(initials):
        return 0
    last_letter = sorted(letter for _, letter in initials)[len(initials) * 19 // 20]
    ends = (at for (_, before), (at, letter) in pairwise(initials) if max(last_letter, before) <= letter)
    return max(ends, default=-1) + 1


def advertisements(blocks: list[Block]) -> Iterator[tuple[int, Apparatus]]:
    """The short end of a book, from where it is thick with the authors and sizes of other books."""
    titles = (block.text for block in blocks if block.kind == "heading")
    if not any(chapters.is_chapter(title) or chapters.is_numbered(title) for title in titles):
        return
    room = MAX_ADVERTISEMENT_SHARE * sum(len(block.text) for block in blocks)
    start, seen, advertised = len(blocks), 0, 0
    for at in reversed(range(len(blocks))):
        text = blocks[at].whole_text
        if blocks[at].kind == "note":
            continue
        room, seen = room - len(text), seen + 1
        if room < 0:
            break
        if _ADVERTISED.search(text) and (evidence.is_citation(text) or not evidence.is_sentence(text)):
            advertised += 1
            if advertised >= MIN_ADVERTISED_BOOKS and seen <= BLOCKS_PER_ADVERTISED_BOOK * advertised:
                start = at
        elif len(text) > MAX_BLURB_LENGTH and evidence.is_own_prose(text):
            break
    while 0 < start < len(blocks) and (blocks[start - 1].kind == "heading" or blocks[start - 1].text.isupper()):
        start -= 1
    yield from ((at, Apparatus.REFERENCES) for at in range(start, len(blocks)) if blocks[at].kind != "note")
