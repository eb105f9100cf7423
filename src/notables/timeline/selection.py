"""Choosing events that read well alone, cover the whole period, and do not repeat each other."""

import heapq
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from notables.dates import Date
from notables.dates.passage import OPENING
from notables.timeline.candidates import Candidate
from notables.timeline.evidence import words_of

EVENTS_A_LANDMARK = 4
"""One of so many events goes to a year that the work stresses."""
EVENTS_A_PERIOD = 4
"""The work's dates are cut into periods, each with an equal share of them: one for so many events."""
FEWEST_PERIODS = 5
CROWDING = 0.9
"""What is left of a sentence's worth for each event that its period already has."""
SAME_YEAR = 0.6
"""Likewise for its year, once that has its share of the events."""
SAME_PERSON = 0.95
"""Likewise for each event that its first person already has."""
SAME_PERSON_AND_TIME = 0.4
"""Likewise for each event that shares a person with it and may be of the same day."""
HARD_TO_READ = 0.5
"""What is left for a sentence that leans on the one before it, is very long, is no whole sentence, or reports
what a scholar thinks."""
LONG = 350
SHARED_WORDS = 0.5
"""Two sentences of one date repeat each other if they share this much of the shorter one's longer words."""

_POINTS_BACK = re.compile(
    r",? ?(?:(?i:they|it|its|his|her|their|this|these|that|such|the latter|the former)\b"
    r"|[Tt]he (?:war|conflict|battle|treaty|agreement|act|king|queen|emperor) (?!of|between|with|against|[A-Z]))"
)
_OPINION = re.compile(
    r"\b(?:[Aa]ccording to (?:the )?[A-Z]|[Hh]istorians?\b|[Ss]cholars\b|argue[sd]?\b|estimates?\b"
    r"|(?:states|notes|writes|suggests|believes|claims|points out) that\b)"
)
_SOMEONE = re.compile(r"(?i)\b(?:he|she|him)\b")
_ENDS_WELL = re.compile(r"""[.!?]["'”’)\]]{0,3}$""")

Time = tuple[int, int, int]
"""Year, month and day, with 0 for what is not known."""


def time_of(date: Date) -> Time:
    return date.first, date.month or 0, date.day or 0


def select(
    candidates: Sequence[Candidate], scores: NDArray[np.float64], landmarks: Sequence[int], length: int
) -> list[int]:
    """The best of the first landmark years and of each period, then whichever adds most, up to ``length``."""
    choice = _Choice(candidates, length)
    worth = [float(score) * _readability(candidate) for candidate, score in zip(candidates, scores, strict=True)]
    best_first = sorted(range(len(candidates)), key=lambda at: -worth[at])
    best_of_year = {candidates[at].date.first: at for at in reversed(best_first) if candidates[at].date.exact}
    for year in [year for year in landmarks if year in best_of_year][: length // EVENTS_A_LANDMARK]:
        choice.add(best_of_year[year])
    for at in best_first:
        if len(choice.chosen) < length and not choice.in_period[choice.periods[at]] and choice.novelty(at):
            choice.add(at)
    # Novelty only falls, so a sentence that still leads after its own update is the best.
    queue = [(-worth[at], at) for at in best_first]
    while queue and len(choice.chosen) < length:
        _, at = heapq.heappop(queue)
        if gain := worth[at] * choice.novelty(at):
            if queue and gain < -queue[0][0]:
                heapq.heappush(queue, (-gain, at))
            else:
                choice.add(at)
    return choice.chosen


def _readability(candidate: Candidate) -> float:
    text, date = candidate.text, candidate.date
    first_name = candidate.named[0].mention.start if candidate.named else len(text)
    subject = date.end if date.start <= OPENING and date.start < first_name else 0
    leans_back = _POINTS_BACK.match(text) or _POINTS_BACK.match(text, subject) or _SOMEONE.search(text, 0, first_name)
    faults = bool(leans_back), len(text) > LONG, len(text) > 2 * LONG, not _ENDS_WELL.search(text[-4:])
    return HARD_TO_READ ** (sum(faults) + bool(_OPINION.search(text)))


class _Choice:
    """The events chosen so far."""

    def __init__(self, candidates: Sequence[Candidate], length: int) -> None:
        self.candidates = candidates
        self.times = [time_of(candidate.date) for candidate in candidates]
        self.people = [[person.id for person in candidate.people] for candidate in candidates]
        distinct = sorted(set(self.times))
        count = min(max(length // EVENTS_A_PERIOD, FEWEST_PERIODS), length, len(distinct))
        starts = [distinct[len(distinct) * period // count] for period in range(count)]
        self.periods = [bisect_right(starts, time) for time in self.times]
        years = Counter(year for year, _, _ in self.times)
        self.shares = {year: max(1, length * dated // len(candidates)) for year, dated in years.items()}
        self.chosen: list[int] = []
        self.in_period: Counter[int] = Counter()
        self.of_person: Counter[str] = Counter()
        self.on: dict[Time, list[int]] = defaultdict(list)
        self.within: dict[Time, list[int]] = defaultdict(list)
        self.words: dict[int, set[str]] = {}

    def add(self, at: int) -> None:
        self.chosen.append(at)
        self.in_period[self.periods[at]] += 1
        self.of_person.update(self.people[at])
        self.on[self.times[at]].append(at)
        for time in (self.times[at], *_wider(self.times[at])):
            self.within[time].append(at)

    def novelty(self, at: int) -> float:
        """From 0 for a repeat to 1."""
        time, people = self.times[at], self.people[at]
        left = CROWDING ** self.in_period[self.periods[at]]
        left *= SAME_YEAR ** max(0, len(self.within[time[0], 0, 0]) + 1 - self.shares[time[0]])
        left *= SAME_PERSON ** self.of_person[people[0]] if people else 1
        for other in chain(self.within[time], *(self.on[wider] for wider in _wider(time))):
            ours, theirs = self._words(at), self._words(other)
            if len(ours & theirs) >= SHARED_WORDS * min(len(ours), len(theirs)):
                return 0
            left *= 1 if set(people).isdisjoint(self.people[other]) else SAME_PERSON_AND_TIME
        return left

    def _words(self, at: int) -> set[str]:
        if at not in self.words:
            self.words[at] = {word for word in words_of(self.candidates[at].text) if len(word) > 3}
        return self.words[at]


def _wider(time: Time) -> set[Time]:
    """The month and the year that hold a day, or the year that holds a month."""
    year, month, _ = time
    return {(year, month, 0), (year, 0, 0)} - {time}
