"""The speed of `rank`, `load`, `correct` and `remove`."""

import sys
import time
from collections.abc import Iterator
from functools import partial
from statistics import median

import notables
from benchmarks.common import DATA, NOTABLES, Case, Measured, call, labelled_articles, run, run_stock_pipeline, show
from benchmarks.engines import engines

ONE = DATA / "history/articles/History_of_Germany.txt"
MANY = DATA / "wikipedia/history-articles.txt.gz"
LINKED = DATA / "wikipedia/linked-articles.txt.gz"


def cases() -> Iterator[Case]:
    yield Case("--help", "command", "", min(run(*NOTABLES, "--help") for _ in range(3)))
    for size, articles in (("1 article", [ONE]), ("14 articles", labelled_articles())):
        stock = run_stock_pipeline(*articles)
        ours = run(*NOTABLES, "rank", *articles, one_core=True)
        yield Case("rank", "command, one core", size, ours, "stock pipeline", stock)
        notables.rank(ONE)  # A program pays for its imports once.
        yield Case("rank", "API, one worker", size, call(partial(notables.rank, articles, workers=1)))
    one_core = run(*NOTABLES, "rank", MANY, one_core=True)
    yield Case("rank", "command, all cores", "150 articles", run(*NOTABLES, "rank", MANY), "one core", one_core)
    yield Case("rank --topic", "command", "150 articles as one", run(*NOTABLES, "rank", MANY, "--topic", "All"))
    with engines() as makers:
        for engine, new_graph in makers.items():
            yield from _stored(engine, new_graph(), new_graph())


def _stored(engine: str, graph: str, other: str) -> Iterator[Case]:
    yield Case("load", f"command, {engine}", "150 articles", run(*NOTABLES, "load", MANY, "--graph", graph))
    yield Case("load", f"API, {engine}", "14 articles", call(partial(notables.load, labelled_articles(), graph=other)))
    corrections = [("correct", "show", "Bismarck", "Otto", "--topic", "History of Germany")]
    for feature, *arguments in (("rank", ONE), *corrections, ("people", "--top", "25"), ("remove", ONE)):
        measured = run(*NOTABLES, feature, *arguments, "--graph", graph)
        yield Case(feature, f"command, {engine}", "1 article among 150", measured)


def growth() -> Iterator[Case]:
    """Whether a long load keeps its pace and its memory, and what one more article then costs."""
    import psutil

    with engines() as makers:
        for engine, new_graph in makers.items():
            costs, sizes, last, characters = [], [], time.perf_counter(), 0
            large, small = new_graph(), new_graph()
            for ranking in notables.rank_sources(LINKED, graph=large):
                characters += sum(len(sentence.text) for sentence in ranking.topic.sentences)
                if characters >= 4_000_000:
                    costs.append((time.perf_counter() - last) / characters * 1e6)
                    sizes.append(psutil.Process().memory_info().rss / 2**20)
                    last, characters = time.perf_counter(), 0
            for size, part in (("first", slice(3)), ("last", slice(-3, None))):
                measured = Measured(median(costs[part]), max(sizes[part]))
                yield Case("load", f"API, {engine}", f"a million characters among the {size} of 2,500 pages", measured)
            notables.load([path for path in sorted(ONE.parent.iterdir()) if path != ONE][:25], graph=small)
            among_many, among_few = (run(*NOTABLES, "load", ONE, "--graph", graph) for graph in (large, small))
            yield Case("load", f"command, {engine}", "1 article among 2,500", among_many, "among 25", among_few)


if __name__ == "__main__":
    show(growth() if sys.argv[1:] == ["growth"] else cases())
