"""A source together with the options for reading it."""

import os
from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass

from notables.files import Source
from notables.pages import inline
from notables.pages.outline import Apparatus, Block
from notables.text import fold


@dataclass(frozen=True, slots=True)
class Book:
    """A file or a folder, and how to read it. It can stand wherever a path to an article can.

    The work runs from the heading or paragraph that opens with the words ``starts_at``, and stops before the one that
    opens with ``ends_before``. ``page_offset`` is added to Arabic page numbers. With ``footnotes``, these are read too.
    With ``show_left_out``, the `Report` keeps the text that was left out, in its ``left_out``.
    """

    path: Source
    _: KW_ONLY
    starts_at: str | None = None
    ends_before: str | None = None
    page_offset: int = 0
    footnotes: bool = False
    show_left_out: bool = False

    def __fspath__(self) -> str:
        return os.fspath(self.path)

    __str__ = __fspath__


def outside(blocks: list[Block], book: Book, not_found: list[str]) -> Iterator[tuple[int, Apparatus]]:
    """The positions of the blocks before the work's start and from its end on. Adds to ``not_found`` what is not."""
    start = _find(blocks, book.starts_at, 0, not_found)
    end = _find(blocks, book.ends_before, 0 if start is None else start + 1, not_found)
    return (
        (at, Apparatus.OUTSIDE) for at in (*range(start or 0), *range(len(blocks) if end is None else end, len(blocks)))
    )


def _find(blocks: list[Block], words: str | None, first: int, not_found: list[str]) -> int | None:
    """Letter case and punctuation do not matter. A heading goes before a paragraph, and a start before a middle."""
    if not words:
        return None
    sought = f" {fold(words)} "
    texts = [f" {fold(inline.plain(block.whole_text)[: len(words) + 200])} " for block in blocks[first:]]
    found = [
        (block.kind != "heading", not text.startswith(sought), at)
        for at, (block, text) in enumerate(zip(blocks[first:], texts, strict=True), first)
        if text.startswith(sought) or (block.kind == "heading" and sought in text)
    ]
    if not found:
        not_found.append(words)
    return min(found)[2] if found else None
