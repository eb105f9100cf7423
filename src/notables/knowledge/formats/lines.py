"""Reading a dump that has a record a line: in blocks, on all cores, and going on past a line that is not UTF-8."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import NamedTuple

from notables import files
from notables.errors import InputError
from notables.knowledge.records import Fact, Facts
from notables.parallel import ordered_map
from notables.report import Report

BAD_LINES = "bad lines skipped"
_BLOCK_BYTES = 4 << 20


class Block(NamedTuple):
    """Whole lines of a file, and the number of the first."""

    source: str
    first: int
    data: bytes

    def text(self, report: Report) -> str:
        """A line that is no text is reported, and comes empty."""
        try:
            return files.decode(self.data, self.source) + "\n"
        except InputError:
            lines = enumerate(self.data.split(b"\n"))
            return "".join(self._line(line, self.first + place, report) + "\n" for place, line in lines)

    def lines(self, report: Report) -> Iterator[tuple[int, str]]:
        """The numbered lines that are not empty."""
        for number, line in enumerate(self.text(report).split("\n"), self.first):
            if line.strip():
                yield number, line.removesuffix("\r")

    def skip(self, line: int, problem: str, report: Report) -> None:
        report.skip(InputError(self.source, problem, line), BAD_LINES)

    def _line(self, line: bytes, number: int, report: Report) -> str:
        try:
            return files.decode(line, self.source, number)
        except InputError as problem:
            report.skip(problem, BAD_LINES)
            return ""


Reader = Callable[[Block, Report], Iterable[Fact]]


def blocks(source: str, report: Report) -> Iterator[Block]:
    first = 1
    with files.open_bytes(source) as stream:
        while data := stream.read(_BLOCK_BYTES):
            rest = stream.readline(files.MAX_TEXT_BYTES + 1)
            if len(rest) > files.MAX_TEXT_BYTES:
                problem = f"a line of more than {files.MAX_TEXT_BYTES >> 20} MB"
                raise InputError(source, problem, first + data.count(b"\n"))
            data = (data + rest).removesuffix(b"\n")
            yield Block(source, first, data)
            count = data.count(b"\n") + 1
            report.count("lines read", count)
            first += count


def read_blocks(source: str, reader: Reader, report: Report, workers: int | None) -> Iterator[Facts]:
    """A file is refused if it starts with nothing but bad lines, since it must be of another format."""
    with closing(ordered_map(partial(_read_block, reader), blocks(source, report), workers=workers)) as results:
        for facts, counted in results:
            report.absorb(counted)
            yield facts


def _read_block(reader: Reader, block: Block) -> tuple[Facts, Report]:
    report = Report()
    facts = Facts.of(reader(block, report))
    if block.first == 1 and not facts.subject and 2 * report.counts[BAD_LINES] > block.data.count(b"\n"):
        raise report.skipped[0]
    return facts, report
