"""Kill a loader at random moments on each engine, kill Neo4j under one, and fill the disk. Stops at a torn graph."""

import argparse
import os
import random
import sys
import tempfile
import time
from collections import Counter
from functools import partial
from pathlib import Path

from benchmarks.common import DATA
from benchmarks.engines import Neo4jServer, engines, missing_tools
from notables.output import write_rows
from notables.store import open_store
from notables.store.schema import schema

# isort: split
from support.faults import Undisturbed, start_loader  # benchmarks.engines has put it on the path.

ARTICLES = [
    DATA / "history" / "articles" / f"History_of_{name}.txt" for name in ("Tonga", "Burundi", "Barbados", "Bhutan")
]


def emptied(graph):
    """One graph serves for all the runs on Neo4j, which would plan every query again for new labels."""
    with open_store(graph, write=True) as store:
        for label in schema().nodes:
            store.delete(label, [row["id"] for row in store.read(f"MATCH (n:{label}) RETURN n.id AS id")])
    return graph


def kill_loaders(new_graph, whole, times):
    while times:
        if whole.kill(graph := new_graph(), random.random()):
            times -= 1
            print(f"{times} kills to go", file=sys.stderr)
            yield whole.check(graph)


def fill_disk(new_graph, whole, times):
    for _ in range(times):
        loader = start_loader(graph := new_graph(), ARTICLES, file_bytes=int(2 ** random.uniform(13, 24.5)))
        loader.communicate()  # It ends well if only the last checkpoint fails, since the journal has everything.
        yield whole.check(graph)


def kill_server(times):
    with tempfile.TemporaryDirectory() as folder, Neo4jServer(Path(folder)) as server:
        os.environ.update(server.environment)
        whole = Undisturbed(f"{server.address}?prefix=Whole", ARTICLES)
        for number in range(times):
            loader = start_loader(graph := f"{server.address}?prefix=Cut{number}_", ARTICLES)
            time.sleep(random.uniform(0, whole.seconds))
            server.kill()
            message = loader.communicate()[1]
            assert message.count("\n") == loader.returncode, message
            server.start()
            yield whole.check(graph)


def row(fault, engine, found):
    counts = sorted(Counter(found).items())
    return {
        "fault": fault,
        "engine": engine,
        "runs, all sound": sum(runs for _, runs in counts),
        "articles left (runs)": [f"{articles} ({runs})" for articles, runs in counts],
    }


def rows(options):
    with engines() as makers:
        for engine, new_graph in makers.items():
            if options.engine not in (None, engine):
                continue
            if engine == "Neo4j":
                new_graph = partial(emptied, new_graph())
                Undisturbed(new_graph(), ARTICLES)  # To warm the server up.
            whole = Undisturbed(new_graph(), ARTICLES)
            yield row("loader killed", engine, kill_loaders(new_graph, whole, options.kills))
            if engine == "embedded":
                yield row("a write fails", engine, fill_disk(new_graph, whole, options.kills // 5))
    if options.server_kills and options.engine != "embedded" and not missing_tools():
        yield row("server killed", "Neo4j", kill_server(options.server_kills))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50, help="of the loader, on each engine")
    parser.add_argument("--server-kills", type=int, default=3)
    parser.add_argument("--engine", choices=["embedded", "Neo4j"], help="only this one")
    random.seed(0)
    write_rows(rows(parser.parse_args()))
