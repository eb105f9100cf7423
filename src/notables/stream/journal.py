"""The rows of a run so far, kept beside its output so that a stopped run goes on where it was.

Rows are appended to one file. A checkpoint, replaced whole, says how much of it counts and how far the stream was read.
"""

import os
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import orjson

from notables.errors import InputError
from notables.files import Source
from notables.report import Report
from notables.stream.job import Done

SECONDS_BETWEEN_CHECKPOINTS = 1.0
_FORMAT = 1


class RunJournal:
    """``fingerprint`` stands for the inputs and options: a journal that has another is started again."""

    def __init__(self, rows: IO[bytes], checkpoint: Path, fingerprint: str) -> None:
        self.rows, self._checkpoint, self._fingerprint = rows, checkpoint, f"{_FORMAT}:{fingerprint}"
        self.place, self.report = (0, -1), Report()
        size = 0
        with suppress(FileNotFoundError, ValueError):
            saved = orjson.loads(checkpoint.read_bytes())
            if saved["fingerprint"] == self._fingerprint and saved["size"] <= rows.seek(0, os.SEEK_END):
                size, self.place = saved["size"], tuple(saved["place"])
                skipped, failed = ([InputError(*problem) for problem in saved[kind]] for kind in ("skipped", "failed"))
                self.report = Report(Counter(saved["counts"]), [*skipped], [*failed])
        if not size:
            checkpoint.unlink(missing_ok=True)
        rows.truncate(size)
        rows.seek(size)
        self._due = 0.0

    def add(self, done: Done) -> None:
        self.rows.write(done.lines)
        self.place = done.place
        self.report.absorb(done.report)
        if time.monotonic() >= self._due:
            self._save()
            self._due = time.monotonic() + SECONDS_BETWEEN_CHECKPOINTS

    def _save(self) -> None:
        self.rows.flush()
        os.fsync(self.rows.fileno())
        state = {"fingerprint": self._fingerprint, "size": self.rows.tell(), "place": self.place}
        problems = {kind: [error.args for error in getattr(self.report, kind)] for kind in ("skipped", "failed")}
        draft = self._checkpoint.with_suffix(".new")
        draft.write_bytes(orjson.dumps({**state, **problems, "counts": self.report.counts}, default=str))
        draft.replace(self._checkpoint)

    def read(self) -> IO[bytes]:
        """The rows from their start."""
        self.rows.seek(0)
        return self.rows


def folder_for(out: Source) -> Path:
    """Hidden, so that it is not read as documents if it lies among them."""
    return Path(out).with_name(f".{Path(out).name}.partial")


@contextmanager
def open_journal(folder: Path, fingerprint: str) -> Iterator[RunJournal]:
    """The folder is removed when the block ends well, and stays if it is stopped."""
    from filelock import FileLock, Timeout

    folder.mkdir(exist_ok=True)
    try:
        lock = FileLock(folder / "lock").acquire(timeout=0)
    except Timeout:
        raise InputError(folder, "another run is writing the same output") from None
    with lock:
        with (folder / "rows").open("a+b") as rows:
            yield RunJournal(rows, folder / "checkpoint.json", fingerprint)
        for name in ("checkpoint.json", "checkpoint.new", "rows"):
            (folder / name).unlink(missing_ok=True)
    with suppress(OSError):
        (folder / "lock").unlink(missing_ok=True)
        folder.rmdir()
