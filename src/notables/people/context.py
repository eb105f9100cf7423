"""Which of several people a short name means, going by who is named nearby."""

from bisect import bisect_left, insort
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from notables.dates import find_dates
from notables.records import Mention, Sentence

NEAR = 6
"""Within this many sentences of a person's name, a short form is always taken to be theirs."""
FORWARD_COST = 3
"""People are introduced before their name is shortened, so a name further on counts as this many times as far."""
SAME_TITLE = 3.0
SIDE_BY_SIDE = 2
ONE_REIGN = 15
ECHO = 0.5
"""The weight of a short name that was itself placed by context, beside a name written out."""


class Fit(NamedTuple):
    """How readily texts shorten a name in this way, and over how many years of the story they keep to it.

    ``presumed`` says that the short name is the person's unless the dates speak against it.
    """

    weight: float
    years: int
    presumed: bool = True


FITS = {
    "surname": Fit(1.0, 120),
    **dict.fromkeys(("own name", "without number", "without epithet"), Fit(1.0, 60)),
    "style": Fit(1.0, 300),
    "initials": Fit(1.0, 50),
    "peerage": Fit(1.0, 40),
    "alias": Fit(1.0, 45),  # The only Henry III that is known may be another country's.
    "first name": Fit(0.2, 40, presumed=False),
    "middle name": Fit(0.1, 40, presumed=False),
    # Fathers and sons: John Adams is not John Quincy Adams.
    "two words": Fit(1.0, 25),
    "first words": Fit(1.0, 25),
    "last words": Fit(0.8, 25),
    "generation": Fit(1.0, 15),
}
SAME_NAME = Fit(1.0, 200)


class Eras:
    """The year that each sentence speaks of: its own, else that of one just before it, else of one just after it."""

    REACH = 6

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self._sentences = sentences
        self._own: dict[int, int | None] = {}

    def at(self, index: int) -> int | None:
        here = self._sentences[index]
        others = (*range(index, max(index - self.REACH, -1), -1), *range(index + 1, index + self.REACH))
        for other in others:
            if (
                other < len(self._sentences)
                and self._sentences[other].section == here.section
                and (year := self._year(other))
            ):
                return year
        return None

    def _year(self, index: int) -> int | None:
        if index not in self._own:
            text = self._sentences[index].text
            self._own[index] = next((date.first for date in find_dates(text) if date.exact), None)
        return self._own[index]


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
        return min(gaps) <= (fit.years if at else fit.years / FORWARD_COST) if gaps else None

    def same_years(self, other: "Presence", eras: Eras) -> bool:
        """Whether the text dates both alike, and never sets them side by side as it would two people."""
        ours, theirs = ({sentence for sentence, _ in presence.named} for presence in (self, other))
        if any(sentence + step in theirs for sentence in ours for step in range(-SIDE_BY_SIDE, SIDE_BY_SIDE + 1)):
            return False
        years = [{year for year in map(eras.at, sentences) if year} for sentences in (ours, theirs)]
        return any(abs(first - second) <= ONE_REIGN for first, second in product(*years))


def _nearness(places: list[tuple[int, int]], mention: Mention) -> float:
    at = bisect_left(places, (mention.sentence, mention.start))
    before = 1 / (1 + mention.sentence - places[at - 1][0]) if at else 0.0
    after = 1 / (FORWARD_COST * (1 + places[at][0] - mention.sentence)) if at < len(places) else 0.0
    return max(before, after)
