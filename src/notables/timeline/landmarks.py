"""The years that a work itself treats as turning points. A history of France needs 1789, whoever is named in it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean

from notables.dates import Date, find_dates
from notables.records import Topic
from notables.timeline.candidates import Candidate

STRESS = 3
"""A year in the lead or in a heading counts as much as one in so many other sentences. A landmark needs as much."""
NEIGHBOURS = 5
"""A year is set against so many on each side, since recent times are told at greater length."""


def years_of(dates: Iterable[Date]) -> set[int]:
    return {year for date in dates if date.exact for year in (date.first, date.last)}


def years_in_headings(topic: Topic) -> set[int]:
    return years_of(date for heading in topic.sections for date in find_dates(heading.title))


def landmark_years(topic: Topic, candidates: Sequence[Candidate]) -> list[int]:
    """The most stressed first."""
    stress = Counter(dict.fromkeys(years_in_headings(topic), STRESS))
    has_lead = topic.sentences[-1].section > 0
    for candidate in candidates:
        in_lead = has_lead and topic.sentences[candidate.sentence].section == 0
        for year in years_of(date for date in candidate.dates if not date.life and not date.carried):
            stress[year] += STRESS if in_lead else 1
    years = sorted(stress)
    standing_out = {
        year: stress[year] / fmean(map(stress.__getitem__, years[max(0, at - NEIGHBOURS) : at + NEIGHBOURS + 1])) ** 0.5
        for at, year in enumerate(years)
        if stress[year] >= STRESS
    }
    return sorted(standing_out, key=lambda year: -standing_out[year])
