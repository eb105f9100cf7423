"""A timeline and its rows."""

from dataclasses import dataclass
from typing import Any

from notables.dates import Date, Precision
from notables.people.correction_kinds import Correction
from notables.records import Ranking


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    """Something that happened, with the sentence of the work that tells it best, unchanged.

    ``date`` is for reading and keeps the precision: "late 5th century BC". ``year`` and ``end_year`` are the first
    and last year that it covers, negative for BC. ``sentence`` and ``also_in`` index the topic's sentences; an event
    that a user added in their own words has none. ``refers_to`` is the "he" or "she" whom the sentence does not name.
    ``edits`` says what a user did to it: "added", "pinned", "retitled" or "redated".
    """

    year: int
    date: str
    text: str
    people: tuple[str, ...] = ()
    score: float = 1.0
    section: str = ""
    chapter: str = ""
    source: str = ""
    sentence: int | None = None
    precision: Precision
    circa: bool
    month: int | None
    day: int | None
    end_year: int
    end_month: int | None
    end_day: int | None
    id: str
    title: str
    page: str | None = None
    refers_to: str | None = None
    also_in: tuple[int, ...] = ()
    edits: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Timeline:
    """``events`` are in order of time, and so are those that a user ``dropped``.

    ``runners_up`` are the events that would come next in a longer timeline, best first. ``corrections`` are those
    that it was made with, and ``unapplied`` those of them whose event the text no longer tells.
    """

    ranking: Ranking
    events: tuple[Event, ...]
    runners_up: tuple[Event, ...] = ()
    dropped: tuple[Event, ...] = ()
    corrections: tuple[Correction, ...] = ()
    unapplied: tuple[Correction, ...] = ()
    why_empty: str | None = None


def date_fields(date: Date) -> dict[str, Any]:
    """The fields of an `Event` that come from its date."""
    return {
        "year": date.first,
        "date": date.label,
        "precision": date.precision,
        "circa": date.circa,
        "month": date.month,
        "day": date.day,
        "end_year": date.last,
        "end_month": date.last_month,
        "end_day": date.last_day,
    }


def in_time(event: Event) -> tuple[int, ...]:
    """The key that puts events in order of time, and those of one date in order of the text."""
    return event.year, event.month or 0, event.day or 0, event.sentence or 0
