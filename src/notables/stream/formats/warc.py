"""Web archives: the pages of a WARC file, and their texts in Common Crawl's WET files."""

from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from notables import files
from notables.errors import InputError
from notables.stream.formats.kinds import FileKind

_KINDS: dict[str, FileKind] = {
    "text/html": "html",
    "application/xhtml+xml": "html",
    "text/plain": "text",
    "application/rss+xml": "feed",
    "application/atom+xml": "feed",
}


class Capture(NamedTuple):
    """Where and when a page was fetched, and the Content-Type that came with it."""

    address: str = ""
    time: str | None = None
    media_type: str = ""


def captures(head: bytes, rest: IO[bytes], source: str) -> Iterator[tuple[FileKind | None, bytes, Capture]]:
    """Each page's kind and bytes, from an archive whose first bytes have been read already.

    The kind is None for what is no page to read, such as a picture or a redirect. Raises `InputError` where the archive
    is cut off or damaged.
    """
    from warcio.archiveiterator import WARCIterator
    from warcio.exceptions import ArchiveLoadFailed
    from warcio.statusandheaders import StatusAndHeadersParserException

    stream, whole = _Joined(head, rest), 0
    records = WARCIterator(stream)
    records.INC_RECORD = ""  # What warcio would print about a record of the wrong length.
    try:
        for record in records:
            if not record.rec_headers.get_header("Content-Length", "").isdecimal():
                break
            page = _page(record) if record.rec_type in ("response", "resource", "conversion") else None
            records.read_to_end()
            if record.raw_stream.limit or records.err_count:
                break
            whole += 1
            if page:
                yield page
        else:
            if records.offset == stream.size and not stream.broke_off:
                return
    except (ArchiveLoadFailed, StatusAndHeadersParserException, AttributeError, ValueError):
        pass
    raise InputError(source, f"the archive is cut off or damaged after record {whole:,}")


def _page(record: Any) -> tuple[FileKind | None, bytes, Capture]:
    http, headers = record.http_headers, record.rec_headers
    media_type = (http.get_header("Content-Type") if http else record.content_type) or ""
    media_type = media_type or headers.get_header("WARC-Identified-Payload-Type", "")
    capture = Capture(headers.get_header("WARC-Target-URI", ""), headers.get_header("WARC-Date"), media_type)
    kind = _KINDS.get(media_type.partition(";")[0].strip().lower())
    if kind is None or (http and http.get_statuscode() != "200") or capture.address.endswith("/robots.txt"):
        return None, b"", capture
    kind = "extract" if record.rec_type == "conversion" and kind == "text" else kind
    return kind, record.content_stream().read(files.MAX_TEXT_BYTES + 1), capture


class _Joined:
    """The first bytes and the rest as one stream. It notes a file that breaks off, which warcio takes for whole."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head, self._rest, self.size, self.broke_off = head, rest, 0, False

    def read(self, size: int) -> bytes:
        try:
            data, self._head = self._head or self._rest.read1(size), b""  # type: ignore[attr-defined]
        except EOFError:
            data, self.broke_off = b"", True
        self.size += len(data)
        return data
