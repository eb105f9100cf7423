"""A timeline as a table that a user edits, and the corrections that the edits amount to."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from notables.dates import Date, parse_date
from notables.dates.record import MONTHS
from notables.errors import InputError, NotablesError
from notables.files import Source
from notables.ids import short_hash
from notables.numerals import whole_number, year_text
from notables.people.correction_kinds import Correction, Kind, make_correction
from notables.tables import read_table
from notables.timeline.building import timeline_of
from notables.timeline.editing import added_id, typed_date
from notables.timeline.events import Event, Timeline

NEIGHBOURS = 50
"""Each row lists the ids of so many rows on each side, by which a deleted row is told from one never exported."""

_YES = ("yes", "y", "x", "true", "1", "pin", "pinned")


def table_rows(events: Sequence[Event]) -> Iterator[dict[str, Any]]:
    """The rows of a CSV export: each event's fields, then the columns ``pin`` and ``as_exported``.

    The last has the ids around the row, hashes of its title and of its year, month and day, and its date. By these
    the user's own edits are told from what has changed in the graph or the text since.
    """
    ids = [event.id for event in events]
    for at, event in enumerate(events):
        around = " ".join(ids[max(0, at - NEIGHBOURS) : at + NEIGHBOURS + 1])
        exported = f"{around} / {_digest(event.title)} / {_digest(_parts(event))} / {event.date}"
        yield asdict(event) | {"pin": "yes" if "pinned" in event.edits else "", "as_exported": exported}


def read_timeline_edits(source: Source, timeline: Timeline, *, era: str | None = None) -> list[Correction]:
    """The corrections that a user made by editing a CSV export of this work's timeline, of any length or span.

    A deleted row drops its event, a row without an id adds one, a changed title or date replaces it, and "yes" under
    ``pin`` pins it. What the timeline already has is left out. Raises `InputError`, with the line, for a row that
    cannot be understood.
    """
    whole = timeline_of(timeline.ranking, 10**6, era=era, corrections=timeline.corrections)
    events, dropped = {e.id: e for e in (*whole.events, *whole.dropped)}, {event.id for event in whole.dropped}
    found: list[Correction] = []
    present: set[str] = set()
    exported: set[str] = set()
    for line, row in read_table(source, ["id"]):
        id = row["id"].lower()
        around, _, as_exported = row.get("as_exported", "").partition(" / ")
        exported.update(around.split())
        try:
            if not id:
                found += [correction for correction in _added(row, events) if correction not in found]
            elif id not in events:
                raise NotablesError(f"the work has no event with the id {id!r}; leave the id empty to add an event")
            elif id in present:
                raise NotablesError(f"the id {id!r} stands twice; leave the id empty to add an event")
            else:
                present.add(id)
                found += _changes(row, events[id], as_exported)
        except NotablesError as error:
            raise InputError(source, str(error), line) from None
    found += [Correction(Kind.DROP_EVENT, (id,)) for id in sorted(exported & events.keys() - present - dropped)]
    return [correction._replace(topic=timeline.ranking.topic.id) for correction in found]


def _added(row: Mapping[str, str], events: Mapping[str, Event]) -> Iterator[Correction]:
    title, words = row.get("title", ""), row.get("text") or row.get("title")
    date = typed_date(row["date"]) if row.get("date") else _date_in_parts(row)
    if not words or not date:
        raise NotablesError("a new event needs a date, and a title or a text")
    added = make_correction(Kind.ADD_EVENT, [words], date.label)
    known = events.get(id := added_id(added))
    if not known:
        yield added
    if title and title != (known.title if known else words):
        yield make_correction(Kind.RETITLE_EVENT, [id], title)


def _changes(row: Mapping[str, str], event: Event, as_exported: str) -> Iterator[Correction]:
    marks = as_exported.split(" / ", 2)
    digest, parts, label = marks if len(marks) == 3 else ("", _digest(_parts(event)), event.date)
    title = " ".join(row.get("title", "").split())
    if title and title != event.title and _digest(title) != digest:
        yield make_correction(Kind.RETITLE_EVENT, [event.id], title)
    if (date := _new_date(row, event, parts, label)) and date.label != event.date:
        yield make_correction(Kind.REDATE_EVENT, [event.id], date.label)
    if row.get("pin", "").lower() in _YES and "pinned" not in event.edits:
        yield make_correction(Kind.PIN_EVENT, [event.id])


def _digest(value: object) -> str:
    return short_hash(value)[:6]


def _parts(event: Event) -> list[int]:
    return [event.year, event.month or 0, event.day or 0]


def _new_date(row: Mapping[str, str], event: Event, parts: str, label: str) -> Date | None:
    """The column ``date`` if it is no longer ``label``, or else ``year``, ``month`` and ``day`` if they changed."""
    written, old = row.get("date", ""), parse_date(label)
    if written and written != label and not (old and _is_respelt(written, old)):
        return typed_date(written)
    cells = {"month": str(event.month or ""), "day": str(event.day or ""), **row}
    numbers = [whole_number(cells.get(unit) or "0") for unit in ("year", "month", "day")]
    return None if _digest(numbers) == parts else _date_in_parts(cells)


def _is_respelt(written: str, old: Date) -> bool:
    """Whether it is the old date as a spreadsheet saves it: "22-Aug-05" or "8/22/1905" for 22 August 1905."""
    if (date := parse_date(written)) and date.label == old.label:
        return True
    if not old.month or not re.search(r"[-/.]", written):
        return False
    name = MONTHS[old.month - 1][:3].lower()
    parts = sorted(map(int, re.findall(r"\d+", re.sub(rf"{name}[a-z]*", f" {old.month} ", written.lower()))))
    days = [[old.day]] if old.day else [[], [1]]
    return any(parts == sorted([year, old.month, *day]) for year in (old.first, old.first % 100) for day in days)


def _date_in_parts(row: Mapping[str, str]) -> Date | None:
    if not row.get("year"):
        return None
    year, month, day = (whole_number(row.get(unit) or "0") for unit in ("year", "month", "day"))
    if not year or month is None or day is None or not 0 <= month <= len(MONTHS) or (day and not month):
        raise NotablesError("the year, month and day are no date; write whole numbers, with a minus for BC")
    if not month:
        return typed_date(year_text(year)) if abs(year) < 10_000 else None
    return typed_date(f"{day or ''} {MONTHS[month - 1]} {'AD ' * (0 < year < 100)}{year_text(year)}")
