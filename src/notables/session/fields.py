"""Ids and texts among the fields of a log or a collection. All raise ValueError, for the caller to locate."""

from collections.abc import Mapping
from typing import Any

from notables.pages.json_lines import json_record
from notables.session.records import Document


def identifier(value: object, what: str) -> str:
    """An id as a TREC run can hold it."""
    if value is None:
        raise ValueError(f"no {what}")
    if isinstance(value, bool) or not isinstance(value, str | int) or len(str(value).split()) != 1:
        raise ValueError(f"the {what} must be one word or a whole number, not {repr(value)[:60]}")
    return str(value).strip()


def text_in(fields: Mapping[str, Any], name: str) -> str:
    value = fields.get(name, "")
    if isinstance(value, list | dict | bool):
        raise ValueError(f'"{name}" must be text')
    return str(value)


def document_in(fields: Mapping[str, Any]) -> Document:
    record = json_record(fields, for_search=True)
    return Document(identifier(record.id, "document id"), record.text, record.title)
