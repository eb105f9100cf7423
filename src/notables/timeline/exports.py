"""Writing a timeline in any of its formats."""

from collections.abc import Iterable
from dataclasses import replace
from html import escape
from typing import Any

import orjson

from notables.dates import Date, parse_date
from notables.dates.events import DatedClause, Telling, event_id, titles_of
from notables.files import Source
from notables.output import Format, pick_format, text_output, write_rows
from notables.pages.timelines import Chronology
from notables.records import Article, Ranking, Topic
from notables.timeline.events import Event, Timeline, date_fields, in_time
from notables.timeline.formats import TimelineFormat
from notables.timeline.spreadsheet import table_rows

_EARLIEST_ON_HUMAN_SCALE = -271_820
"""TimelineJS keeps such dates in JavaScript's Date, which starts here."""


def write_timeline(
    timeline: Timeline | Chronology, out: Source | None = None, format: TimelineFormat | str | None = None
) -> None:
    """Write a timeline that was built, or one that `read_timeline` read, to ``out`` or to standard output as a table.

    The ending of ``out`` picks the format. Raises `InputError` for an unknown ending, or if ``out`` is a source.
    """
    if not isinstance(timeline, Timeline):
        timeline = _as_timeline(timeline)
    format = pick_format(TimelineFormat, format, out)
    inputs = [article.source for article in timeline.ranking.topic.articles]
    if format == TimelineFormat.HTML:
        from notables.timeline.page import render_page

        document = render_page(timeline)
    elif format == TimelineFormat.TIMELINEJS:
        document = orjson.dumps(_timelinejs(timeline), option=orjson.OPT_INDENT_2).decode()
    else:
        rows: Iterable[Any] = timeline.events
        if format == TimelineFormat.CSV:
            rows = table_rows(timeline.events)
        elif format == TimelineFormat.TABLE:
            rows = (replace(event, text=_with_referent(event)) for event in timeline.events)
        write_rows(rows, Format(format), out, shown=("id", "date", "title", "text"), inputs=inputs)
        return
    with text_output(out, inputs) as stream:
        stream.write(document + "\n")


def _as_timeline(read: Chronology) -> Timeline:
    """Each entry that has a year is an event."""
    events, clauses = [], []
    for number, entry in enumerate(read.entries):
        if entry.year is not None:
            date = parse_date(entry.date)
            if not date or date.first != entry.year:
                date = Date(0, 0, entry.year, entry.year, label=entry.date)
            telling = Telling(number, 0, len(entry.text), date._replace(start=0, end=0), None, (), frozenset())
            clauses.append(DatedClause(entry.text, telling))
            id = event_id(entry.date, entry.text, number)
            events.append(Event(**date_fields(date), id=id, title=date.label, text=entry.text, source=read.source))
    events = [
        replace(event, title=own.text or event.title) for event, own in zip(events, titles_of(clauses), strict=True)
    ]
    topic = Topic(read.title, read.title, read.title, (Article(read.title, read.title, read.source),), (), ())
    return Timeline(Ranking(topic, ()), tuple(sorted(events, key=in_time)))


def _with_referent(event: Event) -> str:
    return f"{event.text} [{event.refers_to}]" if event.refers_to else event.text


def _timelinejs(timeline: Timeline) -> dict[str, Any]:
    """As in https://timeline.knightlab.com/docs/json-format.html. Its headlines and texts are HTML."""
    ancient = any(event.year < _EARLIEST_ON_HUMAN_SCALE for event in timeline.events)
    return {
        "title": {"text": {"headline": escape(timeline.ranking.topic.name), "text": timeline.why_empty or ""}},
        "scale": "cosmological" if ancient else "human",
        "events": [_slide(event) for event in timeline.events],
    }


def _slide(event: Event) -> dict[str, Any]:
    start, end = _date(event.year, event.month, event.day), _date(event.end_year, event.end_month, event.end_day)
    # TimelineJS reads a missing month or day as the first, which can put the end before the start.
    ends_later = tuple(end.values()) > tuple(start.values())
    return {
        "unique_id": event.id,
        "start_date": start,
        **({"end_date": end} if ends_later else {}),
        "display_date": event.date,
        "text": {"headline": escape(event.title, quote=False), "text": escape(_with_referent(event), quote=False)},
        "autolink": False,
    }


def _date(year: int, month: int | None, day: int | None) -> dict[str, int]:
    return {unit: value for unit, value in (("year", year), ("month", month), ("day", day)) if value}
