"""Lists of books, notes, notices and readers' comments, under their headings."""

import re
from collections.abc import Iterator
from itertools import takewhile

from notables.pages import chapters, inline, marks
from notables.pages.apparatus import evidence, headings
from notables.pages.outline import Apparatus, Block

MAX_NOTE_PARAGRAPHS = 12
MIN_UNCALLED_NOTES = 10
_BELOW_ALL_HEADINGS = 7

_NOTE_NUMBER = re.compile(
    r"(?:[\[({]?(\d{1,4}|[*†‡]{1,3}|(?<=[\[({])[A-Za-z])(?:[\])}][.:]? ?|\.? )|pp?\. \d[\d–/-]{0,8}: )(?=\S)"
)


def _sections(blocks: list[Block]) -> Iterator[tuple[Apparatus, range]]:
    """Each section whose heading announces apparatus, with its subsections, as far as the next such heading."""
    kind, start, level = None, 0, 0
    for at, block in enumerate(blocks):
        announced = headings.announced(block)
        own_level = block.level if block.kind == "heading" else _BELOW_ALL_HEADINGS
        if kind and (announced or _ends_section(blocks, at, level)):
            yield kind, range(start, at)
            kind, own_level = None, min(level, own_level)
        if announced:
            kind, start, level = announced, at, own_level
    if kind:
        yield kind, range(start, len(blocks))


def _ends_section(blocks: list[Block], at: int, level: int) -> bool:
    """Notes and lists of books at a book's end are often divided by the headings of its chapters."""
    heading = blocks[at]
    if heading.kind != "heading" or not chapters.is_named(heading.text):
        return heading.kind == "heading" and heading.level <= level
    first = next((block for block in blocks[at + 1 : at + 3] if block.kind != "heading"), None)
    if first is None or first.text.isupper():
        return True
    opens_like_a_note = _NOTE_NUMBER.match(first.text) and not _is_year(first.text)
    follows_notes = any(b.kind == "note" or _NOTE_NUMBER.match(b.text) for b in blocks[max(at - 3, 0) : at])
    is_first = headings.announced(blocks[at - 1]) is not None
    return not (
        first.kind == "note" or (opens_like_a_note and (is_first or follows_notes) and _came_before(blocks, at))
    )


def _came_before(blocks: list[Block], at: int) -> bool:
    number = chapters.number(blocks[at].text)
    return any(b.kind == "heading" and chapters.number(b.text) == number for b in blocks[max(at - 20_000, 0) : at])


def with_notes(blocks: list[Block]) -> list[Block]:
    """The blocks, with the numbered paragraphs under "Footnotes" or "Notes" as notes, and those between two notes.

    A few numbered paragraphs under "Notes" that the text does not call may be someone's own notes, and stay prose.
    """
    sections = [section for kind, section in _sections(blocks) if kind == Apparatus.FOOTNOTES]
    called = {label.removeprefix(marks.CALL) for block in blocks if sections for _, label in block.pages}
    blocks = list(blocks)
    for section in sections:
        numbers = {
            at: found for at in section if blocks[at].kind == "prose" and (found := _NOTE_NUMBER.match(blocks[at].text))
        }
        are_notes = len(numbers) >= MIN_UNCALLED_NOTES or headings.key(blocks[section.start].whole_text) != "notes"
        last = None
        for at in section:
            block, number = blocks[at], numbers.get(at)
            if number and (are_notes or number[1] in called) and (last is not None or not _is_year(block.text)):
                blocks[at] = block = marks.without_start(block, number.end())._replace(kind="note", key=number[1] or "")
            if block.kind == "note":
                if last is not None and at - last <= MAX_NOTE_PARAGRAPHS:
                    blocks[last + 1 : at] = (b._replace(kind="note", text=b.whole_text) for b in blocks[last + 1 : at])
                last = at
            elif block.kind == "heading":
                last = None
    return blocks


def _is_year(text: str) -> bool:
    """In someone's own notes, a paragraph may open with a year. No list of footnotes starts that high."""
    return text[:3].isdecimal()


def references(blocks: list[Block]) -> Iterator[tuple[int, Apparatus]]:
    """Under "References" and its like, the blocks that are citations, or stand among citations and are no prose."""
    for kind, section in _sections(blocks):
        heading = blocks[section.start]
        if kind in (Apparatus.INDEX, Apparatus.CONTENTS):
            continue
        is_sure = not headings.is_also_a_subject(heading.whole_text) or _is_last(blocks, section.stop)
        is_sure = is_sure and headings.key(heading.whole_text) != "notes"  # They may be the writer's own.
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
        own = list(takewhile(lambda at: blocks[at].kind != "heading", inside))
        size = sum(len(blocks[at].text) for at in own)
        if own and _is_brief(size, blocks, own[-1], kind):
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
        elif in_list or (block.kind == "item" and kind == Apparatus.REFERENCES):
            yield at


def _is_brief(size: int, blocks: list[Block], last: int, kind: Apparatus) -> bool:
    """Whether a section can be a notice or comments, and not the work itself under a heading that was missed."""
    if kind == Apparatus.COMMENTS:
        return len(blocks) - last < 50 and size < sum(len(block.text) for block in blocks) / 2
    return size < 1500 or (size < 10_000 and len(blocks) - last < 5 and 20 * size < sum(len(b.text) for b in blocks))
