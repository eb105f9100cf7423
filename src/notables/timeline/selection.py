"""Choosing events that matter, do not repeat each other, and give each part and period of a work its share."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from notables.pages.places import places_of
from notables.records import Topic
from notables.timeline.candidates import Candidate

EVENTS_A_PERIOD = 3
"""The work's dates are cut into periods, each with an equal share of them: one for so many events."""
CROWDING = 0.8
"""What is left of an event's worth once its part, or its period, has as many events as is its share."""
OWN_FILE = 0.3
"""Likewise for a part that the user gave as a file of its own, and so expects to see."""
SAME_YEAR = 0.45
"""Likewise for its year, whose share is one event unless the work dwells on few years.
Days of different months are surely different events, and do not crowd each other."""
SAME_MONTH = 0.7
"""What is left for each chosen event of the same month, which is mostly one more step of one affair."""
SAME_DATE = 0.75
"""What is left for each chosen event that may be of the same day, and so may be the same event in other words.
It is taken again for each word that the two share."""
SAME_SENTENCE = 0.4
"""What is left for an event whose sentence already stands on the timeline."""
ANOTHER_LIFE = 0.88
"""What is left of a birth or a death for each that is chosen, so that a history does not become a register."""
DUE, OWN_FILE_DUE = 1.5, 0.5
"""A chapter or a period whose share is at least so many events is sure of one; and likewise a file."""
MOST_WEIGHED = 1000
"""Past so many events, which nobody reads as a selection, the rest follow by their worth alone."""

_OF_A_LIFE = frozenset(("born", "birth", "died"))
Floats = NDArray[np.float64]


def choose(
    topic: Topic, candidates: Sequence[Candidate], worth: Floats, length: int, pinned: Sequence[int] = ()
) -> Iterator[int]:
    """The positions of all the candidates, in the order in which they join a timeline of ``length`` events.

    The ``pinned`` come first, then the best of each part and period that has none yet, then whichever adds most.
    """
    if not candidates:
        return
    years, months, days, sentences = np.array(
        [(c.date.first, c.date.month or 0, c.date.day or 0, c.sentence) for c in candidates]
    ).T
    parts = _Shares(
        _parts(topic, candidates), worth, length, *((OWN_FILE, OWN_FILE_DUE) if topic.articles[1:] else (CROWDING, DUE))
    )
    periods = _Shares(_periods(candidates, length), worth, length, CROWDING, DUE)
    same_year = _Shares(years, worth, length, SAME_YEAR, DUE)
    of_a_life = np.array([not _OF_A_LIFE.isdisjoint(candidate.telling.stems) for candidate in candidates])
    gain, is_open = np.log(worth + 1e-9), np.ones(len(candidates), dtype=bool)
    for turn in range(min(len(candidates), len(pinned) + MOST_WEIGHED)):
        if turn < len(pinned):
            at = pinned[turn]
        else:
            offered = next((due for due in (parts.due & is_open, periods.due & is_open) if due.any()), is_open)
            at = int(np.where(offered, gain, -np.inf).argmax())
        yield at
        is_open[at] = False
        parts.take(at, gain)
        periods.take(at, gain)
        same_year.take(at, gain, spared=(days > 0) & (days[at] > 0) & (months != months[at]))
        may_agree = years == years[at]
        gain[may_agree & (months == months[at]) & (months > 0)] += np.log(SAME_MONTH)
        for unit in (months, days):
            may_agree &= (unit == unit[at]) | (unit == 0) | (unit[at] == 0)
        words = candidates[at].telling.stems
        for other in np.flatnonzero(may_agree & is_open)[:MOST_WEIGHED]:
            shared = len(words & candidates[other].telling.stems) + bool(days[at] and days[other])
            gain[other] += np.log(SAME_DATE) * min(1 + shared, 5)
        gain[sentences == sentences[at]] += np.log(SAME_SENTENCE)
        gain[of_a_life] += np.log(ANOTHER_LIFE) * of_a_life[at]
    yield from (int(at) for at in np.argsort(-worth, kind="stable") if is_open[at])


class _Shares:
    """Candidates in groups, such as chapters. Each has a share of the timeline, by how many good ones it holds."""

    def __init__(
        self, groups: Sequence[int] | NDArray[np.int64], worth: Floats, length: int, crowding: float, due: float
    ) -> None:
        self._group = np.unique(groups, return_inverse=True)[1]
        weight = np.bincount(self._group, np.sqrt(worth + 1e-9))
        share = length * weight / weight.sum()
        self._cost = np.log(crowding) / np.maximum(share, 1)
        self.due = (share >= due)[self._group]

    def take(self, at: int, gain: Floats, spared: NDArray[np.bool_] | None = None) -> None:
        """Note that a candidate is chosen, and lower the ``gain`` of the others in its group but the ``spared``."""
        fellows = self._group == self._group[at]
        self.due &= ~fellows
        gain[fellows if spared is None else fellows & ~spared] += self._cost[self._group[at]]


def _parts(topic: Topic, candidates: Sequence[Candidate]) -> list[int]:
    """The number of each candidate's article or, in a work of one file, of its chapter."""
    numbers: dict[str, int] = {}
    if len(topic.articles) > 1:
        of_section = [section.article for section in topic.sections]
    else:
        of_section = [numbers.setdefault(place.chapter, len(numbers)) for place in places_of(topic)]
    return [of_section[topic.sentences[candidate.sentence].section] for candidate in candidates]


def _periods(candidates: Sequence[Candidate], length: int) -> list[int]:
    times = [(c.date.first, c.date.month or 0, c.date.day or 0) for c in candidates]
    distinct = sorted(set(times))
    count = min(max(length // EVENTS_A_PERIOD, 1), len(distinct))
    starts = [distinct[len(distinct) * period // count] for period in range(count)]
    return [bisect_right(starts, time) for time in times]
