"""Giving each block its printed pages, and each footnote the place where the text calls it."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from itertools import filterfalse

from notables.pages.marks import CALL
from notables.pages.outline import Block
from notables.records import PageStart

MAX_CHARACTERS_BEFORE_FIRST_MARK = 3000


def paginated(blocks: list[Block], offset: int = 0) -> list[Block]:
    """Lifted blocks, with ``pages`` starting at each block's first character and ``offset`` added to Arabic numbers.

    Calls of footnotes stay among the pages, for `with_notes_in_place`.
    """
    first = next((at for at, block in enumerate(blocks) if any(map(_is_page, block.pages))), None)
    if first is None:
        return blocks
    mark = next(filter(_is_page, blocks[first].pages))
    if mark.label.isdecimal() and int(mark.label) > 1:
        start, current = _start_of_unmarked_page(blocks, first), _shifted(str(int(mark.label) - 1), offset)
    else:
        start = first + (0 < len(blocks[first].text) <= mark.offset)
        last = mark if start == first else next(filter(_is_page, reversed(blocks[first].pages)))
        current = _shifted(last.label, offset)
    done = [block._replace(pages=tuple(filterfalse(_is_page, block.pages))) for block in blocks[:start]]
    for block in blocks[start:]:
        starts = [PageStart(0, current)]
        for mark in block.pages:
            if not _is_page(mark):
                starts.append(mark)
                continue
            current = _shifted(mark.label, offset)
            if _is_page(starts[-1]) and starts[-1].offset == mark.offset:
                starts.pop()
            if mark.offset < max(len(block.text), 1):
                starts.append(PageStart(mark.offset, current))
        done.append(block._replace(pages=tuple(starts)))
    return done


def _is_page(mark: PageStart) -> bool:
    return not mark.label.startswith(CALL)


def _shifted(label: str, offset: int) -> str:
    return str(int(label) + offset) if offset and label.isdecimal() else label


def _start_of_unmarked_page(blocks: list[Block], first: int) -> int:
    """The text just above the mark of page 12, back to its heading, is on page 11."""
    start, characters = first, 0
    while start and blocks[start].kind != "heading":
        characters += len(blocks[start - 1].text)
        if characters > MAX_CHARACTERS_BEFORE_FIRST_MARK:
            break
        start -= 1
    return start


def with_notes_in_place(blocks: list[Block]) -> list[Block]:
    """Each footnote after the block that calls it, and on the page of the call. No calls are left among the pages.

    Transcribers gather footnotes at the end of a chapter or a book. Notes that were printed there, as page turns
    among them show, keep their own pages.
    """
    calls: dict[str, deque[tuple[int, tuple[PageStart, ...]]]] = defaultdict(deque)
    for at, block in enumerate(blocks):
        for key, page in _calls(block):
            calls[key].append((at, page))
    notes = [block for block in blocks if block.kind == "note"]
    paired = {key for key, times in Counter(note.key for note in notes).items() if times == len(calls[key])}
    are_endnotes = 20 * sum(len(note.pages) > 1 for note in notes) > len(notes)
    placed: list[list[Block]] = [[] for _ in blocks]
    place, page = 0, tuple[PageStart, ...]()
    for at, block in enumerate(blocks):
        if block.pages:
            block = block._replace(pages=tuple(filter(_is_page, block.pages)))
        if block.kind != "note":
            placed[at].insert(0, block)
            place, page = at, ()
            continue
        if waiting := calls.get(block.key):
            # Numbers start again in each chapter. If calls and notes do not pair off, the nearest call is meant.
            while block.key not in paired and len(waiting) > 1 and waiting[1][0] < at:
                waiting.popleft()
            place, page = waiting.popleft() if block.key in paired or waiting[0][0] < at else (at, ())
        elif block.key:
            place, page = at, ()
        placed[place].append(block._replace(pages=page) if page and not are_endnotes else block)
    return [block for group in placed for block in group]


def _calls(block: Block) -> Iterator[tuple[str, tuple[PageStart, ...]]]:
    """The key of each footnote that a block calls, and the page on which it does."""
    page: tuple[PageStart, ...] = ()
    for mark in block.pages if block.kind != "note" else ():
        if _is_page(mark):
            page = (PageStart(0, mark.label),)
        else:
            yield mark.label.removeprefix(CALL), page
