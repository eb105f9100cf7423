"""Printed indexes, lists of books, notes and readers' comments, under their headings."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from notables.pages import chapters, inline, marks
from notables.pages.apparatus import evidence, headings
from notables.pages.outline import Apparatus, Block

MIN_UNHEADED_ENTRIES = 12
MIN_ADVERTISED_BOOKS = 2
MAX_ADVERTISEMENT_SHARE = 0.06
MAX_NOTE_PARAGRAPHS = 12
_BELOW_ALL_HEADINGS = 7

_NOTE_NUMBER = re.compile(r"[\[({]?(\d{1,4}|[*†‡]{1,3}|(?<=[\[({])[A-Za-z])(?:[\])}][.:]? ?|\.? )(?=\S)")
_ADVERTISED = re.compile(r"\b(?:8vo|1[268]mo|4to|[Cc]loth)\b|\$\d+\.\d\d|\b\d+s\. \d+d\.")


def indexes(blocks: list[Block]) -> Iterator[tuple[int, Apparatus]]:
    """Runs of entries with page numbers, under "Index" or in the order of the alphabet, and advertisements after."""
    end = 0
    for start, block in enumerate(blocks):
        if start < end or not (headings.announced(block) == Apparatus.INDEX or _starts_unheaded_index(blocks, start)):
            continue
        end = _end_of_index(blocks, start)
        yield from ((at, Apparatus.INDEX) for at in range(start, end) if blocks[at].kind != "note")
        if end - start >= MIN_UNHEADED_ENTRIES:
            yield from _advertisements(blocks, end)


def _is_entry(block: Block) -> bool:
    return evidence.is_index_entry(block.whole_text) or evidence.ends_in_page_number(block.whole_text)


def _starts_unheaded_index(blocks: list[Block], start: int) -> bool:
    if not blocks[start].text.startswith("A") or not evidence.is_index_entry(blocks[start].text[:100]):
        return False
    run = [block.text for block in blocks[start : start + MIN_UNHEADED_ENTRIES] if evidence.is_index_entry(block.text)]
    names = [text.lower() for text in run if text[0].isupper()]
    return len(run) >= MIN_UNHEADED_ENTRIES - 2 and sum(a > b for a, b in pairwise(names)) <= 1


def _end_of_index(blocks: list[Block], start: int) -> int:
    """After the last entry. Letters, see-references and a note on abbreviations may stand among the entries."""
    end, sentences = start, 0
    for at in range(start + 1, len(blocks)):
        block = blocks[at]
        if block.kind == "note" or (block.kind == "heading" and chapters.is_named(block.text)):
            break
        if evidence.is_sentence(block.text) and not evidence.is_index_entry(block.text):
            sentences += 1
        elif _is_entry(block) or (at == end and " see " in block.text.lower()):
            end, sentences = at + 1, 0
        if sentences > 2 or at - end > 30:
            break
    entries = sum(map(_is_entry, blocks[start:end]))
    return end if 3 * entries > end - start else start


def _advertisements(blocks: list[Block], start: int) -> Iterator[tuple[int, Apparatus]]:
    """The short rest of a book after its index, if that gives the sizes and prices of other books."""
    if len(blocks) - start > 3000:
        return
    rest = [at for at in range(start, len(blocks)) if blocks[at].kind != "note"]
    priced = [at for at in rest if _ADVERTISED.search(blocks[at].whole_text)]
    is_short = sum(len(blocks[at].text) for at in rest) < MAX_ADVERTISEMENT_SHARE * sum(len(b.text) for b in blocks)
    if is_short and len(priced) >= MIN_ADVERTISED_BOOKS:
        yield from ((at, Apparatus.REFERENCES) for at in rest)


def _sections(blocks: list[Block]) -> Iterator[tuple[Apparatus, range]]:
    """Each section whose heading announces apparatus, with its subsections, as far as the next such heading."""
    kind, start, level = None, 0, 0
    for at, block in enumerate(blocks):
        announced = headings.announced(block)
        is_heading = block.kind == "heading"
        if kind and (announced or (is_heading and (block.level <= level or chapters.is_named(block.text)))):
            yield kind, range(start, at)
            kind = None
        if announced:
            is_subsection = is_heading and start < at and level < block.level and level < _BELOW_ALL_HEADINGS
            level = level if is_subsection and level else block.level if is_heading else _BELOW_ALL_HEADINGS
            kind, start = announced, at
        elif not kind:
            level = 0
    if kind:
        yield kind, range(start, len(blocks))


def with_notes(blocks: list[Block]) -> list[Block]:
    """The blocks, with the numbered paragraphs under "Footnotes" or "Notes" as notes, and those between two notes."""
    blocks = list(blocks)
    for kind, section in list(_sections(blocks)):
        if kind != Apparatus.FOOTNOTES:
            continue
        last = None
        for at in section:
            block = blocks[at]
            if block.kind == "prose" and (number := _NOTE_NUMBER.match(block.text)) and not _is_year(number[1], last):
                blocks[at] = block = marks.without_start(block, number.end())._replace(kind="note", key=number[1])
            if block.kind == "note":
                if last is not None and at - last <= MAX_NOTE_PARAGRAPHS:
                    blocks[last + 1 : at] = (b._replace(kind="note", text=b.whole_text) for b in blocks[last + 1 : at])
                last = at
            elif block.kind == "heading":
                last = None
    return blocks


def _is_year(number: str, last_note: int | None) -> bool:
    """In someone's own notes, a paragraph may open with a year. No list of footnotes starts that high."""
    return last_note is None and len(number) > 2 and number.isdecimal()


