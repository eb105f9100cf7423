"""Telling a work's prose from what stands around it.

A heading such as "References" only raises a suspicion. A block is left out on evidence in the block itself, and
when in doubt it is kept. Each step takes blocks and yields the position and kind of those that it leaves out.
"""

from collections.abc import Callable, Iterable

from notables.pages.apparatus import evidence, front_matter, gutenberg, indexes, references
from notables.pages.outline import Apparatus, Block, LeftOut

Step = Callable[[list[Block]], Iterable[tuple[int, Apparatus]]]

_STEPS: tuple[Step, ...] = (
    gutenberg.licence,
    front_matter.title_page,
    front_matter.contents,
    indexes.index,
    indexes.advertisements,
    references.references,
    evidence.stray_notices,
)


def sift(blocks: list[Block], left_out: list[LeftOut]) -> list[Block]:
    """The blocks that belong to the work, with its footnotes as "note" blocks. The others are added to ``left_out``."""
    blocks = references.with_notes(blocks)
    for step in _STEPS:
        blocks = leave_out(blocks, step(blocks), left_out)
    return blocks


def leave_out(blocks: list[Block], found: Iterable[tuple[int, Apparatus]], left_out: list[LeftOut]) -> list[Block]:
    """The blocks without those at the positions ``found``, which are added to ``left_out``."""
    if not (kinds := dict(found)):
        return blocks
    left_out += (LeftOut(kinds[at], blocks[at].whole_text) for at in sorted(kinds))
    return [block for at, block in enumerate(blocks) if at not in kinds]
