"""Reading users' files, and writing files whole."""

import bz2
import gzip
import logging
import lzma
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import IO, Any

from notables.errors import InputError

Source = str | os.PathLike[str]

STDIN = "-"
MAX_TEXT_BYTES = 64 << 20
"""The most that is read as one piece, after decompression: a whole document, or one line of a streamed file."""

_DECLARATION_BYTES = 2048
_MEAN_WINDOWS_1252 = ("iso-8859-1", "latin1", "latin-1")  # As in browsers, since such files hold its curly quotes.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())  # `to_text` reports its faults itself.
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


def opener(path: Source) -> Callable[..., Any]:
    """`open`, or its like for the compression that the name ends in."""
    chosen: Callable[..., Any] = _OPENERS.get(Path(path).suffix.lower(), open)
    return chosen


def suffix(source: Source) -> str:
    """The ending that tells the format: ".xml" for "Dump.XML.bz2"."""
    path = Path(str(source).lower())
    return Path(path.stem).suffix if path.suffix in _OPENERS else path.suffix


def stem(source: Source) -> str:
    """The file's name without its endings: "Dump" for "Dump.xml.bz2"."""
    path = Path(source)
    return Path(path.stem).stem if path.suffix.lower() in _OPENERS else path.stem


def listed(sources: Source | Iterable[Source]) -> list[Source]:
    """For functions that take one source or several."""
    return [sources] if isinstance(sources, str | os.PathLike) else list(sources)


def name_order(source: Source) -> tuple[str, str]:
    """A sort key that puts "chapter 2" before "Chapter 10", as a file manager does."""
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(20), str(source).lower()), str(source)


def walk(sources: Iterable[Source]) -> Iterator[str]:
    """The sources, with each folder replaced by the files under it, by name, without hidden ones and backups.

    A zip file counts as a folder. Its members have paths such as "dump.zip/facts.ttl", which `open_bytes` opens.
    """
    for source in map(str, sources):
        if source != STDIN and Path(source).is_dir():
            yield from walk(sorted((path for path in Path(source).iterdir() if _is_shown(path.name)), key=name_order))
        elif _is_zip(source):
            yield from [f"{source}/{name}" for name in _members(source)] or [source]
        else:
            yield source


def _is_shown(name: str) -> bool:
    return not name.startswith((".", "~$", "__MACOSX")) and not name.endswith("~")


def _is_zip(source: Source) -> bool:
    return str(source).lower().endswith(".zip") and Path(source).is_file()


def _members(archive: Source) -> list[str]:
    """Empty for a damaged archive, whose fault `open_bytes` reports."""
    import zipfile

    try:
        with zipfile.ZipFile(archive) as opened:
            names = {entry.filename for entry in opened.infolist() if not entry.is_dir()}
    except (OSError, zipfile.BadZipFile):
        return []
    return sorted((name for name in names if all(map(_is_shown, name.split("/")))), key=name_order)


def on_disk(source: Source) -> Path:
    """The file that holds a source: the source itself, or the zip file of which it is a member."""
    return next((path for path in Path(source).parents if _is_zip(path)), Path(source))


@contextmanager
def _open_member(source: Source) -> Iterator[IO[bytes]]:
    """A member of a zip file; or, given the zip file itself, its only member."""
    import zipfile

    archive = on_disk(source)
    try:
        with zipfile.ZipFile(archive) as opened:
            names = _members(archive) if archive == Path(source) else [Path(source).relative_to(archive).as_posix()]
            if len(names) != 1:
                raise InputError(source, f"holds {len(names)} files; name one, as in {source}/{(names or ['NAME'])[0]}")
            if names[0] not in opened.NameToInfo:
                raise InputError(source, "No such file in the zip file")
            if opened.getinfo(names[0]).flag_bits & 1:
                raise InputError(source, "is encrypted; unpack it first")
            with opened.open(names[0]) as member:
                yield member if opener(names[0]) is open else opener(names[0])(member, "rb")
    except (zipfile.BadZipFile, NotImplementedError) as error:
        raise InputError(source, f"the zip file is damaged, cut off or packed in a rare way ({error})") from None


@contextmanager
def open_bytes(source: Source) -> Iterator[IO[bytes]]:
    """Open a file, decompressed by its ending, or standard input. A fault in reading becomes an `InputError`."""
    try:
        with _opened(source) as stream:
            yield stream
    except EOFError:
        raise InputError(source, "the compressed file is cut off") from None
    except (OSError, zlib.error, lzma.LZMAError) as error:
        raise InputError(source, getattr(error, "strerror", None) or f"cannot decompress: {error}") from None


