"""Empty graphs for tests."""

import pytest

from notables.store import open_store


@pytest.fixture(params=["embedded"])
def graph(request, tmp_path):
    """Where a new graph can be made, on each engine. As for a user, nothing is there until something writes."""
    return str(tmp_path / "graph")


@pytest.fixture
def store(graph):
    """An empty graph, open for writing, on each engine."""
    with open_store(graph, write=True) as opened:
        yield opened
