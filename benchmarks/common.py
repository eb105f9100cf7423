"""What the benchmarks share: where the data is, and timing two things side by side."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from notables.output import write_rows

ROOT = Path(__file__).parents[1]
DATA = Path(os.environ.get("NOTABLES_DATA", ROOT.parent / "shared" / "data"))
SCORERS = Path(__file__).with_name("scorers")
LABELS = DATA / "history/labels"
NOTABLES = (sys.executable, "-m", "notables")


class Measured(NamedTuple):
    seconds: float
    megabytes: float | None = None
    output: str = ""


class Case(NamedTuple):
    """One timing. ``way`` is the interface and engine, as in "command, embedded"; ``peer`` ran in the same run."""

    feature: str
    way: str
    size: str
    ours: Measured
    peer: str = ""
    theirs: Measured | None = None


def run(*command: object, one_core: bool = False) -> Measured:
    """The wall time, peak memory and standard output of a whole process."""
    pin = (lambda: os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})) if one_core else None
    with tempfile.TemporaryDirectory() as folder:
        peak = Path(folder) / "peak"
        start = time.perf_counter()
        # GNU time, because a child's own count starts from the size of this process.
        words = ["time", "--format=%M", f"--output={peak}", *map(str, command)]
        done = subprocess.run(words, capture_output=True, encoding="utf-8", preexec_fn=pin)
        seconds = time.perf_counter() - start
        if done.returncode:
            sys.exit(f"{' '.join(words[3:])} failed:\n{done.stderr}")
        return Measured(seconds, int(peak.read_text()) / 1024, done.stdout)


def call(work: Callable[[], object], repeats: int = 1) -> Measured:
    """The mean wall time of a call in this process."""
    start = time.perf_counter()
    for _ in range(repeats):
        work()
    return Measured((time.perf_counter() - start) / repeats)


def show(cases: Iterable[Case]) -> None:
    write_rows(
        {
            "feature": case.feature,
            "way": case.way,
            "size": case.size,
            "seconds": case.ours.seconds,
            "MB": case.ours.megabytes and round(case.ours.megabytes),
            "peer": case.peer,
            "peer seconds": case.theirs and case.theirs.seconds,
            "times as fast": case.theirs and f"{case.theirs.seconds / case.ours.seconds:.1f}",
        }
        for case in cases
    )


def labelled_articles() -> list[Path]:
    """The articles for which every person is labelled."""
    stems = {path.stem for path in LABELS.glob("*.tsv")}
    return sorted(path for path in (DATA / "history/articles").iterdir() if path.stem in stems)


def score_people(rows: str) -> dict[str, float]:
    """The figures of `score_people.py` for the JSON Lines of a ranking of the labelled articles."""
    command = [sys.executable, SCORERS / "score_people.py", LABELS]
    return json.loads(subprocess.run(command, input=rows, capture_output=True, encoding="utf-8", check=True).stdout)


def run_stock_pipeline(*articles: Path) -> Measured:
    """spaCy's whole small pipeline and a count of its PERSON entities, on one core."""
    from notables.language import load_pipeline

    return run(sys.executable, SCORERS / "stock_pipeline.py", load_pipeline().path, *articles, one_core=True)
