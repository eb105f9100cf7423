"""The years that stand near a name."""

from collections.abc import Sequence
from functools import lru_cache

from notables.dates import Date, find_dates
from notables.records import Mention, Sentence

BESIDE = 60
"""Characters between a name and a date that is its own."""


@lru_cache(maxsize=1 << 13)
def dates_in(sentence: str) -> tuple[Date, ...]:
    """Remembered, since grouping names and describing people ask about the same sentences."""
    return tuple(find_dates(sentence))


class Eras:
    """The year that each sentence speaks of: its own, else that of one just before it, else of one just after it."""

    REACH = 6

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self._sentences = sentences

    def at(self, index: int) -> int | None:
        here = self._sentences[index]
        others = (*range(index, max(index - self.REACH, -1), -1), *range(index + 1, index + self.REACH))
        for other in others:
            if (
                other < len(self._sentences)
                and self._sentences[other].section == here.section
                and (dates := self._dates(other))
            ):
                return dates[0].first
        return None

    def beside(self, mention: Mention) -> int | None:
        """The year that is written nearest to a name, if one is close."""
        gaps = [(max(d.start - mention.end, mention.start - d.end), d.first) for d in self._dates(mention.sentence)]
        return min(gaps)[1] if gaps and min(gaps)[0] <= BESIDE else None

    def _dates(self, index: int) -> list[Date]:
        return [date for date in dates_in(self._sentences[index].text) if date.exact]
