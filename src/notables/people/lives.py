"""The years that a text gives in brackets after a person's name."""

import re
from collections.abc import Callable
from typing import NamedTuple

from notables.dates.work import WorkDates
from notables.records import Mention, NameSet, Topic

_REIGNED = re.compile(r"\b(?:r\.|reigned|ruled) ?$")
_OPENING = 60
"""A name that ends this early in its sentence may have other spellings in the brackets, before the years."""


class Life(NamedTuple):
    """``is_reign`` says that the text marks the years as a reign. Unmarked years may be a reign too."""

    first: int
    last: int
    is_reign: bool


def life_of(person: NameSet, topic: Topic, dates: WorkDates, counts: Callable[[Mention], bool] = bool) -> Life | None:
    """From the first of their mentions that has a span of years in brackets, and that ``counts``."""
    for mention in person.mentions:
        for date in dates.dates[mention.sentence]:
            if date.life and date.exact and date.last > date.first:
                between = topic.sentences[mention.sentence].text[mention.end : date.start]
                is_open = between.lstrip(". ").startswith("(") and between.count("(") > between.count(")")
                is_own = len(between) <= 12 or (mention.end < _OPENING and not re.search(r"\),? [^(]*\($", between))
                if is_open and is_own and counts(mention):
                    return Life(date.first, date.last, bool(_REIGNED.search(between)))
    return None
