"""Which of several people a short name means, going by who is named nearby."""

from bisect import bisect_left, insort
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from notables.dates import Date, find_dates
from notables.records import Mention, Sentence

NEAR = 6
"""Within this many sentences of a person's name, a short form is always taken to be theirs."""
FORWARD_COST = 3
"""People are introduced before their name is shortened, so a name further on counts as this many times as far."""
SAME_TITLE = 3.0
BESIDE = 60
"""Characters between a name and a date that is its own."""
GENERATION = 30
"""A short name beside a year is drawn half as strongly to someone whose own years are this far from it."""
_UNDATED_GAP = 22
ECHO = 0.5
"""The weight of a short name that was itself placed by context, beside a name written out."""


class Fit(NamedTuple):
    """How readily texts shorten a name in this way, and over how many years of the story they keep to it.

    ``years_ahead`` holds where the short name comes first, and so may be a forebear's. ``presumed`` says that the short
    name is the person's unless the dates speak against it.
    """

    weight: float
    years: int
    years_ahead: int
    presumed: bool = True


FITS = {
    "surname": Fit(1.0, 120, 40),
    "rare name": Fit(1.0, 10_000, 10_000),
    "own name": Fit(1.0, 60, 40),
    "without number": Fit(1.0, 60, 20),
    "style": Fit(1.0, 300, 170),
    "initials": Fit(1.0, 60, 60),
    "peerage": Fit(1.0, 40, 13),
    "spelling": Fit(1.0, 70, 70),
    "well known as": Fit(1.0, 70, 70),
    "alias": Fit(1.0, 45, 15),  # The only Henry III that is known may be another country's.
    "first name": Fit(0.2, 40, 13, presumed=False),
    "middle name": Fit(0.1, 40, 13, presumed=False),
    # Fathers and sons: John Adams is not John Quincy Adams.
    "two words": Fit(1.0, 25, 8),
    "first words": Fit(1.0, 25, 8),
    "last words": Fit(0.8, 25, 8),
    "generation": Fit(1.0, 15, 5),
}
SAME_NAME = Fit(1.0, 200, 66)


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


class Presence:
    """Where in the text one person is named."""

    def __init__(self, mentions: Sequence[Mention]) -> None:
        self.named = sorted((mention.sentence, mention.start) for mention in mentions)
        self.echoed: list[tuple[int, int]] = []
        self.titles = {mention.title.lower() for mention in mentions if mention.title}

    def absorb(self, other: "Presence") -> None:
        self.named = sorted(self.named + other.named)
        self.echoed = sorted(self.echoed + other.echoed)
        self.titles |= other.titles

    def echo(self, mention: Mention) -> None:
        insort(self.echoed, (mention.sentence, mention.start))

    def pull(self, mention: Mention, fit: Fit) -> float:
        """How strongly this person draws a short name; the strongest gets it."""
        nearness = max(_nearness(self.named, mention), ECHO * _nearness(self.echoed, mention))
        return nearness * fit.weight * (SAME_TITLE if mention.title.lower() in self.titles else 1)

    def reaches(self, mention: Mention, fit: Fit, eras: Eras) -> bool | None:
        """Whether the short name is near the person in the text or in time. None where it is far, and has no date."""
        at = bisect_left(self.named, (mention.sentence, mention.start))
        around = [sentence for sentence, _ in self.named[max(0, at - 3) : at + 3]]
        if any(abs(sentence - mention.sentence) <= NEAR for sentence in around):
            return True
        if at and fit is FITS["surname"]:
            return True
        year = eras.at(mention.sentence)
        # Without their signs, since a year BC is often written without its era.
        gaps = [abs(abs(other) - abs(year)) for other in map(eras.at, around) if other] if year else []
        return min(gaps) <= (fit.years if at else fit.years_ahead) if gaps else None


def timeliness(year: int | None, years: Collection[int]) -> float:
    """From 0 to 1: the "Napoleon" of 1801 is hardly the one of 1852, even if he was named last."""
    gap = min((abs(abs(other) - abs(year)) for other in years), default=_UNDATED_GAP) if year else 0
    return 1 / (1 + (gap / GENERATION) ** 4)


def _nearness(places: list[tuple[int, int]], mention: Mention) -> float:
    at = bisect_left(places, (mention.sentence, mention.start))
    before = 1 / (1 + mention.sentence - places[at - 1][0]) if at else 0.0
    after = 1 / (FORWARD_COST * (1 + places[at][0] - mention.sentence)) if at < len(places) else 0.0
    return max(before, after)
