"""Reading a dump, in which a line that is not UTF-8 must not cost the rest."""

from collections.abc import Iterator

from notables import files
from notables.errors import InputError
from notables.files import Source
from notables.report import Report

BAD_LINES = "bad lines skipped"
_BLOCK_BYTES = 1 << 20


def blocks(source: Source, report: Report) -> Iterator[tuple[int, str]]:
    """Whole lines, a megabyte at a time, with the number of the first. A line that is no text comes empty."""
    first = 1
    with files.open_bytes(source) as stream:
        while block := stream.read(_BLOCK_BYTES):
            rest = stream.readline(files.MAX_TEXT_BYTES + 1)
            if len(rest) > files.MAX_TEXT_BYTES:
                problem = f"a line of more than {files.MAX_TEXT_BYTES >> 20} MB"
                raise InputError(source, problem, first + block.count(b"\n"))
            block = (block + rest).removesuffix(b"\n")
            try:
                text = files.decode(block, source, first)
            except InputError:
                lines = enumerate(block.split(b"\n"), first)
                text = "\n".join(_decoded(line, source, number, report) for number, line in lines)
            yield first, text + "\n"
            count = block.count(b"\n") + 1
            report.count("lines read", count)
            first += count


def good_lines(source: Source, report: Report) -> Iterator[tuple[int, str]]:
    """The numbered lines that are text and not empty."""
    for first, block in blocks(source, report):
        for number, line in enumerate(block.split("\n"), first):
            if line.strip():
                yield number, line.removesuffix("\r")


def _decoded(line: bytes, source: Source, number: int, report: Report) -> str:
    try:
        return files.decode(line, source, number)
    except InputError as problem:
        report.skip(problem, BAD_LINES)
        return ""
