"""Each place where a work tells something with a date."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from notables.dates import Date, WorkDates
from notables.dates.events.names import EventName, find_event_names
from notables.dates.events.vocabulary import stems_of
from notables.ids import short_hash
from notables.records import Topic

MOST_IN_A_SENTENCE = 12
"""A sentence with more dates than this is a list, and only its first so many are read as events."""

_BOUNDARIES = [re.compile(mark) for mark in (r"; ", r", (?=and |but |wh|then )", r" (?=and |but |wh)", r"[,)] ")]
_BESIDE_THE_DATE = re.compile(r",? ?(?:\(|(?:in|of|on|from) (?:the year )?)?")
_AS_BACKGROUND = re.compile(
    r"(?i)\b(?:during|after|before|following|since|until|of|from|throughout|despite) (?:the )?$"
)
_ONLY_DATES = re.compile(
    r"(?:The (?:date|year|day) (?:was|is)|(?:This|That|It|These|All this)(?: \w+){0,2} "
    r"(?:happened|occurred|took place|was|were)) (?:on |in )?(?:the (?:year )?)?"
)


class Telling(NamedTuple):
    """The clause ``text[start:end]`` of the numbered sentence, which tells what happened at ``date``.

    ``name`` is what the clause calls the event, if anything, and ``people`` are the ids of the name sets that it
    names. Where the next sentence does nothing but give the date, the date's offsets are both 0.
    """

    sentence: int
    start: int
    end: int
    date: Date
    name: EventName | None
    people: tuple[str, ...]
    stems: frozenset[str]

    def id(self, topic: Topic) -> str:
        """An id that depends on nothing outside the sentence but its year."""
        return short_hash(topic.sentences[self.sentence].text, self.date.start, abs(self.date.first))[:10]


def find_tellings(topic: Topic, dates: WorkDates) -> Iterator[Telling]:
    """In order of the text. "Richelieu died in 1642, and Louis XIII in 1643" has two."""
    named = defaultdict(list)
    for name_set in topic.name_sets:
        for mention in name_set.mentions:
            named[mention.sentence].append((mention.start, name_set.id))
    for number, own in enumerate(dates.dates):
        if not own or not (told := dates.told(number)[:MOST_IN_A_SENTENCE]):
            continue
        if _dates_the_sentence_before(topic, dates, number, told):
            number, told = number - 1, [told[0]._replace(start=0, end=0)]
        text = topic.sentences[number].text
        names, people = list(find_event_names(text)), sorted(named.get(number, ()))
        cuts = [0, *(_boundary(text, one.end, other.start) for one, other in pairwise(told)), len(text)]
        for date, (start, end) in zip(told, pairwise(cuts), strict=True):
            yield Telling(
                number,
                start,
                end,
                date,
                _name_of(text, date, [name for name in names if start <= name.start < end]) if names else None,
                tuple(dict.fromkeys([person for at, person in people if start <= at < end])),
                stems_of(text[start:end]),
            )


def is_beside(text: str, name: EventName, date: Date) -> bool:
    """True for "the Peace of Westphalia (1648)" and "the 1707 Act of Union"."""
    return name.start == date.end + 1 or bool(_BESIDE_THE_DATE.fullmatch(text, name.end, max(date.start, name.end + 1)))


def _dates_the_sentence_before(topic: Topic, dates: WorkDates, number: int, told: Sequence[Date]) -> bool:
    """Whether it says no more than "The date was 21 April 1526", after a sentence that has no date."""
    sentence = topic.sentences[number]
    if len(told) > 1 or not sentence.offset or not number or dates.told(number - 1):
        return False
    return bool(_ONLY_DATES.fullmatch(sentence.text, 0, told[0].start)) and sentence.text[told[0].end :][:1] in ".,;"


def _boundary(text: str, start: int, end: int) -> int:
    """Where, between two dates, the second one's clause begins."""
    return next((match.end() for mark in _BOUNDARIES if (match := mark.search(text, start, end))), start)


def _name_of(text: str, date: Date, names: Sequence[EventName]) -> EventName | None:
    """The name beside the date, or else the first that is not background, as in "during the Korean War"."""
    beside = (name for name in names if is_beside(text, name, date))
    told = (name for name in names if not _AS_BACKGROUND.search(text, max(0, name.start - 16), name.start))
    return next(beside, None) or next(told, None)