def references(blocks: list[Block]) -> Iterator[tuple[int, Apparatus]]:
    """Under "References" and its like, the blocks that are citations, or stand among citations and are no prose."""
    for kind, section in _sections(blocks):
        heading = blocks[section.start]
        if kind in (Apparatus.INDEX, Apparatus.CONTENTS):
            continue
        is_sure = not headings.is_also_a_subject(heading.whole_text) or _is_last(blocks, section.stop)
        inside = [at for at in section[1:] if blocks[at].kind != "note"]
        found = set(_listed(blocks, inside, kind, is_sure))
        # A heading goes with the last of what stands under it.
        is_empty = True
        for at in reversed([section.start, *inside]):
            if blocks[at].kind == "heading" or at == section.start:
                found.update([at] * is_empty)
                is_empty = True
            else:
                is_empty = is_empty and at in found
        yield from ((at, kind) for at in found)


def _is_last(blocks: list[Block], end: int) -> bool:
    return end == len(blocks) or headings.announced(blocks[end]) is not None


def _listed(blocks: list[Block], inside: list[int], kind: Apparatus, is_sure: bool) -> Iterator[int]:
    if kind in (Apparatus.COMMENTS, Apparatus.NOTICES):
        # These are prose themselves, so they reach only as far as the next heading, and only if they are brief.
        own = next((list(run) for _, run in groupby(inside, lambda at: blocks[at].kind == "heading")), [])
        size = sum(len(blocks[at].text) for at in own)
        if own and blocks[own[0]].kind != "heading" and _is_brief(size, blocks, own[-1], kind):
            yield from own
        return
    in_list = is_sure
    for at in inside:
        block = blocks[at]
        text = inline.plain(block.whole_text)
        if block.kind == "heading":
            continue
        if evidence.is_citation(text):
            in_list = True
            yield at
        elif evidence.is_sentence(text) and (block.kind != "item" or kind == Apparatus.FOOTNOTES or not in_list):
            in_list = False
        elif in_list:
            yield at


def _is_brief(size: int, blocks: list[Block], last: int, kind: Apparatus) -> bool:
    """Whether a section can be a notice or comments, and not the work itself under a heading that was missed."""
    if kind == Apparatus.COMMENTS:
        return len(blocks) - last < 50 and size < sum(len(block.text) for block in blocks) / 2
    return size < 1500 or (size < 10_000 and len(blocks) - last < 5 and 20 * size < sum(len(b.text) for b in blocks))
