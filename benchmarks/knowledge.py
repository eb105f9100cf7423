"""The speed of `knowledge load`, `names`, and `rank` with much knowledge.

With ``--million``, also a million entities on each engine.
"""

import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from benchmarks.common import DATA, NOTABLES, Case, Measured, call, labelled_articles, run, show
from benchmarks.engines import engines
from benchmarks.knowledge_data import people, write_table, write_triples
from benchmarks.linking_data import PEOPLE
from notables import load_knowledge, open_store
from notables.knowledge import names

PEER = "rdflib.Graph().parse"
LOOK_UPS = 200


def cases(million: bool = False) -> Iterator[Case]:
    with tempfile.TemporaryDirectory() as scratch, engines() as makers:
        folder = Path(scratch)
        for like_a_dump, count in ((True, 10_000), (True, 100_000), (False, 100_000)):
            dump = write_triples(folder / "people.nt", count, like_a_dump)
            size = f"{count:,} entities, {'6 of 16 triples' if like_a_dump else 'every triple'} kept"
            theirs = run(sys.executable, "-c", "import rdflib, sys; rdflib.Graph().parse(sys.argv[1])", dump)
            yield Case("load N-Triples", "command, embedded", size, _load(dump, makers["embedded"]()), PEER, theirs)
        if PEOPLE.exists():
            yield from _rank_with_people(makers["embedded"])
        for engine, new_graph in makers.items():
            yield from _tables(folder, engine, new_graph)
            for count in (100_000, 1_000_000) if million else (100_000,):
                graph, size = new_graph(), f"{count:,} entities"
                dump = write_triples(folder / "people.nt", count, like_a_dump=False)
                yield Case("load N-Triples", f"command, {engine}", size, _load(dump, graph))
                yield from _look_ups(graph, count, engine)


def _load(source: Path, graph: str) -> Measured:
    return run(*NOTABLES, "knowledge", "load", source, "--graph", graph)


def _rank_with_people(new_graph: Callable[[], str]) -> Iterator[Case]:
    known, empty = new_graph(), new_graph()
    yield Case("load a table", "command, embedded", "250,000 people", _load(PEOPLE, known))
    ours, theirs = (run(*NOTABLES, "rank", *labelled_articles(), "--graph", g, one_core=True) for g in (known, empty))
    yield Case("rank with 250,000 people", "command, embedded", "14 articles", ours, "an empty graph", theirs)


def _tables(folder: Path, engine: str, new_graph: Callable[[], str]) -> Iterator[Case]:
    table, graph, size = write_table(folder / "people.csv", 10_000), new_graph(), "10,000 rows"
    yield Case("load a table", f"command, {engine}", size, _load(table, graph))
    yield Case("load it again", f"command, {engine}", size, _load(table, graph))
    yield Case("load a table", f"API, {engine}", size, call(partial(load_knowledge, table, graph=new_graph())))
    for name, size in (("biographies", "1,058 biographies"), ("linked-articles", "2,500 linked articles")):
        if (pages := DATA / "wikipedia" / f"{name}.txt.gz").exists():
            yield Case("load pages", f"command, {engine}", size, _load(pages, new_graph()))


def _look_ups(graph: str, count: int, engine: str) -> Iterator[Case]:
    asked, size = [name for _, name, *_ in islice(people(count), 0, None, count // LOOK_UPS)], f"{count:,} entities"
    yield Case("names", f"command, {engine}", size, run(*NOTABLES, "names", asked[-1], "--graph", graph))
    yield Case(
        "names, misspelt", f"command, {engine}", size, run(*NOTABLES, "names", asked[-1] + "x", "--graph", graph)
    )
    with open_store(graph) as store:
        if not all(names(name, store) for name in asked[:10]):
            sys.exit("a name that was loaded is not found")
        rest = iter(asked[10:])
        yield Case("names", f"API, {engine}", size, call(lambda: names(next(rest), store), len(asked) - 10))


if __name__ == "__main__":
    show(cases(million="--million" in sys.argv))
