"""Cutting the stream into batches of bytes, which is cheap, and reading a batch's documents, which a worker does."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from email.message import Message
from itertools import chain, islice
from pathlib import Path
from typing import IO, NamedTuple

from notables import files
from notables.errors import InputError
from notables.files import Source
from notables.report import Report
from notables.stream.documents import Document, make_document
from notables.stream.fetching import Fetched, fetch_feed, is_feed_address
from notables.stream.formats import feeds, kba, pages, records, warc
from notables.stream.formats.kinds import FileKind, kind_of

BATCH_BYTES = 1 << 19

_ITEM_START_LENGTH = 64
_MARKUP_HEAD_BYTES = 1 << 16
"""How far past its first line a file that opens with a tag is read, to find its root element."""


class InFolder(str):
    """The path of a file that was found in a folder. If it is of a kind that we cannot read, the run does not fail."""


class SourcePiece(NamedTuple):
    """Whole records of a file, or the ``fault`` that ended its reading. The kind is None for what cannot be read.

    ``place`` numbers the file among all and the piece within it. ``start`` is a line, or for Thrift an offset.
    """

    source: str
    place: tuple[int, int]
    kind: FileKind | None
    data: bytes = b""
    start: int = 1
    last: bool = False
    fault: InputError | None = None
    capture: warc.Capture | None = None


def find_files(sources: Source | Iterable[Source]) -> list[str]:
    """All files and feed addresses in order. A source that is missing or holds none stops the run before it starts."""
    found: list[str] = []
    for source in files.listed(sources):
        if str(source) != files.STDIN and not is_feed_address(source) and not Path(source).exists():
            raise InputError(source, "no such file or folder")
        if not (under := list(files.walk([source]))):
            raise InputError(source, "the folder holds no files")
        found += under if under == [str(source)] else map(InFolder, under)
    return list(dict.fromkeys(found))


def is_pipe(path: str) -> bool:
    """Whether the source can be read only once, and may keep a reader waiting."""
    return path == files.STDIN or not (is_feed_address(path) or Path(path).is_file())


def batches(
    paths: Sequence[str], after: tuple[int, int] = (0, -1), fetched: Mapping[str, Fetched] | None = None
) -> Iterator[list[SourcePiece]]:
    """The pieces after a place, with small files gathered into one batch. A pipe's pieces come as they arrive.

    A feed address is fetched now, unless its answer is in ``fetched``.
    """
    batch, size = [], 0
    for number, path in islice(enumerate(paths), after[0], None):
        if is_feed_address(path):
            feed = (fetched or {}).get(path) or fetch_feed(path)
            capture = warc.Capture(path, None, feed.media_type)
            pieces: Iterable[SourcePiece] = [
                SourcePiece(path, (number, 0), "feed", feed.data, fault=feed.fault, capture=capture)
            ]
        else:
            pieces = _pieces(path, number)
        at_once = is_pipe(path)
        for piece in pieces:
            if piece.place > after:
                batch.append(piece)
                size += len(piece.data)
                if size >= BATCH_BYTES // 2 or at_once:
                    yield batch
                    batch, size = [], 0
    if batch:
        yield batch


def _pieces(path: str, number: int) -> Iterator[SourcePiece]:
    kind: FileKind | None = "text"
    pending, count, start, searched, at_once = bytearray(), 0, 0, 0, is_pipe(path)

    def take(size: int, last: bool = False) -> SourcePiece:
        nonlocal count, start
        piece = SourcePiece(path, (number, count), kind, bytes(pending[:size]), start + (kind != "thrift"), last)
        count, start = count + 1, start + (size if kind == "thrift" else piece.data.count(b"\n"))
        del pending[:size]
        return piece

    try:
        with files.open_bytes(path) as stream:
            head, kind = _head(stream), None
            if (kind := kind_of(path, head)) == "warc" and head:
                for page_kind, data, capture in warc.captures(head, stream, path):
                    yield SourcePiece(path, (number, count), page_kind, data, capture=capture)
                    count += 1
                return
            for chunk in chain([head], iter(lambda: stream.read1(BATCH_BYTES), b"")):  # type: ignore[attr-defined]
                pending += chunk
                if at_once or len(pending) >= BATCH_BYTES:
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
        yield SourcePiece(path, (number, count), kind, fault=fault)


def _head(stream: IO[bytes]) -> bytes:
    """Enough to tell the kind. Of JSON that is one line, since the next may be hours away in a pipe."""
    head = stream.readline(BATCH_BYTES).removeprefix(records.BOM)
    while head.isspace() and len(head) < BATCH_BYTES and (line := stream.readline(BATCH_BYTES)):
        head += line
    return head + stream.read(_MARKUP_HEAD_BYTES) if head.lstrip().startswith(b"<") else head


def _whole_records(data: bytearray, kind: FileKind | None, searched: int) -> int:
    """How many of the first bytes are whole records, given that none ends before ``searched``."""
    if kind == "thrift":
        return max(map(kba.item_start, kba.ITEM_START.finditer(data, max(0, searched - _ITEM_START_LENGTH))), default=0)
    return data.rfind(b"\n", searched) + 1 if kind == "lines" else 0


def read_documents(sources: Source | Iterable[Source], report: Report | None = None) -> Iterator[Document]:
    """The documents of files, folders, feed addresses and "-".

    With a report, faults are recorded there; without, they raise `InputError`.
    """
    for batch in batches(find_files(sources)):
        own = Report()
        yield from read_batch(batch, own)
        pass_on(own, report)


def pass_on(found: Report, report: Report | None) -> None:
    """Add a batch's counts and faults to the caller's report, or raise the first fault if there is no report."""
    if report is not None:
        report.absorb(found)
    elif problems := found.failed or found.skipped:
        raise problems[0]


def read_batch(batch: Iterable[SourcePiece], report: Report) -> list[Document]:
    """The documents of the pieces. Whatever cannot be read is recorded in the report."""
    documents: list[Document] = []
    for piece in batch:
        try:
            if piece.fault:
                raise piece.fault
            for document in _documents(piece, report):
                documents.append(document)  # One by one, so that those before a fault are kept.
        except InputError as problem:
            if piece.capture and piece.capture.address != piece.source:
                report.skip(InputError(piece.source, f"{piece.capture.address}: {problem.problem}"))
            elif isinstance(piece.source, InFolder) and (
                piece.kind is None or (piece.kind in ("text", "html") and not piece.fault)
            ):
                report.skip(problem, "files skipped")
            else:
                report.fail(problem)
    report.count("documents read", len(documents))
    return documents


def _documents(piece: SourcePiece, report: Report) -> Iterable[Document]:
    source, data, capture = str(piece.source), piece.data, piece.capture or warc.Capture()
    if piece.kind is None:
        report.count("archive records that are not pages")
    elif piece.last and not data and not piece.place[1]:
        report.count("empty files")
    elif piece.kind == "lines":
        return records.from_lines(data, source, piece.start, report)
    elif piece.kind == "json":
        return records.from_value(data, source)
    elif piece.kind == "thrift":
        return _thrift(piece, report)
    elif piece.kind == "feed":
        return feeds.from_feed(data, capture.address or source, capture.media_type, report)
    elif (text := _decoded(data, source, capture.media_type)).strip():
        id = capture.address or source
        if piece.kind == "extract":  # Common Crawl writes the page's title on the first line.
            page = make_document(id, None, *map(str.strip, text.partition("\n")[::2]))
        elif piece.kind == "html":  # Crawlers keep only the start of a long page, and that start is worth reading.
            page = pages.from_html(f"{text}</html>" if piece.capture else text, id)
        else:
            page = pages.from_text(text, id)
        return [page._replace(time=page.time or capture.time, link=capture.address)]
    return ()


def _decoded(data: bytes, source: str, media_type: str) -> str:
    """In the charset that the server named, if the bytes are in it, and else as any file."""
    if media_type and len(data) <= files.MAX_TEXT_BYTES:
        header = Message()
        header["Content-Type"] = media_type
        with suppress(LookupError, ValueError):
            if (charset := header.get_content_charset()) not in (None, "iso-8859-1"):
                return data.decode(charset or "")
    return files.to_text(data, source)


def _thrift(piece: SourcePiece, report: Report) -> Iterator[Document]:
    for offset, item in kba.from_thrift(piece.data, piece.source, piece.last):
        if isinstance(item, Document):
            yield item
        else:
            record = report.fail if isinstance(item, kba.CutOff) else report.skip
            record(InputError(piece.source, f"{item} at byte {piece.start + offset:,}"))
