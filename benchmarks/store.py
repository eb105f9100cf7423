"""Writing, `stats`, `query`, `export`, `import` and `explore` on both engines, and writing to Neo4j beside MERGE."""

import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median

import notables
from benchmarks.common import DATA, NOTABLES, Case, Measured, call, run, show
from benchmarks.engines import engines
from notables.explore import neighbourhood, write_neighbourhood
from notables.store import export_graph, import_graph, open_store, query, stats
from notables.store.neo4j.captions import captioning
from notables.store.syntax import prefixed

ARTICLES = DATA / "history" / "articles"
TOPIC, NAME = "History of France", "Napoleon"
PEER = "UNWIND ... MERGE, 1,000 rows a batch"
ROUNDS = 3


def made_up(size: int) -> dict[str, list[dict]]:
    """Sentences with a mention each, and names that many mentions share."""
    numbers = [str(number) for number in range(size)]
    return {
        "Sentence": [
            {"id": n, "text": f"In the year {n} " + "something happened " * 6, "position": 1} for n in numbers
        ],
        "Mention": [{"id": n, "text": f"Name {n}", "start": 3, "stop": 12} for n in numbers],
        "Name": [{"id": n, "text": f"Name {n}", "mentions": 5} for n in numbers[: size // 5]],
        "Sentence-HAS_MENTION-Mention": [{"src": n, "dst": n} for n in numbers],
        "Mention-WRITTEN_AS-Name": [{"src": n, "dst": str(int(n) // 5)} for n in numbers],
    }


def write(store, tables):
    for name, rows in tables.items():
        (store.link if "-" in name else store.create)(name, rows)


def write_by_merge(store, tables):
    with store.session() as session:
        for name, rows in tables.items():
            if "-" not in name:  # With the captions that ours get, so that both write the same graph.
                cypher = f"MERGE (n:{name} {{id: row.id}}) SET n += row {captioning(name)}"
            else:
                source, kind, target = name.split("-")
                cypher = (
                    f"MATCH (a:{source} {{id: row.src}}) MATCH (b:{target} {{id: row.dst}}) MERGE (a)-[:{kind}]->(b)"
                )
            cypher = prefixed(f"UNWIND $rows AS row {cypher}", store.address.prefix)
            for start in range(0, len(rows), 1000):
                session.run(cypher, rows=rows[start : start + 1000]).consume()


def writing(engine, new_graph, size):
    """Ours and the peer take turns, each into a new graph with the same constraints, with its plans made already."""
    tables = made_up(size)
    warm_up = {
        name: [row | {key: "x" for key in ("id", "src", "dst") if key in row}] for name, (row, *_) in tables.items()
    }
    times = {write: []} | ({write_by_merge: []} if engine == "Neo4j" else {})
    for _ in range(ROUNDS):
        for way, seconds in times.items():
            with open_store(new_graph(), write=True) as store:
                way(store, warm_up)
                seconds.append(call(partial(way, store, tables)).seconds)
    ours, *theirs = (Measured(median(seconds)) for seconds in times.values())
    rows = sum(map(len, tables.values()))
    return Case("write", f"API, {engine}", f"{rows:,} rows", ours, *([PEER, *theirs] if theirs else []))


def whole_graph(engine, new_graph, exported, size, folder):
    case = partial(Case, size=size)
    api, command = f"API, {engine}", f"command, {engine}"
    yield case("import", api, ours=call(partial(import_graph, exported, graph := new_graph())))
    yield case("import", command, ours=run(*NOTABLES, "import", exported, "--graph", new_graph()))
    page, parquet, turtle = folder / "page.html", folder / "again", folder / "graph.ttl"
    features = {
        "stats": (["stats"], lambda: stats(graph)),
        "query": (
            ["query", "top-people", f"--param=topic={TOPIC}"],
            lambda: query("top-people", graph, {"topic": TOPIC}),
        ),
        "explore": (["explore", NAME, "--out", page], lambda: write_neighbourhood(neighbourhood(NAME, graph), page)),
        "export": (["export", parquet], lambda: export_graph(parquet, graph)),
        "export Turtle": (["export", turtle], lambda: export_graph(turtle, graph)),
    }
    for feature, (arguments, work) in features.items():
        yield case(feature, command, ours=run(*NOTABLES, *arguments, "--graph", graph))
        yield case(feature, api, ours=call(work))


def cases() -> Iterator[Case]:
    france = ARTICLES / "History_of_France.txt"
    others = (path for path in sorted(ARTICLES.glob("History_of_*.txt")) if path != france)
    with engines() as makers, tempfile.TemporaryDirectory() as scratch:
        for engine, new_graph in makers.items():
            for size in (5_000, 50_000):
                yield writing(engine, new_graph, size)
        for size, sources in (("1 article", [france]), ("30 articles", [france, *islice(others, 29)])):
            notables.load(sources, graph=(source := makers["embedded"]()))
            export_graph(exported := Path(scratch) / size, source)
            for engine, new_graph in makers.items():
                yield from whole_graph(engine, new_graph, exported, size, Path(scratch))


if __name__ == "__main__":
    show(cases())
