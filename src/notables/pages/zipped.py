"""The zip file that an EPUB or a DOCX is, opened within limits."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from notables import files
from notables.pages.problems import Unreadable

MAX_MEMBERS = 50_000


@contextmanager
def opened(data: bytes, kind: str) -> Iterator[zipfile.ZipFile]:
    """The archive. Damage that shows while it is read, or a missing part, raises `Unreadable`."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if len(archive.filelist) > MAX_MEMBERS:
                raise Unreadable(f"the {kind} file has more than {MAX_MEMBERS:,} parts")
            if any(member.flag_bits & 1 for member in archive.filelist):
                raise Unreadable(f"the {kind} file is encrypted; save a copy without a password")
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, OSError, NotImplementedError, SyntaxError):
        # The XML parsers raise kinds of SyntaxError.
        raise Unreadable(f"the {kind} file is damaged or cut off") from None


def check_size(archive: zipfile.ZipFile, names: list[str], limit: int | None = None) -> None:
    """Refuse parts that unpack to more than the limit, before unpacking. `zipfile` reads no more than is declared."""
    limit = limit or files.MAX_TEXT_BYTES
    if sum(archive.getinfo(name).file_size for name in names) > limit:
        raise Unreadable(f"unpacks to more than {limit >> 20} MB; split it")
