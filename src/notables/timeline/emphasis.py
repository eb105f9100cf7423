"""How a work treats an event's year and words: in its lead and headings, at what length, and how often."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, repeat
from math import log, log1p

from notables.dates import Date, WorkDates
from notables.dates.events import stems_of
from notables.pipeline.chronicle import Chronicle
from notables.records import Topic
from notables.timeline.candidates import Candidate

NEIGHBOURS = 5
"""A year is set against so many on each side, since recent times are told at greater length."""
NEARBY = 8
"""The sentences on each side in which a story still dwells on an event."""
LONG_AFTER = 3
"""A year is no part of the story if it follows its end by so many times the span of the story's middle half."""
LONGEST_LEAD = 40
"""More sentences than this before the first heading are no summary, but the work itself."""


def years_of(dates: Iterable[Date]) -> set[int]:
    return {year for date in dates if date.exact for year in (date.first, date.last)}


def lead_sentences(topic: Topic) -> set[int]:
    """Those of the summary with which each article opens."""
    opening = defaultdict(list)
    for number, sentence in enumerate(topic.sentences):
        after = topic.sections[sentence.section + 1 : sentence.section + 2]
        if topic.sections[sentence.section].level == 1 and after and after[0].level > 1:
            opening[sentence.section].append(number)
    return {number for lead in opening.values() if len(lead) <= LONGEST_LEAD for number in lead}


class YearEmphasis:
    """How much a work makes of each year."""

    def __init__(self, topic: Topic, dates: WorkDates, lead: set[int]) -> None:
        self._topic, self._dates = topic, dates
        self._told: Counter[int] = Counter()
        self._written: Counter[int] = Counter()
        self._aside: Counter[int] = Counter()
        self._sections: dict[int, set[int]] = defaultdict(set)
        for number, own in enumerate(dates.dates):
            if own:
                self._told.update(years_of(date for date in own if date.told))
                self._aside.update(years_of(date for date in own if not date.told and not date.life))
                for year in years_of(date for date in own if not date.carried):
                    self._written[year] += 1
                    self._sections[year].add(topic.sentences[number].section)
        self._lives = years_of(date for own in dates.dates for date in own if date.life)
        self._headings = Counter(year for own in dates.headings for year in years_of(own))
        self._lead = years_of(date for number in lead for date in dates.dates[number])
        self._room = Counter(dates.years)
        self._years = sorted(self._told)
        story = sorted(year for year in dates.years if year is not None) or [0]
        self._early, self._late = story[len(story) // 50], story[-1 - len(story) // 50]
        self._spread = 5 + story[len(story) * 3 // 4] - story[len(story) // 4]
        self._main_end = story[-1 - len(story) // 10]
        self._days: Counter[tuple[int | None, ...]] = Counter(
            (d.first, d.month, d.day) for own in dates.dates for d in own if d.day
        )
        self._most = max(self._told.values(), default=1)

    def evidence(self, candidate: Candidate) -> dict[str, float]:
        year, years = candidate.date.first, self._years or [candidate.date.first]
        at = bisect_left(years, year)
        around = years[max(0, at - NEIGHBOURS) : at + NEIGHBOURS + 1]
        own = self._dates.headings[self._topic.sentences[candidate.sentence].section]
        return {
            "year_told": log1p(self._told[year]),
            "year_told_share": self._told[year] / self._most,
            "year_written": log1p(self._written[year]),
            "year_stands_out": log((1 + self._written[year]) / (1 + sum(map(self._written.__getitem__, around)) / 11)),
            "year_looked_back_on": log1p(self._aside[year]),
            "year_sections": log1p(len(self._sections.get(year, ()))),
            "year_room": log1p(self._room[year]),
            "year_in_lives": year in self._lives,
            "year_in_headings": year in self._headings,
            "year_in_lead": year in self._lead,
            "year_opens_heading": any(date.first == year for date in own),
            "year_ends_heading": any(date.last == year for date in own),
            "year_outside_heading": bool(own) and not any(date.first <= year <= date.last for date in own),
            "year_is_alone": log1p((around[-1] - around[0]) / len(around)),
            "year_place": at / len(years),
            "years_to_the_end": log1p(abs(years[-1] - year)),
            "years_after_the_story": log1p(max(0, year - self._late)),
            "years_before_the_story": log1p(max(0, self._early - year)),
            "long_after": year > self._main_end + LONG_AFTER * self._spread,
            "day_told": log1p(self._days[year, candidate.date.month, candidate.date.day]),
            "year_is_round": year % 50 == 0,
        }


class WordEmphasis:
    """How much a work makes of each word. A word counts for more, the fewer of the work's sentences have it."""

    def __init__(self, chronicle: Chronicle, candidates: Sequence[Candidate], lead: set[int]) -> None:
        self._topic, self._stems, self._uses = chronicle.topic, chronicle.stems, chronicle.episodes.uses
        topic, total = chronicle.topic, len(chronicle.stems) + 1
        self._first: dict[str, int] = {}
        for number in reversed(range(len(self._stems))):
            self._first.update(zip(self._stems[number], repeat(number)))
        told = frozenset().union(*(candidate.telling.stems for candidate in candidates))
        self._rarity = {stem: log(total / (self._uses[stem] or 1)) / log(total) for stem in told}
        self._headings = [stems_of(section.title) for section in topic.sections]
        self._in_headings = frozenset().union(*self._headings)
        self._lead = Counter(stem for number in lead for stem in self._stems[number])
        self._lead_sentences = lead
        self._concept = stems_of(topic.concept)
        self._with_year = Counter((c.date.first, stem) for c in candidates for stem in c.telling.stems)

    def evidence(self, candidate: Candidate) -> dict[str, float]:
        stems, number, year = candidate.telling.stems, candidate.sentence, candidate.date.first
        section, uses, rarity = self._topic.sentences[number].section, self._uses, self._rarity
        after = Counter(chain.from_iterable(map(stems.intersection, self._stems[number + 1 : number + NEARBY])))
        before = stems - stems.difference(*self._stems[max(0, number - NEARBY) : number])
        in_lead = [rarity[s] for s in self._lead.keys() & stems if self._lead[s] > (number in self._lead_sentences)]
        with_year = [rarity[s] * log(self._with_year[year, s] or 1) for s in stems]
        brought_in = [log(uses[s]) for s in stems if number - 2 <= self._first.get(s, -3)]
        in_headings = [rarity[stem] for stem in stems & self._in_headings]
        own, following = self._headings[section], self._headings[min(section + 1, len(self._headings) - 1)]
        return {
            "words_of_heading": sum(rarity[stem] for stem in stems & own),
            "share_of_heading": len(stems & own) / len(own) if own else 0,
            "words_of_next_heading": sum(rarity[stem] for stem in stems & following),
            "rarest_in_headings": max(in_headings, default=0),
            "words_in_headings": sum(in_headings),
            "rarest_in_lead": max(in_lead, default=0),
            "words_in_lead": sum(in_lead),
            "share_in_lead": len(in_lead) / (len(stems) + 1),
            "word_with_year": max(with_year, default=0),
            "words_with_year": sum(with_year),
            "brings_word_in": max(brought_in, default=0),
            "dwelt_on_after": max((rarity[stem] * times for stem, times in after.items()), default=0),
            "words_after": sum(rarity[stem] for stem in after),
            "words_before": sum(rarity[stem] for stem in before),
            "rarity": sum(map(rarity.__getitem__, stems)) / (len(stems) or 1),
            "names_the_topic": not stems.isdisjoint(self._concept),
        }
