"""Reading run files and judgments."""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import Any

import orjson

from notables import files
from notables.errors import InputError
from notables.files import Source
from notables.stream.entities import title_of
from notables.stream.methods.base import TOP_SCORE
from notables.tables import MAX_LINES_ABOVE_HEADER, read_table

Judgments = dict[tuple[str, str], int]
"""The rating of each judged pair of document and entity: the lowest, where several assessors gave one."""

RATINGS = {"garbage": -1, "neutral": 0, "relevant": 1, "useful": 1, "central": 2, "vital": 2}

_NUMBER = re.compile(r"\+?(-?[0-9]{1,4})(?:[.,]0{1,9})?")
_COLUMNS = {
    **dict.fromkeys(("id", "stream_id", "doc_id", "document_id"), "document"),
    **dict.fromkeys(("entity_id", "target_id", "topic"), "entity"),
    **dict.fromkeys(("relevance", "label", "judgment", "judgement"), "rating"),
    "confidence": "score",
}
_HEADER = re.compile(r"\b(?:entity|entity[ _]id|target[ _]id|topic)\b", re.IGNORECASE)
_HEADER_END = re.compile(r"\b(?:rating|relevance|label|judge?ment|score|confidence)\b", re.IGNORECASE)


@lru_cache(maxsize=1 << 16)
def entity_id(written: str) -> str:
    """The same for a title with spaces, with underscores, and as a Wikipedia address."""
    return "_".join(title_of(written).split())


def read_judgments(source: Source) -> Judgments:
    """KBA's ``team system stream_id entity score rating mention``, or a table with ``document, entity, rating``."""
    judgments: Judgments = {}
    for line, document, entity, cell in _rows(source, "rating", 5):
        if (rating := RATINGS.get(cell.lower(), _integer(cell))) not in RATINGS.values() or rating is None:
            raise InputError(source, f"the rating {cell[:20]!r} is not -1, 0, 1 (relevant) or 2 (central)", line)
        judgments[document, entity] = min(rating, judgments.get((document, entity), rating))
    if not judgments:
        raise InputError(source, "holds no judgments")
    return judgments


def read_run(source: Source) -> Iterator[tuple[str, str, int]]:
    """The document, entity and score of each row."""
    for line, document, entity, cell in _rows(source, "score", 4):
        if (score := _integer(cell)) is None or not 0 <= score <= TOP_SCORE:
            raise InputError(source, f"the score {cell[:20]!r} is not a whole number from 0 to {TOP_SCORE}", line)
        yield document, entity, score


def read_header(source: Source) -> dict[str, Any]:
    """What a run says of itself in its first line. Empty if it says nothing."""
    _, first = next(files.lines(source), (1, ""))
    try:
        return dict(orjson.loads(first[1:])) if first.startswith("#{") else {}
    except orjson.JSONDecodeError:
        return {}


def _integer(cell: str) -> int | None:
    number = _NUMBER.fullmatch(cell.replace("−", "-"))
    return int(number[1]) if number else None


def _rows(source: Source, column: str, place: int) -> Iterator[tuple[int, str, str, str]]:
    """Each row's line, document, entity and value, which a table has under ``column`` and KBA at ``place``."""
    lines = ((number, row.strip()) for number, line in files.lines(source) for row in line.split("\r"))
    rows = ((number, row) for number, row in lines if row and not row.startswith("#"))
    top = [row for _, row in zip(range(MAX_LINES_ABOVE_HEADER), rows, strict=False)]
    if any(_HEADER.search(row) and _HEADER_END.search(row) and not row[-1].isdigit() for _, row in top):
        for number, row in read_table(source, ["document", "entity", column], _COLUMNS):
            yield _row(source, number, row["document"], row["entity"], row[column])
        return
    for number, text in chain(top, rows):
        if len(cells := _cells(text, place)) <= place:
            layout = "team system stream_id entity score" + " rating" * (column == "rating")
            raise InputError(source, f"a row needs the columns {layout}", number)
        yield _row(source, number, cells[2].strip(), cells[3].strip(), cells[place].strip())


def _cells(text: str, separators: int) -> list[str]:
    """KBA parts columns by white space; a spreadsheet saves them with quotes, commas or semicolons."""
    separator = next((mark for mark in "\t;," if text.count(mark) >= separators), None)
    if separator and '"' in text and len(text) < csv.field_size_limit():
        return next(csv.reader([text], delimiter=separator))
    return text.split(separator)


def _row(source: Source, line: int, document: str, entity: str, value: str) -> tuple[int, str, str, str]:
    if not (document and entity):
        raise InputError(source, f"the row has no {'entity' if document else 'document'}", line)
    return line, document, entity_id(entity), value
