"""The years of a person's life, as far as the text gives them."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from notables.dates.lives import LONGEST_LIFE
from notables.dates.points import DASH
from notables.dates.record import Date
from notables.dates.work import WorkDates
from notables.records import Mention, NameSet, Topic

_REIGNED = re.compile(r"\b(?:r\.|reigned|ruled) ?$")
_OPENING = 60
"""A name that ends this early in its sentence may have other spellings in the brackets, before the years."""

_VERB = (
    r"(?:(?:was|had|been|himself|herself) )*"
    r"(?:(?P<born>born|(?<=\()b\.)|died|(?<=\()d\.|(?<=was )(?:executed|beheaded|assassinated|murdered))(?!\w)"
)
_ASIDE = r"(?: \([^()]*\))?(?:, (?!at |in )[^,;()\d]{1,50}(?=,))?"
_AFTER_THE_NAME = re.compile(rf"\.?{_ASIDE}(?:,? who |,? | \((?:who )?){_VERB}")
_AND_THEN = re.compile(rf"[^;.]{{0,60}}?(?:, | and |; )(?:s?he )?{_VERB}")
_OPEN_SPAN = re.compile(rf"\.? \((?:(?P<born>(?=\d+\??{DASH}+\)))|\??{DASH})")
_UP_TO_THE_DATE = re.compile(
    r"(?:(?!\b(?:wh\w+|after|before|until|since|but|and|that|as|s?he|[a-z]+ing|was|had)\b)[^;:—]){0,70}"
)
_BEFORE_THE_NAME = re.compile(r",? (?:the )?(?:[\w-]+,? ){0,3}")
_GOVERNED = re.compile(r"\b(?:of|to|by|with|from|against|under|for|than) (?:the (?:\w+ )?)?$")


class Life(NamedTuple):
    """``is_reign`` says that the text marks the years as a reign. Unmarked years may be a reign too."""

    first: int
    last: int
    is_reign: bool
    circa: bool = False


def life_of(person: NameSet, topic: Topic, dates: WorkDates, counts: Callable[[Mention], bool] = bool) -> Life | None:
    """From the first of their mentions that has a span of years in brackets, and that ``counts``."""
    for mention in person.mentions:
        for date in dates.dates[mention.sentence]:
            if date.life and date.exact and date.last > date.first:
                between = topic.sentences[mention.sentence].text[mention.end : date.start]
                is_open = between.lstrip(". ").startswith("(") and between.count("(") > between.count(")")
                is_own = len(between) <= 12 or (mention.end < _OPENING and not re.search(r"\),? [^(]*\($", between))
                if is_open and is_own and counts(mention):
                    return Life(date.first, date.last, bool(_REIGNED.search(between)), date.circa)
    return None


def birth_and_death(
    person: NameSet, topic: Topic, dates: WorkDates, counts: Callable[[Mention], bool] = bool
) -> tuple[Date | None, Date | None]:
    """As in "Otto Berger was born in 1601", "In 1665 Berger died" and "Berger (d. 1665)", at mentions that ``counts``.

    Either is None if the text does not give it, or gives two years for it.
    """
    told: dict[bool, dict[int, Date]] = {True: {}, False: {}}
    for mention in person.mentions:
        if own := dates.dates[mention.sentence]:
            for is_birth, date in _told_at(mention, topic.sentences[mention.sentence].text, own):
                if date.exact and date.first == date.last and not date.carried and counts(mention):
                    told[is_birth][date.first] = date
    born, died = (next(iter(years.values())) if len(years) == 1 else None for years in told.values())
    return (None, None) if born and died and not 0 <= died.first - born.first <= LONGEST_LIFE else (born, died)


def _told_at(mention: Mention, text: str, dates: tuple[Date, ...]) -> Iterator[tuple[bool, Date]]:
    """The dates of a birth (True) and of a death (False) that the words around one name give."""
    verb = _AFTER_THE_NAME.match(text, mention.end) or _OPEN_SPAN.match(text, mention.end)
    if not verb:
        return
    front = mention.start - len(mention.title) - bool(mention.title)
    in_brackets = verb[0].count("(") > verb[0].count(")")
    if not in_brackets and _GOVERNED.search(text, max(0, front - 25), max(0, front)):
        return  # In "the son of Otto, who died", it is not clear who died.
    if date := _date_after(verb, text, dates):
        yield verb["born"] is not None, date
        if (second := _AND_THEN.match(text, date.end)) and (later := _date_after(second, text, dates)):
            yield second["born"] is not None, later
    elif dates[0].told and " who " not in verb[0] and _BEFORE_THE_NAME.fullmatch(text, dates[0].end, max(0, front)):
        yield verb["born"] is not None, dates[0]


def _date_after(verb: re.Match[str], text: str, dates: tuple[Date, ...]) -> Date | None:
    """The next date, if it is in the verb's own clause."""
    date = next((date for date in dates if date.start >= verb.end()), None)
    return date if date and _UP_TO_THE_DATE.fullmatch(text, verb.end(), date.start) else None
