"""Page turns and calls of footnotes, marked in a text so that a reader can cut and join it without counting offsets.

A reader writes `page` and `call` into its text. `lifted` takes them out of a block again, into `Block.pages`.
"""

import re
from itertools import pairwise

from notables.pages.outline import Block
from notables.records import PageStart

OPEN, CLOSE = "\x05", "\x06"
CALL = "^"
MAX_CHARACTERS_ON_A_PAGE = 12_000

MARK = re.compile("\x05([^\x00-\x20]{1,80})\x06")
NUMBER = r"\d{1,4}|[ivxlc]{1,8}"
_MAY_BE_PAGES = (re.compile(r"\[[Pp][A-Za-z.]{0,4} ?\w{1,8}[\]}]"), re.compile(r"\{[A-Za-z.]{0,5} ?\w{1,8}[\]}]"))
"""A pattern that starts with one fixed character is sought many times as fast as those below."""
_PG = re.compile(rf"[\[{{]pg\.? ?({NUMBER})[\]}}]", re.IGNORECASE)
_UNSURE_PAGES = (  # With the fewest that can be taken for page numbers.
    (re.compile(rf"\{{({NUMBER})\}}"), 2),
    (re.compile(rf"[\[{{](?:[Pp]age|p\.?) ?({NUMBER})[\]}}]"), 5),
)


def page(label: str) -> str:
    """The mark of the place where the printed page ``label`` starts."""
    label = "".join(filter(str.isprintable, "".join(label.split()))).lstrip(f"0{CALL}")[:20]
    return f"{OPEN}{label}{CLOSE}" if label else ""


def call(key: str) -> str:
    """The mark of the place where the text calls the footnote whose block has the key `note_key(key)`."""
    return f"{OPEN}{CALL}{note_key(key)}{CLOSE}"


def note_key(key: str) -> str:
    return "".join(filter(str.isprintable, "".join(key.split())))[-70:]


def without(text: str) -> str:
    return MARK.sub("", text) if OPEN in text else text


def only(text: str) -> str:
    """The marks alone, to stand in for a passage that is left out."""
    return "".join(mark[0] for mark in MARK.finditer(text)) if OPEN in text else ""


def from_typed(text: str) -> str:
    """The text with typed page numbers, "[Pg 125]" and "{125}", turned into marks.

    "{125}" can also call a footnote, and "[p. 125]" cite a book. They count if they rise and stand about a page apart.
    """
    if not any(pattern.search(text) for pattern in _MAY_BE_PAGES):
        return text
    text = _PG.sub(lambda found: page(found[1]), text)
    for pattern, fewest in _UNSURE_PAGES:
        numbers = [int(label) for label in pattern.findall(text) if label.isdecimal()]
        if len(numbers) >= fewest and len(text) < MAX_CHARACTERS_ON_A_PAGE * len(numbers) and _rise(numbers):
            text = pattern.sub(lambda found: page(found[1]), text)
    return text


def _rise(numbers: list[int]) -> bool:
    """Whether numbers rise as pages do. Those of footnotes stand twice; those of a long work may, in two volumes."""
    steps = [0 < after - before <= 3 for before, after in pairwise(numbers)]
    different = len(set(numbers))
    return sum(steps) >= 0.8 * len(steps) and (different > 100 or 4 * different > 3 * len(numbers))


def lifted(block: Block) -> Block:
    """The block with the marks of its text moved to ``pages``. Those of a table row count from the row's start."""
    if block.cells and any(OPEN in cell for cell in block.cells):
        labels = MARK.findall(block.whole_text)
        cells = tuple(without(cell).strip() for cell in block.cells)
        return block._replace(cells=cells, pages=tuple(PageStart(0, label) for label in labels))
    if OPEN not in block.text:
        return block
    first, *rest = MARK.split(block.text)
    parts, length, starts = [first], len(first), []
    after_space = not first or first.endswith(" ")
    for label, following in zip(rest[::2], rest[1::2], strict=True):
        starts.append(PageStart(length, label))
        if piece := following.lstrip(" ") if after_space else following:
            parts.append(piece)
            length, after_space = length + len(piece), piece.endswith(" ")
    return block._replace(text="".join(parts).rstrip(" "), pages=(*block.pages, *starts))


def without_start(block: Block, characters: int) -> Block:
    """A lifted block whose first characters, such as a bullet or a footnote's number, are cut off."""
    starts = tuple(PageStart(max(offset - characters, 0), label) for offset, label in block.pages)
    return block._replace(text=block.text[characters:], pages=starts)


def joined(first: Block, gap: str, second: Block) -> Block:
    """Two lifted blocks as one, of the first one's kind."""
    shift = len(first.text) + len(gap)
    starts = (PageStart(offset + shift, label) for offset, label in second.pages)
    return first._replace(text=first.text + gap + second.text, pages=(*first.pages, *starts))


def lift_all(blocks: list[Block]) -> list[Block]:
    """Lifted blocks, without the empty ones. The marks of an empty block go to the end of the block before."""
    kept: list[Block] = []
    waiting: list[PageStart] = []

    def settle() -> None:
        end = len(kept[-1].text)
        kept[-1] = kept[-1]._replace(pages=(*kept[-1].pages, *(PageStart(end, label) for _, label in waiting)))

    for block in map(lifted, blocks):
        if not block.text and not block.cells:
            waiting += block.pages
            continue
        if waiting and kept:
            settle()
        elif waiting:
            block = block._replace(pages=(*(PageStart(0, label) for _, label in waiting), *block.pages))
        kept.append(block)
        waiting = []
    if waiting and kept:
        settle()
    return kept
