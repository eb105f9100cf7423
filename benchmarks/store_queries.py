"""Random read queries on the embedded engine and on Neo4j. No query may give different rows."""

import argparse
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack
from functools import cache, partial
from multiprocessing import get_context

from benchmarks.engines import engines
from notables.store import Store, export_graph, import_graph, open_store

# isort: split
from support import sample_graph  # benchmarks.engines has put it on the path.
from support.comparison import neo4j_rows, outcome
from support.random_queries import QueryMaker

FAULTS = ("different", "crashed")


class Apart:
    """The embedded engine in a process of its own, so that a query that crashes it is named and the run goes on."""

    def __init__(self, folder: str) -> None:
        self._new_pool = partial(ProcessPoolExecutor, 1, get_context("spawn"))
        self._folder, self.pool = folder, self._new_pool()

    def outcome(self, cypher: str, wanted: list[str]) -> str:
        try:
            return self.pool.submit(_outcome, self._folder, cypher, wanted).result()
        except BrokenProcessPool:
            self.pool = self._new_pool()
            return "crashed"


_held = ExitStack()


@cache
def _opened(folder: str) -> Store:
    """For as long as the process lives."""
    return _held.enter_context(open_store(folder))


def _outcome(folder: str, cypher: str, wanted: list[str]) -> str:
    return outcome(_opened(folder), cypher, wanted)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--queries", type=int, default=5_000)
    parser.add_argument("--first", type=int, default=0, help="the seed of the first query")
    options = parser.parse_args()
    outcomes: Counter[str] = Counter()
    with engines() as makers, tempfile.TemporaryDirectory() as exported:
        sample_graph.build(folder := makers["embedded"]())
        export_graph(exported, folder)
        import_graph(exported, address := makers["Neo4j"]())
        with open_store(folder) as embedded, open_store(address) as server:
            maker, apart = QueryMaker(embedded), Apart(folder)
            for seed in range(options.first, options.first + options.queries):
                wanted = neo4j_rows(server, cypher := maker.query(seed))
                result = "not compared" if wanted is None else apart.outcome(cypher, wanted)
                outcomes[result] += 1
                if result in FAULTS:
                    print(f"seed {seed}, {result}: {cypher}", flush=True)
                if outcomes.total() % 500 == 0:
                    print(f"{outcomes.total():,} queries, {outcomes['same']:,} the same", file=sys.stderr)
            apart.pool.shutdown()
    for result, count in outcomes.most_common():
        print(f"{count:6,}  {result}")
    sys.exit(any(outcomes[fault] for fault in FAULTS))


if __name__ == "__main__":
    main()
