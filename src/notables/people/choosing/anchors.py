"""The mentions that are settled already, from which the features are measured, and arithmetic on rows of options."""

from collections.abc import Iterator

import numpy as np

from notables.people.choosing.options import Options
from notables.people.choosing.story import Numbers

Features = Iterator[tuple[str, Numbers]]
STRIDE = 1 << 32
"""A person's number times this, plus a place or a year, is a key that sorts by person and then by place or year."""
_AGES = (25, 50)
"""Whoever is said to be born in a year is taken to be about at these ages too."""


def keys(person: Numbers, place: Numbers) -> Numbers:
    return np.asarray(person * STRIDE + place)


class Anchors:
    """The mentions that are already someone's, sorted by person. The other arrays have an item for each row."""

    def __init__(self, options: Options) -> None:
        number = options.story.number
        own = [[number[mention] for mention in person.mentions] for person in options.people[: options.named]]
        self.mention = np.array([mention for mentions in own for mention in mentions])
        self.person = np.repeat(np.arange(len(own)), list(map(len, own)))
        self._born = options.story.cues["born"][self.mention] > 0
        self._people, self._rows = len(options.people), options.person
        start, stop = (np.searchsorted(self.person, options.person, side) for side in ("left", "right"))
        at = np.searchsorted(keys(self.person, self.mention), keys(options.person, options.mention))
        self.count: Numbers = np.asarray(stop - start)
        self.earlier, self.later = at - start, stop - at
        self.first, self.last, self.previous, self.next = (
            self.mention.take(place, mode="clip") for place in (start, stop - 1, at - 1, at)
        )

    def last_before(self, places: Numbers) -> tuple[Numbers, Numbers]:
        """For each row, the person's last mention before a mention of the story, and whether there is one."""
        at = np.searchsorted(keys(self.person, self.mention), keys(self._rows, places)) - 1
        return self.mention[at], (at >= 0) & (self.person[at] == self._rows)

    def years_around(self, years: Numbers, wanted: Numbers) -> tuple[Numbers, Numbers]:
        """For each row, the time from its ``wanted`` year back to the person's last mention, and on to their next.

        ``years`` has the year of each of the story's mentions. A time is huge where either year is NaN or is lacking.
        """
        theirs = years[self.mention]
        known = ~np.isnan(theirs)
        own = keys(self.person[known], theirs[known].astype(int))
        own = np.sort(np.concatenate([own, *(own[self._born[known]] + age for age in _AGES)]))
        own = np.concatenate([[-STRIDE], own, [STRIDE * (self._people + 1)]])
        undated = np.isnan(wanted)
        sought = keys(self._rows, np.where(undated, 0, wanted).astype(int))
        at = own.searchsorted(sought)
        return sought - own[at - 1] + STRIDE * undated, own[at] - sought + STRIDE * undated

    def total(self, values: Numbers) -> Numbers:
        """For each row, the sum of a value of the story's mentions over the person's own."""
        return np.bincount(self.person, values[self.mention], self._people)[self._rows]


def damped(counts: Numbers) -> Numbers:
    """Counts on a scale like that of the other features: 0 gives 0, and 20 about 1."""
    return np.log1p(counts) / 3


def share(options: Options, values: Numbers) -> Numbers:
    """Each value's share among the mention's options."""
    return np.asarray(values / (np.add.reduceat(values, options.starts)[options.question] + 0.5))


def best(options: Options, values: Numbers) -> Numbers:
    """For each row, the greatest value among its mention's options."""
    return np.asarray(np.maximum.reduceat(values, options.starts)[options.question])
