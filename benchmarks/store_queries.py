"""Random read queries on the embedded engine and on Neo4j. No query may give different rows."""

import argparse
import sys
import tempfile
from collections import Counter

from benchmarks.engines import engines
from notables.store import export_graph, import_graph, open_store

# isort: split
from support import sample_graph  # benchmarks.engines has put it on the path.
from support.comparison import neo4j_rows, outcome
from support.random_queries import QueryMaker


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
            maker = QueryMaker(embedded)
            for seed in range(options.first, options.first + options.queries):
                wanted = neo4j_rows(server, cypher := maker.query(seed))
                result = "not compared" if wanted is None else outcome(embedded, cypher, wanted)
                outcomes[result] += 1
                if result == "different":
                    print(f"seed {seed}: {cypher}", flush=True)
    for result, count in outcomes.most_common():
        print(f"{count:6,}  {result}")
    sys.exit(bool(outcomes["different"]))


if __name__ == "__main__":
    main()
