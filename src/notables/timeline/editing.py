"""What a user's corrections do to a work's events."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate

from rapidfuzz import fuzz, process

from notables.dates import Date, parse_date
from notables.dates.events import GatheredEvent, Telling, event_id, stems_of
from notables.errors import NotablesError
from notables.people.correction_kinds import Correction, Kind
from notables.people.quotations import Quotations
from notables.records import Ranking
from notables.timeline.candidates import Candidate, named_by_sentence
from notables.timeline.events import Event, date_fields

ALIKE = 80
"""Out of 100, how much like its quotation a reworded clause must be, if it has the same numbers."""
ALL_BUT_THE_SAME = 96
"""Likewise if a number differs, as when a wrong year was put right."""
SHORTEST_QUOTATION = 4
"""An added event of fewer words is the user's own, even if the work happens to have those words."""

_NUMBER = re.compile(r"\d+")


def typed_date(text: str) -> Date:
    """The date that a user typed. Raises `NotablesError` if it is none."""
    if date := parse_date(text):
        return date
    raise NotablesError(f"{text!r} is no date; write it as in 1485, 22 August 1485, 1914–1918 or 44 BC")


def quotation_of(candidate: Candidate) -> str:
    """The words by which a correction finds its event again."""
    return " ".join(candidate.text[candidate.telling.start : candidate.telling.end].split())


def added_id(correction: Correction) -> str:
    return event_id(correction.names[0], typed_date(correction.value).label)


class EventFinder:
    """Finds the event that a correction is about, among a work's candidates."""

    def __init__(self, ranking: Ranking, candidates: Sequence[Candidate]) -> None:
        self._ranking, self._candidates = ranking, candidates

    def find(self, id: str, quotation: str = "") -> Candidate | None:
        """By its id or, where an edit to the text has changed that, by the clause most like its quotation."""
        if found := self._by_id.get(id.lower()):
            return found
        near = process.extract(quotation, self._clauses, scorer=fuzz.ratio, score_cutoff=ALIKE) if quotation else []
        for clause, likeness, at in near:
            if likeness >= ALL_BUT_THE_SAME or set(_NUMBER.findall(quotation)) <= set(_NUMBER.findall(clause)):
                return self._candidates[at]
        return None

    def quoted(self, correction: Correction) -> Candidate | None:
        """The sentence that an added event quotes, under the user's date; None if the words are the user's own."""
        words, topic = correction.names[0], self._ranking.topic
        quotation = correction.at or (words if len(words.split()) >= SHORTEST_QUOTATION else "")
        if not (spans := self._quotations.find(quotation) if quotation else []):
            return None
        number = bisect_right(list(accumulate(len(sentence.text) + 1 for sentence in topic.sentences)), spans[0].start)
        if number == len(topic.sentences):
            return None
        date = typed_date(correction.value)._replace(start=0, end=0)
        text, named = topic.sentences[number].text, named_by_sentence(self._ranking).get(number, [])
        for candidate in self._candidates:
            if candidate.sentence == number and candidate.date.first == date.first:
                return candidate
        people = tuple(item.person.id for item in named)
        telling = Telling(number, 0, len(text), date, None, people, stems_of(text))
        return Candidate(GatheredEvent(added_id(correction), "", (telling,)), telling, text, named)

    @cached_property
    def _by_id(self) -> dict[str, Candidate]:
        """Any telling's id will do, since an edit can put another telling first."""
        topic, backwards = self._ranking.topic, self._candidates[::-1]
        return {c.telling.id(topic): c for c in backwards} | {c.event.id: c for c in backwards}

    @cached_property
    def _clauses(self) -> list[str]:
        return list(map(quotation_of, self._candidates))

    @cached_property
    def _quotations(self) -> Quotations:
        return Quotations(self._ranking.topic)


@dataclass
class Edits:
    """The corrections to a work's events, by the events' ids.

    Of the added events, those that quote the work are in ``quoted``, and those in the user's words in ``written``.
    """

    dropped: set[str] = field(default_factory=set)
    pinned: set[str] = field(default_factory=set)
    titles: dict[str, str] = field(default_factory=dict)
    dates: dict[str, Date] = field(default_factory=dict)
    quoted: dict[str, Candidate] = field(default_factory=dict)
    written: dict[str, Event] = field(default_factory=dict)
    unapplied: list[Correction] = field(default_factory=list)

    @classmethod
    def of(cls, corrections: Iterable[Correction], finder: EventFinder) -> "Edits":
        """Where two corrections disagree, the later one wins."""
        edits = cls()
        for correction in sorted(corrections, key=lambda correction: correction.kind != Kind.ADD_EVENT):
            if correction.kind == Kind.ADD_EVENT:
                edits._add(correction, finder.quoted(correction))
                continue
            for name in correction.names:
                if id := edits.id_of(name, correction.at, finder):
                    edits._change(id, correction)
                else:
                    edits.unapplied.append(correction)
        return edits

    def id_of(self, name: str, quotation: str, finder: EventFinder) -> str | None:
        """The id that the event has now, which had the id ``name``."""
        if name in self.quoted or name in self.written:
            return name
        return found.event.id if (found := finder.find(name, quotation)) else None

    def applied(self, event: Event) -> Event:
        """With the user's title and date."""
        id = event.id
        done = {"added": id in self.quoted or id in self.written, "pinned": id in self.pinned}
        done |= {"retitled": id in self.titles, "redated": id in self.dates}
        return replace(
            event,
            **(date_fields(self.dates[id]) if id in self.dates else {}),
            title=self.titles.get(id, event.title),
            edits=tuple(edit for edit, is_done in done.items() if is_done),
        )

    def _add(self, correction: Correction, quoted: Candidate | None) -> None:
        words, date = correction.names[0], typed_date(correction.value)
        if quoted is None:
            id = added_id(correction)
            self.written[id] = Event(**date_fields(date), id=id, title=words, text=words)
            return
        own = quoted.date
        telling = quoted.telling._replace(date=date._replace(start=own.start, end=own.end))
        self.quoted[quoted.event.id] = quoted._replace(telling=telling)
        if correction.at:
            self.titles[quoted.event.id] = words

    def _change(self, id: str, correction: Correction) -> None:
        if correction.kind == Kind.DROP_EVENT:
            self.pinned.discard(id)
            self.dropped.add(id)
        elif correction.kind == Kind.PIN_EVENT:
            self.dropped.discard(id)
            self.pinned.add(id)
        elif correction.kind == Kind.RETITLE_EVENT:
            self.titles[id] = correction.value
        else:
            self.dates[id] = typed_date(correction.value)
