"""Documents in JSON Lines, under the field names that their sources use."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import orjson

from notables import files
from notables.errors import InputError
from notables.files import Source
from notables.report import Report

FIELDS = {
    "id": ("id", "stream_id", "docno", "doc_id", "docid", "_id", "url"),
    "time": ("time", "timestamp", "date", "published"),
    "title": ("title", "headline"),
    "text": ("text", "body", "content", "contents", "snippet"),
    "link": ("url", "link"),
}
"""For each part of a document, the fields that can hold it, in any letter case. The first that has a value counts."""


class JsonRecord(NamedTuple):
    """``id``, ``time`` and ``link`` are None where the record has none. ``time`` is as given."""

    id: str | None
    time: str | float | None
    title: str
    text: str
    link: str | None = None


def json_record(record: Mapping[str, Any], *, for_search: bool = False) -> JsonRecord:
    """The document in a parsed line. Raises ValueError with the reason if the line holds none.

    ``for_search`` joins all the fields that hold text, and accepts a record that has none.
    """
    id, time, title, text = record.get("id"), record.get("time"), record.get("title", ""), record.get("text")
    if type(id) is type(title) is type(text) is type(time) is str and id.strip() and len(record) <= 4:
        return JsonRecord(id, time, title, text)
    fields = lowered(record)
    id, time, title, text, link = (
        next((fields[name] for name in names if fields.get(name, "") != ""), None) for names in FIELDS.values()
    )
    if not for_search and not any(key.strip().lower() in FIELDS["text"] for key in record):
        raise ValueError('the record has no "text"')
    texts = [fields[name] for name in FIELDS["text"] if name in fields] if for_search else [text or ""]
    if any(isinstance(value, list | dict | bool) for value in (title, *texts)):
        raise ValueError('"title" and "text" must be strings')
    if any(isinstance(value, list | dict | bool) for value in (id, time)):
        raise ValueError('"id" and "time" must be strings or numbers')
    named = str(id) if id is not None and str(id).strip() else None
    return JsonRecord(named, time, str(title or ""), "\n".join(map(str, texts)), link if type(link) is str else None)


def lowered(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Keys in lower case, and without null values. 2.0, as pandas writes a column with gaps, is 2."""
    return {
        key.strip().lower(): int(value) if type(value) is float and value.is_integer() else value
        for key, value in fields.items()
        if value is not None
    }


def json_object(line: bytes | str) -> dict[str, Any]:
    """One line, parsed. Raises ValueError with the reason if it is no JSON object."""
    try:
        value = orjson.loads(line)
    except orjson.JSONDecodeError as error:
        raise ValueError(f"not a whole JSON object on one line ({error.msg})") from None
    if not isinstance(value, dict):
        raise ValueError("expected one JSON object a line")
    return value


def json_objects(source: Source) -> Iterator[tuple[int, dict[str, Any]]]:
    """The objects of a file, with their line numbers. A bad line raises `InputError`."""
    for number, line in files.lines(source):
        if line.strip():
            try:
                yield number, json_object(line)
            except ValueError as error:
                raise InputError(source, str(error), number) from None


def json_records(
    lines: Iterable[tuple[int, bytes]], source: Source, report: Report | None
) -> Iterator[tuple[int, JsonRecord]]:
    """The documents of numbered lines. With a report, a bad line is skipped, unless it is the first or is cut off."""
    for number, line in lines:
        if line.strip():
            try:
                yield number, json_record(json_object(line))
            except ValueError as error:
                problem = InputError(source, str(error), number)
                if report is None or number == 1 or not line.endswith(b"\n"):
                    raise problem from None
                report.skip(problem, "lines skipped")
