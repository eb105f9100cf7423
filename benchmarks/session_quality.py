"""nDCG@10 of every session method on the TREC 2012 snippets: ``python -m benchmarks.session_quality``."""

import dataclasses
from unittest import mock

import numpy as np

from benchmarks.common import DATA
from notables.output import write_rows
from notables.session import (
    Encoder,
    Run,
    Session,
    Setup,
    Task,
    compare,
    cross_validate,
    evidence,
    open_index,
    read_collection,
    read_judgments,
    read_log,
    run_sessions,
    score_runs,
)
from notables.session.terms import term

LOG, SNIPPETS, QRELS = (
    DATA / "sessions" / name for name in ("sessiontrack2012.xml", "snippets.jsonl", "snippet-qrels.txt")
)
ENCODER = "Xenova/all-MiniLM-L6-v2"


def methods(index, learnt):
    runs = [run_sessions(LOG, index, Setup(*s)) for s in (("joined", "RL2"), ("current", "RL1"), ("rm3", "RL1"))]
    runs += [run_sessions(LOG, index, Setup("pdel", task, told)) for told in (True, False) for task in Task]
    runs += learnt
    tables = (score_runs(runs, QRELS, LOG, **how) for how in ({}, {"without_shown": True}, {"grades": "trec2012"}))
    for plain, unseen, regraded in zip(*tables, strict=True):
        yield {
            "method": plain.method,
            "task": plain.task,
            "nDCG@10": plain.value,
            "p": plain.p,
            "without shown": unseen.value,
            "its p": unseen.p,
            "2012 grades": regraded.value,
        }


def ablations(histories, index, judgments, encoder):
    """The default at RL4 on other folds, and trained again without one kind of evidence."""

    def row(name, **how):
        run = cross_validate(histories, index, judgments, **how)[-1:]
        plain, unseen = (compare(run, judgments, seen=seen)[0].value for seen in ((), histories))
        return {"default at RL4": name, "nDCG@10": plain, "without shown": unseen}

    yield from (row(f"other folds ({seed})", seed=seed) for seed in (1, 2))
    yield from (row(f"encoder, other folds ({seed})", seed=seed, encoder=encoder) for seed in (1, 2))
    nothing = np.zeros(len(index))
    with mock.patch.object(evidence, "quality", return_value={"prose": nothing, "encyclopedia": nothing}):
        yield row("no prose, encyclopedia")
    with mock.patch.object(index, "openings", None):
        yield row("encoder, on an index with no text", encoder=encoder)


def other_uses(histories, index, judgments):
    """With the shipped weights, which were learnt on these topics: checks of behaviour, not held-out scores."""
    documents = {document.id: document for document in read_collection([SNIPPETS])}
    strangers = histories[len(histories) // 2 :] + histories[: len(histories) // 2]
    switched = [
        dataclasses.replace(own, turns=(*other.turns[:-1], own.turns[-1]))
        for own, other in zip(histories, strangers, strict=True)
    ]

    def reranked(history):
        found = Session(index, "joined").replay(history).rank(50)
        return Session().replay(history).rerank(documents[hit.id] for hit in found)

    runs = {
        "current query": {h.id: Session(index, "current").replay(h).rank() for h in histories},
        "joined, after a change of subject": {h.id: Session(index, "joined").replay(h).rank() for h in switched},
        "default, after a change of subject": {h.id: Session(index).replay(h).rank() for h in switched},
        "default with no index, reranking 50": {h.id: reranked(h) for h in histories},
        "default's expanded query alone": {h.id: _search(index, Session(index).replay(h)) for h in histories},
        "the same, expanded with no index": {h.id: _search(index, Session().replay(h)) for h in histories},
    }
    for score in compare([Run(*run) for run in runs.items()], judgments):
        yield {"use": score.method, "nDCG@10": score.value}


def _search(index, session):
    return index.search({term(word): weight for word, weight in session.expansion().items()})


def main():
    histories, index = read_log(LOG), open_index(SNIPPETS)
    judgments = read_judgments(QRELS, histories)
    encoder = Encoder(ENCODER)
    learnt = [run for given in (None, encoder) for run in cross_validate(histories, index, judgments, encoder=given)]
    write_rows(methods(index, [*learnt, run_sessions(LOG, index, Setup("joined", "RL2", encoder=encoder))]))
    for section in (other_uses(histories, index, judgments), ablations(histories, index, judgments, encoder)):
        print()
        write_rows(section)


if __name__ == "__main__":
    main()
