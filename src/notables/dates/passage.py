"""The dates of a sentence or a passage that stands by itself."""

from collections.abc import Iterable

from notables.dates.clues import Line, find_clues
from notables.dates.record import Date
from notables.dates.story import follow


def find_dates(text: str) -> list[Date]:
    """The dates of a sentence or a paragraph, in order. "1500 soldiers" holds none."""
    return find_passage_dates([text])[0]


def find_passage_dates(sentences: Iterable[str]) -> list[list[Date]]:
    """The dates of each sentence of a section. After "In 218 BC", "in 216" is BC too, and "on 2 August" is in 216."""
    lines = [Line(text) for text in sentences]
    dates = follow(lines, find_clues(lines, None))
    return [dates.get(at, []) for at in range(len(lines))]
