"""Writing a timeline in any of its formats."""

from html import escape
from typing import Any

import orjson

from notables.files import Source
from notables.output import Format, pick_format, text_output, write_rows
from notables.timeline.events import Event, Timeline
from notables.timeline.formats import TimelineFormat

_EARLIEST_ON_HUMAN_SCALE = -271_820
"""TimelineJS keeps such dates in JavaScript's Date, which starts here."""


def write_timeline(timeline: Timeline, out: Source | None = None, format: TimelineFormat | str | None = None) -> None:
    """Write to ``out``, whose ending picks the format, or to standard output as a table."""
    format = pick_format(TimelineFormat, format, out)
    inputs = [article.source for article in timeline.ranking.topic.articles]
    if format == TimelineFormat.HTML:
        from notables.timeline.page import render_page

        document = render_page(timeline)
    elif format == TimelineFormat.TIMELINEJS:
        document = orjson.dumps(_timelinejs(timeline), option=orjson.OPT_INDENT_2).decode()
    else:
        write_rows(timeline.events, Format(format), out, shown=("date", "people", "section", "text"), inputs=inputs)
        return
    with text_output(out, inputs) as stream:
        stream.write(document + "\n")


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
    headline = ", ".join(event.people) or event.section or event.chapter
    return {
        "unique_id": f"sentence-{event.sentence}",
        "start_date": start,
        **({"end_date": end} if end != start else {}),
        "display_date": event.date,
        "text": {"headline": escape(headline, quote=False), "text": escape(event.text, quote=False)},
        "autolink": False,
    }


def _date(year: int, month: int | None, day: int | None) -> dict[str, int]:
    return {unit: value for unit, value in (("year", year), ("month", month), ("day", day)) if value}
