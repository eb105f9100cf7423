"""Scoring a run by the rules of TREC KBA 2012."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from itertools import accumulate
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from notables.errors import InputError
from notables.files import Source
from notables.learn.statistics import selection
from notables.report import Report
from notables.stream.documents import cut_off_seconds, seconds_of_id
from notables.stream.methods.base import CENTRAL, RELEVANT, TOP_SCORE
from notables.stream.runs import Judgments, read_header, read_judgments, read_run

CUT_OFFS = range(0, TOP_SCORE, 50)
LEVELS = {"central": CENTRAL, "central+relevant": RELEVANT}
AVERAGES = POOLED, MACRO = "pooled", "macro"
LOWEST_UTILITY = -0.5


class Point(NamedTuple):
    """The measures of the rows that score above a cut-off.

    ``utility`` is TREC's scaled utility. ``utility_2012`` is the track's script's, whose maximum was 2TP + FN.
    """

    cut_off: int
    precision: float
    recall: float
    f: float
    utility: float
    utility_2012: float


Curve = tuple[Point, ...]


class Level(NamedTuple):
    """``macro`` is the mean over ``entities``, which are those with a positive judgment at this level."""

    pooled: Curve
    macro: Curve
    entities: dict[str, Curve]


@dataclass(frozen=True)
class RunScore:
    name: str
    levels: dict[str, Level]

    def best(self, level: str = "central", average: str = POOLED) -> Point:
        """The cut-off with the highest F."""
        return best_point(getattr(self.levels[level], average))


def best_point(curve: Curve) -> Point:
    return max(curve, key=lambda point: point.f)


def score_run(
    run: Source,
    judgments: Source,
    *,
    unjudged_wrong: bool = False,
    since: str | float | datetime | None = None,
    report: Report | None = None,
) -> RunScore:
    """Measure a run file. ``since`` leaves out earlier documents, by the time that opens a KBA stream id."""
    judged, rows, report = read_judgments(judgments), read_run(run), report or Report()
    if since is not None:
        start = cut_off_seconds(since)
        judged = {pair: rating for pair, rating in judged.items() if _seconds(pair[0], judgments) >= start}
        rows = (row for row in rows if _seconds(row[0], run) >= start)
        if not judged:
            raise InputError(judgments, f"judges no document from {since} on")
    if Path(run).is_file() and read_header(run).get("incomplete"):
        report.fail(InputError(run, "was made from a stream with a cut-off file, so it may lack rows"))
    return score_rows(str(run), rows, judged, unjudged_wrong, report)


def _seconds(document: str, source: Source) -> float:
    if (seconds := seconds_of_id(document)) is None:
        raise InputError(source, f"--since needs stream ids that open with a time, and {document[:60]!r} does not")
    return seconds


def score_rows(
    name: str, rows: Iterable[tuple[str, str, int]], judged: Judgments, unjudged_wrong: bool, report: Report
) -> RunScore:
    """A pair that stands twice counts once, with its higher score."""
    scores: dict[tuple[str, str], int] = {}
    unjudged = 0
    for document, entity, score in rows:
        known = (pair := (document, entity)) in judged
        unjudged += not known
        if known or unjudged_wrong:
            scores[pair] = max(score, scores.get(pair, 0))
    if unjudged and not any(pair in judged for pair in scores):
        report.skip(InputError(name, "none of its pairs is judged; do both files use the same ids?"), "runs unjudged")
    report.count("unjudged rows", unjudged)
    return RunScore(name, {level: _level(scores, judged, least) for level, least in LEVELS.items()})


def _level(scores: dict[tuple[str, str], int], judged: Judgments, least: int) -> Level:
    positives = Counter(entity for (_, entity), rating in judged.items() if rating >= least)
    # For each entity, its wrong and its right rows by how many cut-offs they pass.
    passed: dict[str, tuple[Counter[int], Counter[int]]] = defaultdict(lambda: (Counter(), Counter()))
    everyone: tuple[Counter[int], Counter[int]] = Counter(), Counter()
    for pair, score in scores.items():
        right, steps = judged.get(pair, 0) >= least, bisect_left(CUT_OFFS, score)
        passed[pair[1]][right][steps] += 1
        everyone[right][steps] += 1
    entities = {entity: _curve(*passed[entity], wanted) for entity, wanted in sorted(positives.items())}
    pooled = _curve(*everyone, positives.total())
    return Level(pooled, tuple(map(_mean, zip(*entities.values(), strict=True))) or pooled, entities)


def _curve(wrong: Counter[int], right: Counter[int], wanted: int) -> Curve:
    above = (
        [*accumulate(counts.get(steps, 0) for steps in range(len(CUT_OFFS), 0, -1))][::-1] for counts in (right, wrong)
    )
    return tuple(_point(cut_off, tp, fp, wanted - tp) for cut_off, tp, fp in zip(CUT_OFFS, *above, strict=True))


@cache
def _point(cut_off: int, tp: int, fp: int, fn: int) -> Point:
    return Point(
        cut_off, *selection(tp, tp + fp, tp + fn), _scaled(tp, fp, 2 * (tp + fn)), _scaled(tp, fp, 2 * tp + fn)
    )


def _scaled(tp: int, fp: int, most: int) -> float:
    return (max((2 * tp - fp) / most, LOWEST_UTILITY) - LOWEST_UTILITY) / (1 - LOWEST_UTILITY) if most else 0.0


def _mean(points: Sequence[Point]) -> Point:
    _, *measures = zip(*points, strict=True)
    return Point(points[0].cut_off, *map(fmean, measures))


def score_table(
    scores: Sequence[RunScore], *, by_entity: bool = False, cut_offs: bool = False
) -> Iterator[dict[str, Any]]:
    """Rows for each average, or ``by_entity``: at the best of the cut-offs, or at all ``cut_offs``."""
    if by_entity and not cut_offs:
        yield from _best_by_entity(scores)
        return
    for score in scores:
        for name, level in score.levels.items():
            curves = level.entities if by_entity else {POOLED: level.pooled, MACRO: level.macro}
            for part, curve in curves.items():
                front = {"run": score.name, "level": name, "entity" if by_entity else "average": part}
                yield from (front | point._asdict() for point in (curve if cut_offs else [best_point(curve)]))


def _best_by_entity(scores: Sequence[RunScore]) -> list[dict[str, Any]]:
    """The paper's Table 6: each entity's highest F at both levels, with the runs that reach it, best first."""
    rows: dict[str, dict[str, Any]] = {}
    for level in reversed(LEVELS):
        for entity in scores[0].levels[level].entities:
            best = [(best_point(score.levels[level].entities[entity]).f, score.name) for score in scores]
            row = rows.setdefault(entity, {"entity": entity, "central": None, "central runs": []})
            row[level] = highest = max(best)[0]
            row[f"{level} runs"] = [name for f, name in best if f == highest > 0]
    return sorted(rows.values(), key=lambda row: (-(row["central"] or 0), -row["central+relevant"]))
