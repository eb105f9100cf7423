"""An index as it is printed, whatever the format: letters, and under each its entries as pieces of styled text."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from notables.index.entries import Index, IndexEntry
from notables.index.sort_names import sort_key


class Piece(NamedTuple):
    text: str
    style: Literal["", "bold", "italic"] = ""


def title_of(index: Index) -> str:
    """It starts with the words by which a reader of a folder knows our own output."""
    return f"Index of persons: {index.topic.name}"


def headnote(index: Index) -> str:
    """How to read the numbers."""
    if not index.entries:
        return "No people were found."
    references = [reference for entry in index.entries for reference in entry.references]
    paged = [mention.page is not None for entry in index.entries for mention in entry.mentions]
    counted = "pages" if all(paged) else "pages, or else paragraphs" if any(paged) else "paragraphs"
    notes = [
        f"Numbers refer to {counted}.",
        "Those in bold mark the main discussion." * any(reference.main for reference in references),
        "An “n” marks a footnote." * any(reference.label.endswith("n") for reference in references),
    ]
    return " ".join(filter(None, notes))


def letters(index: Index) -> Iterator[tuple[str, list[list[Piece]]]]:
    """Each first letter with its entries."""
    for letter, entries in groupby(index.entries, lambda entry: "".join(sort_key(entry.sort_name)[0])[:1].upper()):
        yield letter, [list(_pieces(entry)) for entry in entries]


def _pieces(entry: IndexEntry) -> Iterator[Piece]:
    yield Piece(entry.heading)
    if entry.see:
        yield from (Piece(", "), Piece("see", "italic"), Piece(f" {'; '.join(entry.see)}"))
    for at, (within, own) in enumerate(groupby(entry.references, lambda reference: reference.within)):
        yield Piece("; " if at else ", ")
        if within:
            yield from (Piece(within, "italic"), Piece(" "))
        for number, reference in enumerate(own):
            if number:
                yield Piece(", ")
            yield Piece(reference.label, "bold" if reference.main else "")
