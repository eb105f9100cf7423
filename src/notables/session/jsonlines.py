"""The objects of a JSON Lines file, and their fields, with located errors."""

from collections.abc import Iterator, Mapping
from typing import Any

import orjson

from notables import files
from notables.errors import InputError
from notables.files import Source
from notables.session.records import Document

ID_FIELDS = ("id", "docno", "doc_id", "docid", "_id")
TEXT_FIELDS = ("text", "contents", "content", "body", "snippet")


def objects(source: Source) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in files.lines(source):
        if line.strip():
            try:
                value = orjson.loads(line)
            except orjson.JSONDecodeError as error:
                raise InputError(source, f"not a whole JSON object on one line ({error.msg})", number) from None
            if not isinstance(value, dict):
                raise InputError(source, "expected one JSON object a line", number)
            yield number, lowered(value)


def lowered(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Keys in lower case, and without null values. 2.0, as pandas writes a column with gaps, is 2."""
    return {key.strip().lower(): _plain(value) for key, value in fields.items() if value is not None}


def _plain(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def identifier(value: object, what: str) -> str:
    """An id as a TREC run can hold it. Raises ValueError, for the caller to locate."""
    if value is None:
        raise ValueError(f"no {what}")
    if isinstance(value, bool) or not isinstance(value, str | int) or len(str(value).split()) != 1:
        raise ValueError(f"the {what} must be one word or a whole number, not {repr(value)[:60]}")
    return str(value).strip()


def text(fields: Mapping[str, Any], name: str) -> str:
    value = fields.get(name, "")
    if isinstance(value, list | dict | bool):
        raise ValueError(f'"{name}" must be text')
    return str(value)


def document(fields: Mapping[str, Any]) -> Document:
    found = next((fields[name] for name in ID_FIELDS if name in fields), None)
    parts = (text(fields, name) for name in TEXT_FIELDS if name in fields)
    return Document(identifier(found, "document id"), "\n".join(parts), text(fields, "title"))
