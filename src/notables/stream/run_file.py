"""Writing a KBA run from the rows in a journal."""

import shutil
from typing import IO

import orjson

from notables.report import Report
from notables.stream.job import TEAM
from notables.stream.journal import RunJournal
from notables.stream.methods.base import whole_score
from notables.stream.methods.settings import Settings


def header_line(system: str, settings: Settings, topic_set: str, report: Report) -> bytes:
    """The fields that the track's schema requires, and what was read."""
    changed = [f"{key}={value}" for key, value in settings._asdict().items() if value != getattr(Settings(), key)]
    header = {
        "$schema": "http://trec-kba.org/schemas/v1.0/filter-run.json",
        "task_id": "kba-ccr-2012",
        "topic_set_id": topic_set,
        "corpus_id": "stream",
        "team_id": TEAM,
        "system_id": system,
        "run_type": "automatic",
        "system_description": " ".join([f"notables stream run, method {system}", *changed]),
        "run_info": dict(sorted((+report.counts).items())),
    }
    if report.failed:
        header["incomplete"] = list(map(str, report.failed))
    return b"#" + orjson.dumps(header) + b"\n"


def write_rows(journal: RunJournal, floor: float | None, stream: IO[bytes]) -> None:
    """Scaling by each entity's highest score (the paper's equation 3) reads the rows twice from disk."""
    if floor is None:
        shutil.copyfileobj(journal.read(), stream)
        return
    highest: dict[bytes, float] = {}
    for _, entity, score in (line.rsplit(b"\t", 2) for line in journal.read()):
        highest[entity] = max(highest.get(entity, floor), float(score))
    for front, entity, score in (line.rsplit(b"\t", 2) for line in journal.read()):
        stream.write(b"%s\t%s\t%d\n" % (front, entity, whole_score(float(score) / highest[entity])))
