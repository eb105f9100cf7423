"""Cutting a loader off, and checking what it left. The tests do so a few times, and benchmarks.store_faults often."""

import resource
import subprocess
import sys
import time
from contextlib import suppress

import notables
from notables.store import open_store
from support.graphs import contents

# It warms up first, so that the time after "ready" is spent on the graph. Each call opens, writes and closes.
LOADER = """
import sys, notables
graph, *sources = sys.argv[1:]
notables.rank(sources[0], workers=1)
print("ready", flush=True)
try:
    for start in range(0, len(sources), 2):
        notables.load(sources[start : start + 2], graph=graph, workers=1)
except (notables.NotablesError, OSError) as error:
    sys.exit(f"notables: {error}")
"""
PARTS = {
    "sentences": "<-[:COVERS]-(:Article)-[:HAS_SECTION]->(:Section)-[:HAS_SENTENCE]->(x:Sentence)",
    "mentions": "-[:HAS_SET]->(:NameSet)<-[:RESOLVES_TO]-(x:Mention)",
    "forms": "-[:HAS_NAME]->(:Name)-[:HAS_FORM]->(x:Form)",
}


def start_loader(graph, sources, file_bytes=None):
    """A loader that is about to open the graph. With `file_bytes`, no file can grow past that, as on a full disk."""
    command = [sys.executable, "-c", LOADER, graph, *map(str, sources)]
    loader = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    if file_bytes:
        resource.prlimit(loader.pid, resource.RLIMIT_FSIZE, (file_bytes, file_bytes))
    assert loader.stdout.readline() == "ready\n", loader.communicate()[1]
    return loader


def sizes(graph):
    """How many sentences, mentions and forms each topic has."""
    with open_store(graph) as store:
        found = {row["id"]: {} for row in store.read("MATCH (t:Topic) RETURN t.id AS id")}
        for part, pattern in PARTS.items():
            for row in store.read(f"MATCH (t:Topic){pattern} RETURN t.id AS id, count(x) AS n"):
                found[row["id"]][part] = row["n"]
    return found


class Undisturbed:
    """A load that ran to its end, to hold others against."""

    def __init__(self, graph, sources):
        self.sources = sources
        loader = start_loader(graph, sources)
        start = time.perf_counter()
        assert loader.communicate()[1] == ""
        self.seconds = time.perf_counter() - start
        self.contents, self.sizes = contents(graph), sizes(graph)

    def kill(self, graph, share):
        """Kill a loader after this share of the time. False if it had ended by then."""
        with start_loader(graph, self.sources) as loader:
            start = time.perf_counter()
            with suppress(subprocess.TimeoutExpired):
                loader.wait(share * self.seconds)
                self.seconds = time.perf_counter() - start  # The machine, or the server, has got faster.
                return False
            loader.kill()
        return True

    def check(self, graph):
        """The graph opens, each topic is whole or absent, and loading again ends as we did. Gives the topics found."""
        try:
            with open_store(graph, steady=True) as store:  # Which waits for a commit that is still under way.
                found, left = sizes(store), contents(store)
        except notables.StoreError as error:
            assert "no graph here" in str(error)
            found, left = {}, {}
        assert found.items() <= self.sizes.items()
        # A Person sums up all the topics so far, so only the end state can be compared.
        assert [row for row, n in left.items() if self.contents[row] != n and "Person" not in row[0]] == []
        assert bool(left) == bool(found)
        notables.load(self.sources, graph=graph, workers=1)
        assert contents(graph) == self.contents
        return len(found)
