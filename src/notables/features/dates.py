"""How near a person stands to dates, and when in the topic's time."""

from bisect import bisect_left
from statistics import median

from notables.dates import Date
from notables.features.values import Described, Values
from notables.people.context import dates_in
from notables.records import Mention, Topic

_NEAR = 50
"""Characters between a name and a date."""


def describe(topic: Topic) -> Described:
    naming = {mention.sentence for name_set in topic.name_sets for mention in name_set.mentions}
    dates = {number: dates_in(topic.sentences[number].text) for number in naming}
    year, year_at = None, {}
    for number in sorted(naming):
        year_at[number] = year = dates[number][0].first if dates[number] else year
    years = [[y for m in s.mentions if (y := year_at[m.sentence]) is not None] for s in topic.name_sets]
    eras = sorted(median(found) for found in years if found)
    sets: list[Values] = [
        {
            "years": len({date.first for mention in name_set.mentions for date in dates[mention.sentence]}),
            "recency": bisect_left(eras, median(found)) / len(eras) if found else 0.5,
            "since_1900": bool(found) and median(found) >= 1900,
            "before_1500": bool(found) and median(found) < 1500,
        }
        for name_set, found in zip(topic.name_sets, years, strict=True)
    ]
    return Described(sets, [[_nearness(m, dates[m.sentence]) for m in s.mentions] for s in topic.name_sets])


def _nearness(mention: Mention, dates: tuple[Date, ...]) -> Values:
    events = [date for date in dates if date.exact and not date.life]
    return {
        "dated": bool(events),
        "to_the_day": any(date.day for date in events),
        "to_the_month": any(date.month for date in events),
        "near": any(max(date.start - mention.end, mention.start - date.end) <= _NEAR for date in events),
        "opens_sentence": bool(events) and events[0].start < 12,
        "life_dates": any(date.life and 0 <= date.start - mention.end < 15 for date in dates),
        "vague": any(not date.exact for date in dates),
    }
