"""Documents as JSON: one a line, or one value with a document or a list of them."""

from collections.abc import Iterator
from typing import Any

import orjson

from notables import files
from notables.errors import InputError
from notables.pages.json_lines import json_record
from notables.report import Report
from notables.stream.documents import Document, make_document
from notables.stream.formats import kba

BOM = b"\xef\xbb\xbf"


def from_value(data: bytes, source: str) -> list[Document]:
    """Raises `InputError` unless the data is a record, or a list of records."""
    try:
        records = content if isinstance(content := orjson.loads(files.decode(data, source)), list) else [content]
        return [_from_json(record, source, number) for number, record in enumerate(records, 1)]
    except orjson.JSONDecodeError as error:
        raise InputError(source, f"not whole JSON ({error.msg})", error.lineno) from None
    except ValueError as error:
        raise InputError(source, str(error)) from None


def from_lines(data: bytes, source: str, first_line: int, report: Report) -> Iterator[Document]:
    """The records of whole lines. A corrupt one is reported, and the others are read."""
    lines = data.split(b"\n" if b"\n" in data else b"\r")
    for number, line in enumerate(lines, first_line):
        try:
            yield _from_json(orjson.loads(line.removeprefix(BOM)), source, number)
        except ValueError as error:
            if not line.strip():
                continue
            ends_file = number == first_line + len(lines) - 1
            if not isinstance(error, orjson.JSONDecodeError):
                report.skip(InputError(source, str(error), number))
            elif _is_other_encoding(line, error, ends_file):
                report.skip(InputError(source, "not UTF-8 text; save it as UTF-8", number))
            elif ends_file:
                report.fail(InputError(source, "the file is cut off in this record", number))
            else:
                report.skip(InputError(source, f"not a JSON record ({error.msg})", number))


def _is_other_encoding(line: bytes, error: orjson.JSONDecodeError, ends_file: bool) -> bool:
    """A file that is cut in the middle of a letter is no valid UTF-8 either."""
    wide = b"\0" in line[:2] or line.startswith((b"\xff\xfe", b"\xfe\xff"))
    return wide or ("UTF-8" in error.msg and (not ends_file or line.rstrip().endswith(b"}")))


def _from_json(record: Any, source: str, number: int) -> Document:
    if not isinstance(record, dict):
        raise ValueError("not a JSON object")
    if "stream_id" in record and "text" not in record and not isinstance(record.get("body"), str):
        return kba.from_json(record, source)
    id, time, title, text, link = json_record(record)
    return make_document(id or f"{source}:{number}", time, title, text, link or "")