def _opened(source: Source) -> AbstractContextManager[IO[bytes]]:
    if str(source) == STDIN:
        return nullcontext(sys.stdin.buffer)
    if _is_zip(on_disk(source)):
        return _open_member(source)
    opened: IO[bytes] = opener(source)(source, "rb")
    return opened


def to_text(data: bytes, source: Source, first_line: int = 1) -> str:
    """Bytes as text: by their byte-order mark, or as UTF-8, or in the charset that they declare, or as Windows-1252.

    Raises `InputError` for too many bytes, for a binary file, or for bytes that no encoding fits.
    """
    from bs4.dammit import EncodingDetector, UnicodeDammit

    _check_size(data, source, first_line)
    declared = EncodingDetector.find_declared_encoding(data[:_DECLARATION_BYTES], is_html=True)
    encodings = ["utf-8", declared or "utf-8", "windows-1252"]
    decoded = UnicodeDammit(data, user_encodings=encodings, exclude_encodings=_MEAN_WINDOWS_1252)
    text = decoded.unicode_markup or ""
    position = text.find("\0")
    if position < 0 and decoded.contains_replacement_characters:
        position = text.find("\ufffd")
    if position >= 0:
        line = first_line + text.count("\n", 0, position)
        raise InputError(source, "is a binary file, or text in an unknown encoding; save it as UTF-8", line)
    return text


def decode(data: bytes, source: Source, first_line: int = 1) -> str:
    """Bytes of a format that is always UTF-8, such as JSON or N-Triples. Raises `InputError` with the faulty line."""
    _check_size(data, source, first_line)
    try:
        if (position := data.find(b"\0")) < 0:
            return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        position = error.start
    line = first_line + data.count(b"\n", 0, position)
    raise InputError(source, "not UTF-8 text (a binary file, or another encoding); save it as UTF-8", line)


def _check_size(data: bytes, source: Source, line: int) -> None:
    if len(data) > MAX_TEXT_BYTES:
        raise InputError(source, f"more than {MAX_TEXT_BYTES >> 20} MB in one piece; split it", line)


def read_text(source: Source) -> str:
    """A whole file as text, with "\\n" for every kind of line end."""
    with open_bytes(source) as stream:
        return with_newlines(to_text(stream.read(MAX_TEXT_BYTES + 1), source))


def with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def raw_lines(source: Source) -> Iterator[tuple[int, bytes]]:
    """Numbered lines as they arrive, with their ends, for readers that skip a bad line and go on."""
    with open_bytes(source) as stream:
        for number, line in enumerate(iter(lambda: stream.readline(MAX_TEXT_BYTES + 1), b""), 1):
            if len(line) > MAX_TEXT_BYTES:
                raise InputError(source, f"a line of more than {MAX_TEXT_BYTES >> 20} MB", number)
            yield number, line


def lines(source: Source) -> Iterator[tuple[int, str]]:
    """Numbered lines of text, without their ends."""
    rows = raw_lines(source)
    for number, line in rows:
        if number == 1 and b"\0" in line:  # UTF-16, whose line ends are more than one byte, is read in one piece.
            whole = bytearray(line)
            while len(whole) <= MAX_TEXT_BYTES and (row := next(rows, None)):
                whole += row[1]
            yield from enumerate(with_newlines(to_text(bytes(whole), source)).removesuffix("\n").split("\n"), 1)
            return
        yield number, (decode if line.isascii() else to_text)(line, source, number).rstrip("\r\n")


def refuse_overwrite(path: Source, inputs: Iterable[Source]) -> None:
    """Stop before an output takes the place of one of the inputs. Standard input may be redirected from a file."""
    if not Path(path).exists():
        return
    for source in walk(inputs):
        if source == STDIN:
            is_input = Path(path).is_file() and os.path.samestat(Path(path).stat(), os.fstat(0))
        else:
            is_input = on_disk(source).exists() and Path(path).samefile(on_disk(source))
        if is_input:
            raise InputError(path, "is also an input; choose another name for the output")


@contextmanager
def whole_file(path: Source, inputs: Iterable[Source] = ()) -> Iterator[Path]:
    """A path to write to, which takes the place of ``path`` only if the block ends well."""
    refuse_overwrite(path, inputs)
    if Path(path).is_dir():
        raise InputError(path, "is a folder; name a file")
    if Path(path).exists() and not Path(path).is_file():
        yield Path(path)  # A pipe or a device, which must not be replaced.
        return
    target = Path(path).resolve()
    if not target.parent.is_dir():
        raise InputError(path, "its folder does not exist")
    draft = target.with_name(f".{os.getpid()}.{target.name}")
    try:
        yield draft
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
