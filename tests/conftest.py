import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

pytest_plugins = ["support.articles", "support.browser", "support.stores"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]


@pytest.fixture(autouse=True)
def _no_graph_of_the_user(monkeypatch):
    monkeypatch.delenv("NOTABLES_GRAPH", raising=False)


@pytest.fixture(scope="session")
def data():
    """The folder of real data, which is not part of the repository."""
    folder = Path(os.environ.get("NOTABLES_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip(f"no real data at {folder}; set NOTABLES_DATA")
    return folder


@pytest.fixture
def cli():
    """Run the real command. Unless `ok=False`, it must succeed; it must never show a traceback."""

    def run(*arguments, stdin="", ok=True, **options):
        command = [sys.executable, "-m", "notables", *map(str, arguments)]
        result = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", **options)
        assert "Traceback" not in result.stderr, result.stderr
        assert (result.returncode == 0) == ok, result.stderr
        return result

    return run
