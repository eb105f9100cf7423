"""What `timeline` and `index` cost beside `rank` of the same text. Run `python -m benchmarks.timeline`."""

import tempfile
from functools import partial
from pathlib import Path

import notables
from benchmarks.common import DATA, NOTABLES, Case, call, run, show
from benchmarks.engines import engines
from notables.index import build_index, write_index
from notables.timeline import build_timeline, stored_timeline, write_timeline

ARTICLES = DATA / "history" / "articles"
CHAPTERS = ("France", "Germany", "England", "Spain", "Poland", "Russia", "India", "China", "Israel", "Australia")
INPUTS = {
    "an article": [ARTICLES / "History_of_France.txt"],
    "a book of 10": [ARTICLES / f"History_of_{country}.txt" for country in CHAPTERS],
}
FEATURES = {
    "timeline as JSON Lines": ("timeline", "out.jsonl"),
    "timeline as a page": ("timeline", "out.html"),
    "index": ("index", "out.md"),
}
FUNCTIONS = {"timeline": (build_timeline, write_timeline), "index": (build_index, write_index)}
REPEATS = 2


def by_command(command, sources, out, graph):
    return run(*NOTABLES, command, *sources, "--topic", "Work", "--out", out, *(("--graph", graph) if graph else ()))


def by_api(command, sources, out, graph):
    if command == "rank":
        return call(lambda: list(notables.rank(sources, topic="Work", graph=graph)))
    build, write = FUNCTIONS[command]
    return call(lambda: write(build(sources, topic="Work", graph=graph), out))


def cases():
    """The best of a few runs without a graph, and one run into a new graph of each engine."""
    with tempfile.TemporaryDirectory() as folder, engines() as makers:
        for engine, new_graph in {"no graph": lambda: None, **makers}.items():
            repeats = range(REPEATS if engine == "no graph" else 1)
            for size, sources in INPUTS.items():
                for way, timed in (("command", by_command), ("API", by_api)):
                    rank = min(timed("rank", sources, Path(folder, "rank.jsonl"), new_graph()) for _ in repeats)
                    if engine != "no graph" and way == "API":
                        notables.load(sources, topic="Work", graph=(graph := new_graph()))
                        stored = call(partial(stored_timeline, graph=graph))
                        yield Case("timeline of a stored topic", f"{way}, {engine}", size, stored, "rank", rank)
                    for feature, (command, name) in FEATURES.items():
                        ours = min(timed(command, sources, Path(folder, name), new_graph()) for _ in repeats)
                        yield Case(feature, f"{way}, {engine}", size, ours, "rank", rank)


if __name__ == "__main__":
    show(cases())
