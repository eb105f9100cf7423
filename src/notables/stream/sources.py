"""Cutting the stream into batches of bytes, which is cheap, and reading a batch's documents, which a worker does."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, Literal, NamedTuple

import orjson

from notables import files
from notables.errors import InputError
from notables.files import Source
from notables.report import Report
from notables.stream import kba
from notables.stream.documents import Document, from_record, from_text, make_document, read_html

BATCH_BYTES = 1 << 19

Kind = Literal["lines", "thrift", "json", "html", "text"]
_BY_ENDING: dict[str, Kind] = {
    **dict.fromkeys((".jsonl", ".ndjson"), "lines"),
    **dict.fromkeys((".sc", ".thrift"), "thrift"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
}
_BOM = b"\xef\xbb\xbf"
_ITEM_START_LENGTH = 64


class Piece(NamedTuple):
    """Whole records of a file, or the ``fault`` that ended its reading.

    ``place`` numbers the file among all and the piece within it. ``start`` is a line, or for Thrift an offset.
    """

    source: str
    place: tuple[int, int]
    kind: Kind
    data: bytes = b""
    start: int = 1
    last: bool = False
    fault: InputError | None = None


def find_files(sources: Source | Iterable[Source]) -> list[str]:
    """All files of the stream in order. A source that is missing or holds none stops the run before it starts."""
    found = []
    for source in files.listed(sources):
        if str(source) != files.STDIN and not Path(source).exists():
            raise InputError(source, "no such file or folder")
        if not (under := list(files.walk([source]))):
            raise InputError(source, "the folder holds no files")
        found += under
    return list(dict.fromkeys(found))


def is_live(path: str) -> bool:
    """Whether the source is a pipe, which can be read only once and may keep a reader waiting."""
    return path == files.STDIN or not Path(path).is_file()


def batches(paths: Sequence[str], after: tuple[int, int] = (0, -1)) -> Iterator[list[Piece]]:
    """The pieces after a place, with small files gathered into one batch. A pipe's pieces come as they arrive."""
    batch, size = [], 0
    for number, path in islice(enumerate(paths), after[0], None):
        live = is_live(path)
        for piece in _pieces(path, number, live):
            if piece.place > after:
                batch.append(piece)
                size += len(piece.data)
                if size >= BATCH_BYTES // 2 or live:
                    yield batch
                    batch, size = [], 0
    if batch:
        yield batch


def _pieces(path: str, number: int, live: bool) -> Iterator[Piece]:
    kind: Kind = "text"
    pending, count, start, searched = bytearray(), 0, 0, 0

    def take(size: int, last: bool = False) -> Piece:
        nonlocal count, start
        piece = Piece(path, (number, count), kind, bytes(pending[:size]), start + (kind != "thrift"), last)
        count, start = count + 1, start + (size if kind == "thrift" else piece.data.count(b"\n"))
        del pending[:size]
        return piece

    try:
        with files.open_bytes(path) as stream:
            head = stream.readline(BATCH_BYTES).removeprefix(_BOM)
            while head.isspace() and len(head) < BATCH_BYTES and (line := stream.readline(BATCH_BYTES)):
                head += line
            kind = _kind(path, head)
            for chunk in chain([head], iter(lambda: stream.read1(BATCH_BYTES), b"")):  # type: ignore[attr-defined]
                pending += chunk
                if live or len(pending) >= BATCH_BYTES:
                    if size := _whole_records(pending, kind, searched):
                        yield take(size)
                    searched = len(pending)
                if len(pending) > files.MAX_TEXT_BYTES:
                    place = None if kind == "thrift" else start + 1
                    raise InputError(path, f"a record of more than {files.MAX_TEXT_BYTES >> 20} MB", place)
        yield take(len(pending), last=True)
    except InputError as fault:
        if size := _whole_records(pending, kind, 0):
            yield take(size)
        yield Piece(path, (number, count), kind, fault=fault)


def _kind(path: str, head: bytes) -> Kind:
    """By the ending where that settles it, and else by the first line."""
    known = _BY_ENDING.get(ending := files.suffix(path))
    if known == "lines" and head.lstrip().startswith((b"[\n", b"[\r", b"[{")):
        return "json"
    if known:
        return known
    if head.startswith(kba.THRIFT_STARTS):
        return "thrift"
    head = head.strip()
    if head in (b"{", b"[") or head.startswith(b"[{"):
        return "json"
    if head.startswith(b"{") or ending == ".json" or path == files.STDIN:
        return "lines"
    return "html" if head.lower().startswith((b"<!doctype html", b"<html")) else "text"


