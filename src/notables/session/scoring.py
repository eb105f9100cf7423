"""Scoring runs with ir-measures, as the paper's Table 1 with a paired test."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import ir_measures
import numpy as np

from notables.errors import InputError, NotablesError
from notables.files import Source
from notables.learn.statistics import paired_test
from notables.report import Report
from notables.session.judgments import Judgments, read_judgments
from notables.session.logs import read_log
from notables.session.records import Grades, History, JudgedBy, Run
from notables.session.trec import Qrels, read_run

NDCG = "nDCG@10"
REGRADED_IN_2012 = {0: 0, 1: 1, 4: 2, 2: 3, 3: 4}
TABLE_1 = {"RL1": (0.2422, 0.1746), "RL2": (0.2529, 0.1901), "RL3": (0.2313, 0.2160), "RL4": (0.2319, 0.2261)}
"""The paper's run and the track's median, on ClueWeb09."""

_TASK = re.compile(r"[._-]?(RL[1-4])(?!\d)", re.IGNORECASE)


class Score(NamedTuple):
    """A row of the table. ``change`` and ``p`` compare it with the first row, for which they are None."""

    task: str
    method: str
    measure: str
    value: float
    change: float | None
    p: float | None
    sessions: int


def score_runs(
    runs: Iterable[Source | Run],
    qrels: Source,
    log: Source | None = None,
    *,
    measure: str = NDCG,
    grades: Grades | str = Grades.PLAIN,
    without_shown: bool = False,
    judged_by: JudgedBy | str | None = None,
    topic_map: Source | None = None,
    report: Report | None = None,
) -> list[Score]:
    """Score runs over all judged sessions; one that a run lacks counts 0. The first run is the baseline.

    ``log`` maps sessions to topics, and tells ``without_shown`` what to take out of both runs and judgments.
    """
    if without_shown and log is None:
        raise NotablesError("to leave out what was shown, give the log")
    histories = read_log(log, report) if log is not None else []
    judgments = read_judgments(qrels, histories, topic_map, judged_by, report)
    read = [run if isinstance(run, Run) else _named(run) for run in runs]
    for run in read:
        unjudged = len(run.rankings.keys() - judgments.grades.keys())
        if unjudged and unjudged == len(run.rankings):
            raise InputError(qrels, f"no judgments for any session of {run.tag}")
        if 4 * unjudged > len(run.rankings) and not (judgments.topics or judged_by):
            advice = "if it numbers topics, give --log or --topics; if not, --judged-by session"
            raise InputError(qrels, f"no judgments for {unjudged} sessions of {run.tag}: {advice}")
    if Grades(grades) == Grades.TREC2012:
        judgments = judgments._replace(grades=_regraded(judgments.grades, measure, qrels))
    return compare(read, judgments, measure, histories if without_shown else ())


def compare(
    runs: Sequence[Run], judgments: Judgments, measure: str = NDCG, seen: Iterable[History] = ()
) -> list[Score]:
    """The table, without the results shown in ``seen``. The test swaps whole topics, whose sessions are alike."""
    shown = {history.id: history.shown for history in seen}
    keys = [judgments.topics.get(session, f"session {session}") for session in judgments.grades]
    topics = np.unique(keys, return_inverse=True)[1]
    values = [_values(run, judgments.grades, measure, shown) for run in runs]
    scores: list[Score] = []
    for run, own in zip(runs, values, strict=True):
        change = p = None
        if scores:
            change = float(np.mean(own) - np.mean(values[0]))
            p = paired_test(np.bincount(topics, own), np.bincount(topics, values[0]))
        task = found[1].upper() if (found := _TASK.search(run.tag)) else ""
        scores.append(Score(task, _TASK.sub("", run.tag), measure, float(np.mean(own)), change, p, len(own)))
    return scores


def table(scores: Iterable[Score], paper: bool = False) -> Iterator[dict[str, object]]:
    """Rows to print, with the measure as a column's name; with ``paper``, beside the figures of its Table 1."""
    for score in scores:
        row: dict[str, object] = {"task": score.task, "method": score.method, score.measure: score.value}
        row |= {"change": score.change, "p": score.p, "sessions": score.sessions}
        if paper:
            row["paper"], row["TREC median"] = TABLE_1.get(score.task, (None, None))
        yield row


def _named(source: Source) -> Run:
    """The track put the task in the file's name, as in "cwi.RL2"."""
    run, task = read_run(source), _TASK.search(Path(source).name)
    return run._replace(tag=f"{run.tag}.{task[1]}") if task and not _TASK.search(run.tag) else run


def _regraded(qrels: Qrels, measure: str, source: Source) -> Qrels:
    if (top := max(max(grades.values()) for grades in qrels.values())) not in REGRADED_IN_2012:
        raise InputError(source, f"the 2012 track has no grade {top}")
    # trec_eval's nDCG takes grades as gains. ERR raises 2 to the grade by itself.
    gains = {old: 2**new - 1 if measure.startswith("nDCG") else new for old, new in REGRADED_IN_2012.items()}
    return {key: {document: gains[grade] for document, grade in grades.items()} for key, grades in qrels.items()}


def _values(run: Run, qrels: Qrels, measure: str, shown: Mapping[str, set[str]]) -> list[float]:
    """The measure for each judged session, in order."""
    judged, ranked = {}, {}
    for number, (session, grades) in enumerate(qrels.items(), 1):  # Some evaluators take only numbers as ids.
        hidden = shown.get(session, ())
        kept = {document: grade for document, grade in grades.items() if document not in hidden}
        hits = {hit.id: hit.score for hit in run.rankings.get(session, ()) if hit.id not in hidden}
        if kept and hits:
            judged[str(number)], ranked[str(number)] = kept, hits
    try:
        name, at, cutoff = measure.partition("@")  # On Python 3.14, ir-measures 0.4 fails to parse any value.
        parsed = ir_measures.parse_measure(name.strip())
        if at:
            parsed @= float(cutoff) if "." in cutoff else int(cutoff)
        if not 0 < parsed.params.get("cutoff", 1) < 2**31:  # trec_eval crashes on others.
            raise ValueError("the cut-off is out of range")
        found = {metric.query_id: float(metric.value) for metric in ir_measures.iter_calc([parsed], judged, ranked)}
    except (ValueError, NameError, AssertionError, AttributeError, KeyError, TypeError) as error:
        raise NotablesError(f"ir-measures cannot compute {measure!r}: {error}") from None
    return [found.get(str(number), 0.0) for number in range(1, len(qrels) + 1)]
