"""A plain install lacks the libraries of the extras."""

import subprocess
import sys
import tomllib
from pathlib import Path

from notables.extras import _EXTRAS

ROOT = Path(__file__).parents[1]
WITHOUT_EXTRAS = """
import sys
from importlib.machinery import PathFinder

from notables.extras import _EXTRAS

class Plain(PathFinder):
    @classmethod
    def find_spec(cls, name, *rest):
        return None if any(name in modules for modules in _EXTRAS.values()) else super().find_spec(name, *rest)

sys.meta_path[sys.meta_path.index(PathFinder)] = Plain
from notables.__main__ import main
main()
"""


def plain(*arguments):
    command = [sys.executable, "-c", WITHOUT_EXTRAS, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, cwd=ROOT / "examples")


def test_a_command_that_lacks_an_extra_names_the_install_line(tmp_path):
    done = plain("train", "corpus/pairs.csv", "--out", tmp_path / "model.json")
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1
    assert 'pip install "notables[train]"' in done.stderr


def test_every_hint_names_a_real_extra():
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    assert set(_EXTRAS) == extras.keys() - {"all", "dev"}


def test_features_are_exported_without_an_extra(tmp_path):
    done = plain("features", "tudor-england.md", "--groups", "spread,company", "--out", tmp_path / "f.csv")
    assert done.returncode == 0, done.stderr
    assert "company.centrality" in (tmp_path / "f.csv").read_text("utf-8").splitlines()[0]
