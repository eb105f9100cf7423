"""Each place where a work tells something with a date."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from notables.dates import Aside, Date, WorkDates
from notables.dates.events.names import EventName, find_event_names
from notables.dates.events.vocabulary import WORDS, stems_of
from notables.dates.steps import date_at
from notables.ids import short_hash
from notables.numerals import year_text
from notables.records import Topic

MOST_IN_A_SENTENCE = 12
"""A sentence with more dates than this is a list, and only its first so many are read as events."""
OPENING = 3
"""A biography gives its dates of birth and death within so many sentences."""
YEAR_REACH = 12
"""For so many sentences after a date, a named event is taken to be of that year, if the next date is so too."""

_BATTLE_OR_TREATY = re.compile(r"(?:attle|iege|reaty|eace) of ")
_BOUNDARIES = [re.compile(mark) for mark in (r"; ", r", (?=and |but |wh|then )", r" (?=and |but |wh)", r"[,)] ")]
_BESIDE_THE_DATE = re.compile(r",? ?(?:\(|(?:in|of|on|from) (?:the year )?)?")
_AS_BACKGROUND = re.compile(
    r"(?i)\b(?:during|after|before|following|since|until|of|from|throughout|despite|than) (?:the )?(?:\w+ )?$"
)
_ONLY_DATES = re.compile(
    r"(?:The (?:date|year|day|time) (?:was|is)|(?:This|That|It|These|All this)(?: \w+){0,2} "
    r"(?:happened|occurred|took place|was|were)) (?:on |in )?(?:the (?:year )?)?"
)


class Telling(NamedTuple):
    """The clause ``text[start:end]`` of the numbered sentence, which tells what happened at ``date``.

    ``name`` is what the clause calls the event, if anything, and ``people`` are the ids of the name sets that it
    names. Where another sentence gives the date, its offsets are both 0.
    """

    sentence: int
    start: int
    end: int
    date: Date
    name: EventName | None
    people: tuple[str, ...]
    stems: frozenset[str]

    def id(self, topic: Topic) -> str:
        """An id that depends on nothing outside the sentence."""
        return event_id(topic.sentences[self.sentence].text, self.date.start)


def event_id(*parts: object) -> str:
    """It is short enough to type, and starts with a letter so that no spreadsheet takes it for a number."""
    return f"e{short_hash(*parts)[:8]}"


def find_tellings(topic: Topic, dates: WorkDates) -> Iterator[Telling]:
    """In order of the text. "Richelieu died in 1642, and Louis XIII in 1643" has two."""
    named = defaultdict(list)
    for name_set in topic.name_sets:
        for mention in name_set.mentions:
            named[mention.sentence].append((mention.start, mention.end, name_set.id))
    last: Telling | None = None
    for number, own in enumerate(dates.dates):
        if not own:
            if last and number - last.sentence <= YEAR_REACH and (telling := _named_only(topic, dates, number, last)):
                yield telling._replace(people=tuple(dict.fromkeys(p for *_, p in sorted(named.get(number, ())))))
            continue
        text = topic.sentences[number].text
        if number < OPENING and (opens := _birth_and_death(number, text, own[0], named.get(number, ()))):
            yield from opens
            continue
        names = list(find_event_names(text))
        told = _dates_of_events(text, own[:MOST_IN_A_SENTENCE], names, [end for _, end, _ in named.get(number, ())])
        if not told:
            continue
        if _dates_the_sentence_before(topic, dates, number, told):
            number, told = number - 1, [told[0]._replace(start=0, end=0)]
            names = list(find_event_names(text := topic.sentences[number].text))
        people = sorted(named.get(number, ()))
        cuts = [0, *(_boundary(text, one.end, other.start) for one, other in pairwise(told)), len(text)]
        for date, (start, end) in zip(told, pairwise(cuts), strict=True):
            last = Telling(
                number,
                start,
                end,
                date,
                _name_of(text, date, [name for name in names if start <= name.start < end]) if names else None,
                tuple(dict.fromkeys([person for at, _, person in people if start <= at < end])),
                stems_of(text[start:end]),
            )
            yield last


def is_beside(text: str, name: EventName, date: Date) -> bool:
    """True for "the Peace of Westphalia (1648)" and "the 1707 Act of Union"."""
    if date.start < name.end:
        return date.end > 0 and name.start == date.end + 1 and text.endswith(("the ", "The "), 0, date.start)
    return bool(_BESIDE_THE_DATE.fullmatch(text, name.end, date.start))


def _birth_and_death(number: int, text: str, life: Date, named: Sequence[tuple[int, int, str]]) -> list[Telling]:
    """Those of "Oda (23 November 912 – 7 May 973) was a queen", with which a biography opens."""
    if not (life.life and life.day and life.last_day and life.first != life.last and named):
        return []
    start, end, person = min(named)
    ends = {"Birth": (life.first, life.month, life.day), "Death": (life.last, life.last_month, life.last_day)}
    return [
        Telling(
            number,
            at,
            len(text),
            date_at(life.start + at, life.end, *day)._replace(aside=Aside.LIFE, carried=False, relative=False),
            EventName(start, end, f"{word} of {text[start:end]}", brief=True),
            (person,),
            stems_of(f"{word} {'died' if at else 'born'} {text[start:end]}"),
        )
        for at, (word, day) in enumerate(ends.items())
        if end <= life.start
    ]


def _named_only(topic: Topic, dates: WorkDates, number: int, last: Telling) -> Telling | None:
    """An undated sentence that tells of a battle or a treaty by name is of the year that the story has just reached."""
    sentence, year = topic.sentences[number], last.date.first
    if not _BATTLE_OR_TREATY.search(sentence.text) or " had " in sentence.text:
        return None
    in_the_year = last.date.exact and year == last.date.last == dates.years[number] and not last.date.circa
    if not in_the_year or topic.sentences[last.sentence].section != sentence.section:
        return None
    following = next((dates.told(n) for n in range(number, min(number + 40, len(dates.dates))) if dates.told(n)), [])
    date = Date(0, 0, year, year, carried=True, label=year_text(year))
    name = _name_of(sentence.text, date, [name for name in find_event_names(sentence.text) if name.brief])
    if name and following and following[0].first == year:
        return Telling(number, 0, len(sentence.text), date, name, (), stems_of(sentence.text))
    return None


def _dates_of_events(text: str, dates: Sequence[Date], names: Sequence[EventName], ends: Sequence[int]) -> list[Date]:
    """The dates of what a sentence tells, and those of the events that it names in passing.

    ``ends`` are where its people's names end. "Oda (c. 912)" dates a person, and "broke the 1815 treaty in 1830" is
    an event of 1830 alone.
    """
    found = []
    for date in dates:
        is_named = any(is_beside(text, name, date) for name in names)
        if date.told and not is_named:
            if not (date.circa and date.start - len(" (") in ends and text[date.start - 1] == "("):
                found.append((date, _is_of_a_noun(text, date)))
        elif date.told or (
            date.exact
            and date.aside in (Aside.LIMIT, Aside.OTHER_TIME)
            and (is_named or text.startswith((", when ", " when "), date.end))
        ):
            found.append((date, False))
    return [date for date, is_of_a_noun in found if not is_of_a_noun] or [date for date, _ in found]


def _dates_the_sentence_before(topic: Topic, dates: WorkDates, number: int, told: Sequence[Date]) -> bool:
    """Whether it says no more than "The date was 21 April 1526", after a sentence that has no date."""
    sentence = topic.sentences[number]
    if len(told) > 1 or not number or topic.sentences[number - 1].section != sentence.section or dates.told(number - 1):
        return False
    return bool(_ONLY_DATES.fullmatch(sentence.text, 0, told[0].start)) and sentence.text[told[0].end :][:1] in ".,;"


def _is_of_a_noun(text: str, date: Date) -> bool:
    """True for "the 1815 treaty" and "the treaty of 1815", but not for "the spring of 1815"."""
    *_, second_last, last = ["", "", *text[max(0, date.start - 30) : date.start].lower().split()]
    return (last == "the" and date.exact and not date.month) or (last == "of" and second_last not in WORDS["times"])


def _boundary(text: str, start: int, end: int) -> int:
    """Where, between two dates, the second one's clause begins."""
    return next((match.end() for mark in _BOUNDARIES if (match := mark.search(text, start, end))), start)


def _name_of(text: str, date: Date, names: Sequence[EventName]) -> EventName | None:
    """The name beside the date, or else the first that is not background, as in "during the Korean War"."""
    beside = (name for name in names if is_beside(text, name, date))
    told = (name for name in names if not _AS_BACKGROUND.search(text, max(0, name.start - 30), name.start))
    return next(beside, None) or next(told, None)
