"""The shipped ranker, by a scorer that does not trust our finder: `python -m benchmarks.ranking [--rebuild]`.

Each labelled article is ranked by a ranker trained as the shipped one is, but without that article's group.
`--rebuild` first trains the shipped one again.
"""

import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import orjson

import notables
from benchmarks.common import DATA, NOTABLES, ROOT, Case, call, labelled_articles, run, run_stock_pipeline, score_people
from benchmarks.engines import engines
from notables import ranking
from notables.learn.statistics import average_precision, paired_test
from notables.output import write_rows
from notables.ranking.examples import Examples, describe_corpus
from notables.ranking.methods import Method
from notables.ranking.ranker import SHIPPED, Ranker
from notables.ranking.training import fit, folds_of, raw_scores, recipe_for, usable
from notables.store import Store, open_store

MANIFEST = DATA / "history/pairs.csv"
SMALL = ROOT / "examples/corpus/pairs.csv"
KNOWLEDGE = [DATA / "knowledge/people.csv", DATA / "wikipedia/biographies.txt.gz"]
FIGURES = ("map", "selection_f1", "precision_at_10", "person_f1")


def main() -> None:
    with open_store(None, write=True) as store:
        notables.load_knowledge(KNOWLEDGE, graph=store)
        corpus = ranking.build_corpus(MANIFEST, graph=store, labels=MANIFEST.with_name("labels"))
        recipe = recipe_for(Method.BLEND)
        examples = Examples.of(usable(corpus), describe_corpus(store, usable(corpus), recipe), recipe)
        if "--rebuild" in sys.argv:
            fit(Method.BLEND, examples).save(SHIPPED)
        folds = [(fit(Method.BLEND, training), held_out) for training, held_out in folds_of(examples, 5, 0)]
        rankers = {item.topic.articles[0].source: ranker for ranker, part in folds for item in part.corpus}
        write_rows(
            {"ranker": name, "knowledge": graph is not None, **outside_figures(graph, models)}
            for graph in (None, store)
            for name, models in (("frequency", dict.fromkeys(rankers, "frequency")), ("blend", rankers))
        )
    print()
    write_rows([{"labels": "agreement", **ranking.label_agreement(corpus)._asdict()}])
    print()
    write_rows([knowledge_gain(folds)])
    print()
    write_rows(calibration(folds))


def outside_figures(graph: Store | None, models: dict) -> dict[str, float]:
    people = [p for path in labelled_articles() for p in notables.rank(path, graph=graph, model=models[str(path)])]
    figures = score_people("".join(orjson.dumps(person).decode() + "\n" for person in people))
    return {name: figures[name] for name in FIGURES}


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
