"""How near a person stands to dates, and when in the topic's time."""

from bisect import bisect_left
from statistics import median

from notables.dates import Date, dates_of
from notables.features.values import Described, Values
from notables.records import Mention, Topic

_NEAR = 50
"""Characters between a name and a date."""
_UNDATED: Values = dict.fromkeys(
    ("dated", "to_the_day", "to_the_month", "near", "opens_sentence", "life_dates", "vague"), 0
)


def describe(topic: Topic) -> Described:
    work = dates_of(topic)
    years = [[year for m in s.mentions if (year := work.years[m.sentence]) is not None] for s in topic.name_sets]
    middles = [median(found) if found else None for found in years]
    eras = sorted(year for year in middles if year is not None)
    sets: list[Values] = [
        {
            "years": len({date.first for mention in name_set.mentions for date in work.dates[mention.sentence]}),
            "recency": 0.5 if year is None else bisect_left(eras, year) / len(eras),
            "since_1900": year is not None and year >= 1900,
            "before_1500": year is not None and year < 1500,
            **_UNDATED,
        }
        for name_set, year in zip(topic.name_sets, middles, strict=True)
    ]
    return Described(sets, [[_nearness(m, work.dates[m.sentence]) for m in s.mentions] for s in topic.name_sets])


def _nearness(mention: Mention, dates: tuple[Date, ...]) -> Values:
    if not dates:
        return {}
    events = [date for date in dates if date.exact and date.told]
    return {
        "dated": bool(events),
        "to_the_day": any(date.day for date in events),
        "to_the_month": any(date.month for date in events),
        "near": any(max(date.start - mention.end, mention.start - date.end) <= _NEAR for date in events),
        "opens_sentence": bool(events) and events[0].start < 12,
        "life_dates": any(date.life and 0 <= date.start - mention.end < 15 for date in dates),
        "vague": any(not date.exact for date in dates),
    }
