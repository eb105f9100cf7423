"""What a worker does with a batch, here or on a cluster: read it, score it, and spell out its rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import orjson

from notables.report import Report
from notables.stream.alerts import make_alert, sketch
from notables.stream.documents import Document
from notables.stream.matcher import Matcher
from notables.stream.methods.base import Hit, NameMatch, whole_score
from notables.stream.sources import SourcePiece, read_batch

TEAM = "notables"


class Done(NamedTuple):
    """``lines`` are rows of a run, or a JSON line for each document with alerts. ``place`` is the last piece's."""

    lines: bytes
    report: Report
    place: tuple[int, int]


@dataclass
class FilterJob:
    """Makes alerts given a ``threshold``, and else rows, whose scores stay fractions if they are yet to be scaled."""

    system: str
    method: NameMatch
    threshold: int | None

    def __call__(self, batch: list[SourcePiece]) -> Done:
        report = Report()
        lines = self.lines(read_batch(batch, report))
        if self.threshold is None:
            report.count("pairs scored", lines.count(b"\n"))
        return Done(lines, report, batch[-1].place)

    def lines(self, documents: Sequence[Document]) -> bytes:
        scored = self._scored(documents)
        return self._rows(scored) if self.threshold is None else b"".join(self._alerts(scored, self.threshold))

    def _scored(self, documents: Sequence[Document]) -> Iterator[tuple[Document, list[Hit]]]:
        """The documents with their hits, less those of rivals and those that the entities' words rule out."""
        for document, hits in zip(documents, self.method.score(documents), strict=True):
            if self._restricted and any(hit[0] in self._restricted for hit in hits):
                found = {word for _, _, words in self._words.find(document.content) for word in words}
                hits = [hit for hit in hits if self._allowed(hit[0], found)]
            if hits:
                yield document, hits

    @cached_property
    def _restricted(self) -> set[int]:
        return {number for number, e in enumerate(self.method.entities) if e.must or e.must_not or e.rival}

    @cached_property
    def _words(self) -> Matcher[str]:
        return Matcher(((word, word) for e in self.method.entities for word in e.must + e.must_not), loose=True)

    def _allowed(self, number: int, found: set[str]) -> bool:
        entity = self.method.entities[number]
        return not entity.rival and found.issuperset(entity.must) and found.isdisjoint(entity.must_not)

    def _rows(self, scored: Iterator[tuple[Document, list[Hit]]]) -> bytes:
        entities, spell = self.method.entities, whole_score if self.method.floor is None else float
        front = f"{TEAM}\t{self.system}"
        rows = [f"{front}\t{d.id}\t{entities[hit[0]].id}\t{spell(hit[1])}\n" for d, hits in scored for hit in hits]
        return "".join(rows).encode(errors="backslashreplace")

    def _alerts(self, scored: Iterator[tuple[Document, list[Hit]]], threshold: int) -> Iterator[bytes]:
        method = self.method
        for document, hits in scored:
            content, alerts = document.content, []
            for entity, fraction, start, end in sorted(hits, key=lambda hit: -hit[1]):
                scale = 1 if method.floor is None else max(method.highest(entity), method.floor)
                if (score := whole_score(fraction / scale)) > threshold:
                    alerts.append(tuple(make_alert(document, content, method.entities[entity].id, score, start, end)))
            if alerts:
                yield orjson.dumps([sketch(document), alerts], option=orjson.OPT_APPEND_NEWLINE)
