"""Project Gutenberg's header and licence, old and new, in any format."""

import re
from collections.abc import Iterator
from itertools import pairwise

from notables.pages import inline
from notables.pages.outline import Apparatus, Block

MAX_UNSIGNED_CHARACTERS = 2000
"""Of a header or licence, this much may stand beyond the last block that names Project Gutenberg."""
MAX_CREDIT_BLOCKS = 8

_START = re.compile(r"\*\*\* ?START OF (?:TH(?:E|IS) )?PROJECT GUTENBERG|\*END[* ]+THE SMALL PRINT", re.IGNORECASE)
_END = re.compile(
    r"\W{0,5}(?:END OF (?:TH(?:E|IS) )?PROJECT GUTENBERG|START: FULL LICEN|THE FULL PROJECT GUTENBERG.{0,3} LICEN)",
    re.IGNORECASE,
)
_OWN_WORDS = re.compile(r"Project Gutenberg|\be-?(?:books?|texts?)\b|gutenberg\.(?:org|net)|small print", re.IGNORECASE)
_CREDIT = re.compile(r"Produced by|Prepared by|Proofread|pgdp\.net|archive\.org|Internet Archive", re.IGNORECASE)
_TITLE = re.compile(r"(?:^| )Title ?: *(\S.*?)(?= (?:Author|Editor|Release [Dd]ate)s?:|$)")
_NAMED = re.compile(
    r"\W*(?:The )?Project Gutenberg(?:'s)?(?: E-?(?:book|text))?(?: of|,| #\d+:)? (.+?)(?:,? by .*| \| .*|\W*)",
    re.IGNORECASE,
)
_SUFFIX = re.compile(r"(.+?)(?:, by .*)?\W+(?:A )?Project Gutenberg(?: e-?Book)?\W*", re.IGNORECASE)


def licence(blocks: list[Block]) -> Iterator[tuple[int, Apparatus]]:
    """What stands above each start line and below each end line. A file may hold several books, and other texts."""
    starts = [at for at, block in enumerate(blocks) if "*" in block.text and _START.search(block.text)]
    ends = [at for at, block in enumerate(blocks) if _END.match(block.text)]
    lines = sorted({-1, *starts, *ends, len(blocks)})
    starts_a_book, ends_a_book = set(starts), set(ends)
    for above, below in pairwise(lines):
        found: list[int] = []
        if below in starts_a_book and above not in starts_a_book:
            found += _signed(blocks, range(below, above, -1))
        if above in ends_a_book:
            found += _signed(blocks, range(above, below))
        elif above in starts_a_book:
            near = range(above, min(below, above + MAX_CREDIT_BLOCKS))
            found += (at for at in near if _OWN_WORDS.search(blocks[at].text) or _CREDIT.search(blocks[at].text))
        yield from ((at, Apparatus.LICENCE) for at in found)


def _signed(blocks: list[Block], outward: range) -> range:
    """From a start or end line outward, the blocks up to the last that names Project Gutenberg or its books."""
    last = characters = 0
    for count, at in enumerate(outward, 1):
        characters += len(blocks[at].text)
        if _OWN_WORDS.search(blocks[at].text):
            last, characters = count, 0
        elif characters > 4 * MAX_UNSIGNED_CHARACTERS:
            break
    return outward if characters <= MAX_UNSIGNED_CHARACTERS else outward[:last]


def title(blocks: list[Block], given: str) -> str:
    """The title that the header gives a book, or else ``given`` without "The Project Gutenberg eBook of"."""
    top = [inline.plain(block.text) for block in blocks[:150]]
    start = next((at for at, text in enumerate(top) if "*" in text and _START.search(text)), -1)
    header = top[: start + 1]
    found = next(filter(None, map(_TITLE.search, header)), None) or _NAMED.fullmatch(given) or _SUFFIX.fullmatch(given)
    found = found or next(filter(None, (_NAMED.fullmatch(text[:300]) for text in header[:1])), None)
    return found[1].strip() if found else given
