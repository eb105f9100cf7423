"""Putting a lone year into the right era, by the names that stand beside it.

In a chapter that goes by theme, the numbers around "Caracalla in 212" may all be BC. But elsewhere the work has
Caracalla beside other years, and those are AD.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from notables.dates.record import Date

BESIDE = 80
"""So many characters on each side of a year are searched for names."""
LIFETIME = 40
"""A name speaks for a year if it stands elsewhere beside one that is at most so many years away."""
MOST_USES = 12
"""A name that stands beside more years than this, such as "Rome", speaks for none."""

_NAME = re.compile(r"(?<=[a-z,] )[A-ZÆ][^\W\d_A-Z]{3,}")


def by_their_names(
    dates: Sequence[Date | None], options: Sequence[Mapping[str, Date]], places: Sequence[tuple[str, int]]
) -> list[Date | None]:
    """The dates, with a plain year that was read as BC moved to AD if a name speaks for that and none for BC.

    ``options`` has each date in every era that it can be of, and ``places`` its sentence and its offset there.
    """
    names = [set(_NAME.findall(text, max(0, at - BESIDE), at + BESIDE)) for text, at in places]
    beside: dict[str, list[tuple[Date, str]]] = defaultdict(list)
    for date, own, (text, _) in zip(dates, names, places, strict=True):
        if date and date.exact:
            for name in own:
                beside[name].append((date, text))

    def is_spoken_for(date: Date, at: int) -> bool:
        rare = (beside[name] for name in names[at] if len(beside[name]) <= MOST_USES)
        others = (other for uses in rare for other, text in uses if text != places[at][0])
        return any(abs(other.first - date.first) <= LIFETIME for other in others)

    settled = list(dates)
    for at, (date, eras) in enumerate(zip(dates, options, strict=True)):
        is_in_doubt = date and date.exact and date.first < 0 and "AD" in eras
        if date and is_in_doubt and is_spoken_for(eras["AD"], at) and not is_spoken_for(date, at):
            settled[at] = eras["AD"]
    return settled
