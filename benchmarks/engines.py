"""New graphs on both engines, for benchmarks."""

import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

from benchmarks.common import ROOT

sys.path.append(str(ROOT / "tests"))

from support.neo4j_server import Neo4jServer, missing_tools
from support.stores import new_prefix


@contextmanager
def engines() -> Iterator[dict[str, Callable[[], str]]]:
    """For "embedded" and "Neo4j", a function that gives the place for a new graph. All are removed at the end.

    A server is started unless NOTABLES_TEST_NEO4J names one. Without Java and Maven, Neo4j is left out.
    """
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        numbers = count()
        makers = {"embedded": lambda: str(Path(folder) / f"graph-{next(numbers)}")}
        if address := os.environ.get("NOTABLES_TEST_NEO4J"):
            makers["Neo4j"] = lambda: stack.enter_context(new_prefix(address))
        elif missing := missing_tools():
            print(f"Neo4j is left out: it needs {' and '.join(missing)}", file=sys.stderr)
        else:
            server = stack.enter_context(Neo4jServer(Path(folder) / "neo4j", heap="2g", quick=False))
            os.environ.update(server.environment)
            makers["Neo4j"] = lambda: f"{server.address}?prefix=G{next(numbers)}_"
        yield makers