def _whole_records(data: bytearray, kind: Kind, searched: int) -> int:
    """How many of the first bytes are whole records, given that none ends before ``searched``."""
    if kind == "thrift":
        return max(map(kba.item_start, kba.ITEM_START.finditer(data, max(0, searched - _ITEM_START_LENGTH))), default=0)
    return data.rfind(b"\n", searched) + 1 if kind == "lines" else 0


def read_documents(sources: Source | Iterable[Source], report: Report | None = None) -> Iterator[Document]:
    """The documents of files, folders and "-". With a report, faults are recorded there; without, they raise."""
    for batch in batches(find_files(sources)):
        own = Report()
        yield from read_batch(batch, own)
        pass_on(own, report)


def pass_on(found: Report, report: Report | None) -> None:
    if report is not None:
        report.absorb(found)
    elif problems := found.failed or found.skipped:
        raise problems[0]


def read_batch(batch: Iterable[Piece], report: Report) -> list[Document]:
    documents: list[Document] = []
    for piece in batch:
        if piece.fault:
            report.fail(piece.fault)
        elif piece.last and not piece.data and not piece.place[1]:
            report.count("empty files")
        else:
            documents += {"lines": _lines, "thrift": _thrift}.get(piece.kind, _whole)(piece, report)
    report.count("documents read", len(documents))
    return documents


def _lines(piece: Piece, report: Report) -> Iterator[Document]:
    lines = piece.data.split(b"\n" if b"\n" in piece.data else b"\r")
    for number, line in enumerate(lines, piece.start):
        try:
            yield _from_json(orjson.loads(line.removeprefix(_BOM)), piece.source, number)
        except ValueError as error:
            if not line.strip():
                continue
            ends_file = number == piece.start + len(lines) - 1
            if not isinstance(error, orjson.JSONDecodeError):
                report.skip(InputError(piece.source, str(error), number))
            elif _is_other_encoding(line, error, ends_file):
                report.skip(InputError(piece.source, "not UTF-8 text; save it as UTF-8", number))
            elif ends_file:
                report.fail(InputError(piece.source, "the file is cut off in this record", number))
            else:
                report.skip(InputError(piece.source, f"not a JSON record ({error.msg})", number))


def _is_other_encoding(line: bytes, error: orjson.JSONDecodeError, ends_file: bool) -> bool:
    """A file that is cut in the middle of a letter is no valid UTF-8 either."""
    wide = b"\0" in line[:2] or line.startswith((b"\xff\xfe", b"\xfe\xff"))
    return wide or ("UTF-8" in error.msg and (not ends_file or line.rstrip().endswith(b"}")))


def _from_json(record: Any, source: str, number: int) -> Document:
    if not isinstance(record, dict):
        raise ValueError("not a JSON object")
    if "stream_id" in record and "text" not in record and not isinstance(record.get("body"), str):
        return kba.from_json(record, source)
    return from_record(record, source, number)


def _thrift(piece: Piece, report: Report) -> Iterator[Document]:
    for offset, item in kba.from_thrift(piece.data, piece.source, piece.last):
        if isinstance(item, Document):
            yield item
        else:
            record = report.fail if isinstance(item, kba.CutOff) else report.skip
            record(InputError(piece.source, f"{item} at byte {piece.start + offset:,}"))


def _whole(piece: Piece, report: Report) -> list[Document]:
    """A file that is one document, or one JSON value with a document or a list of them."""
    try:
        text = files.decode(piece.data, piece.source)
        if piece.kind == "html":
            return [make_document(piece.source, None, *read_html(text, piece.source))]
        if piece.kind == "text":
            if files.suffix(piece.source) in (".csv", ".tsv") or text.startswith("%PDF-"):
                raise ValueError("not a format of documents; use JSON Lines, text or HTML")
            return [from_text(text, piece.source)] if text.strip() else []
        records = content if isinstance(content := orjson.loads(text), list) else [content]
        return [_from_json(record, piece.source, number) for number, record in enumerate(records, 1)]
    except orjson.JSONDecodeError as error:
        report.fail(InputError(piece.source, f"not whole JSON ({error.msg})", error.lineno))
    except ValueError as error:
        report.skip(InputError(piece.source, str(error)), "files skipped")
    except InputError as problem:
        report.skip(problem, "files skipped")
    return []
