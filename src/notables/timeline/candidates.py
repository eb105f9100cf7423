"""The sentences that could be events: each with the one date that dates it, and the people that it names."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from notables.dates import Date, find_passage_dates
from notables.dates.context import in_brackets, word_before
from notables.records import Mention, Person, Ranking

_DATES_THE_CLAUSE = frozenset({"in", "on", "between", "from", "during"})
_DATES_SOMETHING_ELSE = frozenset({"since", "until", "till", "before", "after", "to"})
_STATE_OR_CITATION = re.compile(r"(?:\b[Aa]s of|[(;] ?(?:see )?[A-Z][a-z]+(?: (?:and|&) [A-Z][a-z]+)?,?) $")
_FIRST_CITED_YEAR = 1950


class Named(NamedTuple):
    person: Person
    mention: Mention


class Candidate(NamedTuple):
    """``dates`` are all of the sentence's, lives included; ``named`` is in order of the text."""

    sentence: int
    text: str
    date: Date
    dates: list[Date]
    named: list[Named]
    people: list[Person]


def named_by_sentence(ranking: Ranking) -> dict[int, list[Named]]:
    """Who is named in each sentence that names anyone, in order of the text."""
    people = {person.id: person for person in ranking.people}
    named = defaultdict(list)
    for name_set in ranking.topic.name_sets:
        for mention in name_set.mentions if name_set.id in people else ():
            named[mention.sentence].append(Named(people[name_set.id], mention))
    return {number: sorted(named[number], key=lambda item: item.mention.start) for number in sorted(named)}


def dated_sentences(ranking: Ranking) -> Iterator[tuple[int, list[Date], list[Named]]]:
    """Each sentence that has any date. A passage, within which "BC" carries over, is a section."""
    named = named_by_sentence(ranking)
    for _, group in groupby(enumerate(ranking.topic.sentences), key=lambda item: item[1].section):
        numbers, texts = zip(*((number, sentence.text) for number, sentence in group), strict=True)
        for number, text, dates in zip(numbers, texts, find_passage_dates(texts), strict=True):
            if dates:
                people = named.get(number, [])
                yield number, _with_lives_marked(text, dates, people), people


def find_candidates(ranking: Ranking) -> tuple[list[Candidate], list[Date]]:
    """The candidates in order of the text, and the life dates, which date no event but tell which years matter."""
    candidates, lives = [], []
    for number, dates, named in dated_sentences(ranking):
        text = ranking.topic.sentences[number].text
        lives += [date for date in dates if date.life]
        if usable := [date for date in dates if not date.life and not _is_background(text, date)]:
            date = max(usable, key=lambda date: _fitness(text, date)) if len(usable) > 1 else usable[0]
            people = list({item.person.id: item.person for item in named}.values())
            candidates.append(Candidate(number, text, date, dates, named, people))
    return candidates, lives


def dates_the_clause(text: str, date: Date) -> bool:
    """True for "in 1066", but not for "since 1066" or "the 1066 invasion"."""
    return date.start == 0 or word_before(text, date.start) in _DATES_THE_CLAUSE


def dates_something_else(text: str, date: Date) -> bool:
    return word_before(text, date.start) in _DATES_SOMETHING_ELSE


def _is_background(text: str, date: Date) -> bool:
    """The "since 1898" in the middle of a sentence, "as of 2014" and "(Brandt, 1994)" never date its event."""
    if _STATE_OR_CITATION.search(text, max(0, date.start - 40), date.start) and date.first >= _FIRST_CITED_YEAR:
        return True
    if date.start > len("But since the ") and word_before(text, date.start) == "since":
        return True
    return in_brackets(text, date) and dates_something_else(text, date)


def _with_lives_marked(text: str, dates: list[Date], named: list[Named]) -> list[Date]:
    """Knowing the people, we can tell more lives than the words alone do, as in "Oda of the March (912)"."""
    ends = {item.mention.end for item in named}
    return [
        date._replace(life=True) if text[date.start - 2 : date.start] == " (" and date.start - 2 in ends else date
        for date in dates
    ]


def _fitness(text: str, date: Date) -> tuple[bool, ...]:
    """Of equally fit dates, the first is taken."""
    return (
        not in_brackets(text, date),
        not dates_something_else(text, date),
        date.exact,
        dates_the_clause(text, date) or word_before(text, date.start) in ("", "by", "of", "around") or bool(date.month),
    )
