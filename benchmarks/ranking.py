"""The shipped ranker, by a scorer that does not trust our finder: `python -m benchmarks.ranking [--rebuild]`.

Each labelled article is ranked by a ranker trained as the shipped one is, but without that article's group.
The biographies and books are those of `benchmarks.ranking_works`.
"""

import argparse
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import orjson

import notables
from benchmarks.common import (
    DATA,
    LABELS,
    NOTABLES,
    ROOT,
    Case,
    call,
    labelled_articles,
    run,
    run_stock_pipeline,
    score_people,
)
from benchmarks.engines import engines
from benchmarks.ranking_works import biographies, books, fit_book_share, subject_figures, with_subject_weights
from notables import ranking
from notables.knowledge import has_knowledge
from notables.learn.statistics import average_precision, paired_test
from notables.output import write_rows
from notables.pipeline import load_topics
from notables.ranking.examples import Examples, describe_corpus
from notables.ranking.methods import RankerKind
from notables.ranking.ranker import SHIPPED, Ranker
from notables.ranking.training import fit, folds_of, raw_scores, recipe_for, usable
from notables.records import Topic
from notables.store import Store, open_store

MANIFEST = DATA / "history/pairs.csv"
SMALL = ROOT / "examples/corpus/pairs.csv"
KNOWLEDGE = DATA / "people/people-250k.csv.xz"
FIGURES = ("map", "selection_f1", "precision_at_10", "person_f1")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rebuild", action="store_true", help="write the ranker that is trained as the shipped one")
    parser.add_argument("--graph", help=f"a graph that has {KNOWLEDGE.name} already; it gets the corpus too")
    options = parser.parse_args()
    recipe = recipe_for(RankerKind.BLEND)
    with open_store(options.graph, write=True) as store:
        if not options.graph:
            notables.load_knowledge([KNOWLEDGE], graph=store)
        corpus = ranking.build_corpus(MANIFEST, graph=store, labels=LABELS)
        examples = Examples.of(usable(corpus), describe_corpus(store, usable(corpus), recipe), recipe)
        ranker = with_subject_weights(fit(RankerKind.BLEND, examples), list(biographies(recipe, learnt_from=True)))
        ranker, on_books = fit_book_share(ranker, list(books(recipe)))
        if options.rebuild:
            ranker.save(SHIPPED)
        folds = [
            (replace(fit(RankerKind.BLEND, training), subject=ranker.subject, book_share=ranker.book_share), held_out)
            for training, held_out in folds_of(examples, 5, 0)
        ]
        rankers = {item.topic.articles[0].source: ranker for ranker, part in folds for item in part.corpus}
        informed = list(outside_figures(store, [item.topic for item in corpus if item.judgments], rankers))
    with open_store(None, write=True) as store:
        topics = [topic for batch in load_topics(store, labelled_articles()) for topic in batch]
        show([*outside_figures(store, topics, rankers), *informed])
    show([{"labels": "agreement", **ranking.label_agreement(corpus)._asdict()}])
    show([knowledge_gain(folds)])
    show(calibration(folds))
    show([on_books])
    show([subject_figures(ranker, biographies(recipe, learnt_from=False))])


def show(rows: Iterable[dict]) -> None:
    write_rows(rows)
    print(flush=True)


def outside_figures(store: Store, topics: list[Topic], rankers: dict[str, Ranker]) -> Iterator[dict[str, object]]:
    """Of counting, and of each topic's own ranker, against the labelled articles' labels."""
    for name in "frequency", "blend":
        models = [rankers[topic.articles[0].source] if name == "blend" else name for topic in topics]
        ranked = [ranking.score_topics(store, [t], model)[0] for t, model in zip(topics, models, strict=True)]
        figures = score_people("".join(orjson.dumps(p).decode() + "\n" for each in ranked for p in each.people))
        yield {"ranker": name, "knowledge": has_knowledge(store), **{figure: figures[figure] for figure in FIGURES}}


def knowledge_gain(folds: list[tuple[Ranker, Examples]]) -> dict[str, float]:
    """Cross-validated MAP on the same name sets, with the weights for knowledge and without."""

    def precisions(**change: object) -> list[float]:
        return [
            average_precision(scores, item.labels)
            for ranker, part in folds
            for item, scores in zip(part.kept().corpus, raw_scores(replace(ranker, **change), part.kept()), strict=True)
        ]

    informed, plain = precisions(), precisions(knowledge={})
    return {"with knowledge": np.mean(informed), "without": np.mean(plain), "p": paired_test(informed, plain)}


def calibration(folds: list[tuple[Ranker, Examples]]) -> Iterator[dict[str, object]]:
    scores = np.concatenate([r.calibrated(raw) for r, part in folds for raw in raw_scores(r, part.kept())])
    labels = np.concatenate([part.kept().labels for _, part in folds])
    for low in np.arange(0, 1, 0.2):
        if (inside := (low <= scores) & (scores < low + 0.2)).any():
            yield {"people": int(inside.sum()), "mean score": scores[inside].mean(), "listed": labels[inside].mean()}


def cases() -> Iterator[Case]:
    articles = labelled_articles()
    with tempfile.TemporaryDirectory() as name, engines() as makers:
        folder = Path(name)
        everything = "features", *articles, "--by", "mention", "--workers", 1, "--out", folder / "f.parquet"
        ours, stock = run(*NOTABLES, *everything, one_core=True), run_stock_pipeline(*articles)
        yield Case("features, every table", "command, one core", "14 articles", ours, "stock pipeline", stock)
        for engine, new_graph in makers.items():
            yield from _small_cases(engine, new_graph(), folder)
        yield Case("corpus", "command", "72 topics", run(*NOTABLES, "corpus", MANIFEST))
        yield Case("train", "API", "72 topics", call(partial(ranking.train, MANIFEST)))


def _small_cases(engine: str, graph: str, folder: Path) -> Iterator[Case]:
    scores = folder / "scores.csv"
    rows = ranking.feature_table(manifest=SMALL, graph=graph).rows
    write_rows(({"id": row.id, "score": 0.5} for row in rows), out=scores)
    ways = {
        "corpus": ([SMALL], partial(ranking.build_corpus, SMALL)),
        "features": (["--out", folder / "f.parquet"], ranking.feature_table),
        "scores": ([scores], partial(ranking.load_scores, scores)),
        "train": ([SMALL, "--out", folder / "model.json"], partial(ranking.train, SMALL)),
        "evaluate": ([SMALL], partial(ranking.evaluate, SMALL)),
    }
    for command, (arguments, function) in ways.items():
        yield Case(command, f"command, {engine}", "6 topics", run(*NOTABLES, command, *arguments, "--graph", graph))
        yield Case(command, f"API, {engine}", "6 topics", call(partial(function, graph=graph)))


if __name__ == "__main__":
    main()
