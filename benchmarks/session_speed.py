"""Timings of session search, beside Terrier: ``python -m benchmarks.session_speed``. Needs Java."""

import re
import tempfile
from itertools import chain, islice, product
from pathlib import Path

import orjson

from benchmarks.common import DATA, NOTABLES, Case, Measured, call, run, show
from benchmarks.session_quality import ENCODER, LOG, QRELS, SNIPPETS
from notables import files
from notables.session import (
    Session,
    SessionMethod,
    Setup,
    open_index,
    read_collection,
    read_log,
    run_sessions,
    score_runs,
)
from notables.session.terms import term

PASSAGES, PASSAGE_WORDS = 100_000, 75
_TAG = re.compile(r"<[^<>]*>")


def passages():
    """Wikipedia's articles, cut into documents of equal length."""
    title, pending = "", []
    for _, line in files.lines(DATA / "wikipedia" / "linked-articles.txt.gz"):
        if line.startswith("<doc "):
            title, pending = line.partition('title="')[2].removesuffix('">'), []
        pending += _TAG.sub("", line).split()
        while len(pending) >= PASSAGE_WORDS:
            yield title, " ".join(pending[:PASSAGE_WORDS])
            del pending[:PASSAGE_WORDS]


def write_large_collection(path):
    with path.open("wb") as stream:
        for number, (title, text) in enumerate(islice(passages(), PASSAGES)):
            stream.write(orjson.dumps({"id": f"p{number}", "title": title, "text": text}) + b"\n")


def commands(folder, collection, size):
    session, saved, ranked = (*NOTABLES, "session"), folder / f"{collection.stem}.npz", folder / "run"
    yield Case("session index", "command", size, run(*session, "index", collection, "--out", saved))
    size = f"98 sessions, {size}"
    yield Case("session run", "command", size, run(*session, "run", LOG, "--collection", collection, "--out", ranked))
    for method in SessionMethod:
        measured = run(*session, "run", LOG, "--index", saved, "--method", method)
        yield Case(f"session run --index, {method}", "command", size, measured)
    measured = run(*session, "run", LOG, "--collection", collection, "--candidates", ranked)
    yield Case("session run --candidates", "command", size, measured)
    yield Case("session expand", "command", size, run(*session, "expand", LOG, "--index", saved))
    yield Case("session run", "API", size, call(lambda: run_sessions(LOG, open_index(saved=saved))))
    if collection == SNIPPETS:
        measured = run(*session, "run", LOG, "--index", saved, "--encoder", ENCODER)
        yield Case("session run --encoder", "command", size, measured)
        yield Case("session score", "command", size, run(*session, "score", ranked, "--qrels", QRELS))
        yield Case("session score", "API", size, call(lambda: score_runs([ranked], QRELS)))
        measured = run(*session, "train", LOG, "--index", saved, "--qrels", QRELS, "--out", folder / "weights.json")
        yield Case("session train, 5 folds", "command", size, measured)


def updates(index, size):
    """Each query of each session in turn, as a live system gets them; then all 297 as one session."""
    logged = [history.turns for history in read_log(LOG)]
    lengths = {"logged sessions": logged, "one long session": [list(chain.from_iterable(logged))]}
    for method, (name, sessions) in product((SessionMethod.LEARNT, SessionMethod.PDEL), lengths.items()):
        Session(index, method).query("war").query("warm uppish").rank()
        times = []
        for turns in sessions:
            session = Session(index, method)
            for turn in turns:
                times.append(call(lambda: session.query(turn.query).rank()).seconds)  # noqa: B023
                session.show(turn.results)
                for click in turn.clicks:
                    session.click(click.position + 1, click.dwell)
        times.sort()
        yield Case(f"update and rank, {method}, {name}, mean", "API", size, Measured(sum(times) / len(times)))
        yield Case(f"update and rank, {method}, {name}, slowest", "API", size, Measured(times[-1]))


def against_terrier(folder, collection, size):
    """The default's expanded queries, top 1,000, with both indexes in memory and warm.

    Terrier's DirichletLM reads the same terms' postings, though it ignores their weights.
    """
    import pyterrier as pt

    from notables.session.terrier import Expander

    built, histories = [], read_log(LOG)
    rows = ({"docno": d.id, "text": f"{d.title} {d.text}"} for d in read_collection([collection]))
    indexer = pt.IterDictIndexer(str(folder / f"terrier-{collection.stem}"), meta={"docno": 32})
    ours, theirs = call(lambda: built.append(open_index(collection))), call(lambda: built.append(indexer.index(rows)))
    yield Case("session index", "API", size, ours, "Terrier", theirs)
    index, terrier = built[0], pt.IndexFactory.of(built[1], memory=True)
    controls = {"dirichletlm.mu": index.whole.mu}
    retriever = pt.terrier.Retriever(terrier, wmodel="DirichletLM", controls=controls, num_results=1000)
    expander = Expander(histories, Setup(), index)
    frame = expander(expander.topics())
    queries = [{term(word): w for word, w in Session(index).replay(h).expansion().items()} for h in histories]
    retriever(frame)
    ours, theirs = call(lambda: [index.search(q, 1000) for q in queries], 3), call(lambda: retriever(frame), 3)
    ours, theirs = (Measured(measured.seconds / len(queries)) for measured in (ours, theirs))
    yield Case("weighted query", "API", size, ours, "Terrier DirichletLM", theirs)
    yield from updates(index, size)


def cases():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_large_collection(large := folder / "passages.jsonl")
        for collection in (SNIPPETS, large):
            size = f"{sum(1 for _ in files.raw_lines(collection)):,} documents"
            yield from commands(folder, collection, size)
            yield from against_terrier(folder, collection, size)


if __name__ == "__main__":
    show(cases())
