"""Reading session logs: the TREC Session track's XML, or JSON Lines."""

from collections.abc import Iterator, Mapping
from typing import Any

from notables.errors import InputError
from notables.files import Source
from notables.pages.json_lines import json_objects, lowered
from notables.report import Report
from notables.session.collection import is_markup
from notables.session.fields import document_in, identifier, text_in
from notables.session.records import Click, Document, History, Turn
from notables.session.track_xml import read_track_xml, unshown_click


def read_log(source: Source, report: Report | None = None) -> list[History]:
    """The sessions that have a current query. A click on nothing that was shown is left out and reported."""
    report = report or Report()
    histories = list(read_track_xml(source, report) if is_markup(source) else _json_lines(source, report))
    if not histories:
        raise InputError(source, "no session with a current query")
    return histories


def _json_lines(source: Source, report: Report) -> Iterator[History]:
    turns: dict[str, list[Turn]] = {}
    about: dict[str, dict[str, str]] = {}
    for number, record in json_objects(source):
        fields = lowered(record)
        try:
            session = identifier(fields.get("session"), '"session"')
            if "query" not in fields:
                raise ValueError('no "query"')
            turn = Turn(text_in(fields, "query"), tuple(map(_result, _items(fields, "results"))))
            clicks = []
            for click in _items(fields, "clicks"):
                target, dwell = _click(click)
                if (position := turn.position(target)) is not None:
                    clicks.append(Click(position, dwell))
                else:
                    unshown_click(target, source, number, report)
            turns.setdefault(session, []).append(turn._replace(clicks=tuple(clicks)))
            given = (name for name in ("topic", "subject", "narrative") if name in fields)
            about.setdefault(session, {}).update({name: text_in(fields, name).strip() for name in given})
        except ValueError as error:
            raise InputError(source, str(error), number) from None
    for session, (*earlier, current) in turns.items():
        # What followed the current query is the answer, which a run must not see.
        yield History(session, (*earlier, Turn(current.query)), **about[session])


def _items(fields: Mapping[str, Any], name: str) -> list[Any]:
    if not isinstance(items := fields.get(name, []), list):
        raise ValueError(f'"{name}" must be a list')
    return items


def _result(item: object) -> Document:
    return document_in(item if isinstance(item, dict) else {"id": item})


def _click(item: object) -> tuple[int | str, float | None]:
    """A rank or a document's id, and the dwell time."""
    fields = lowered(item if isinstance(item, dict) else {"id" if isinstance(item, str) else "rank": item})
    try:
        target = int(str(fields["rank"])) if "rank" in fields else document_in(fields).id
        dwell = float(str(fields["dwell"])) if "dwell" in fields else None
        if dwell is None or dwell >= 0:
            return target, dwell
    except ValueError:
        pass
    raise ValueError(f'a click has a "rank" or an "id", and may have a "dwell" in seconds; not {repr(item)[:60]}')
