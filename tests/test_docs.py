"""The commands and snippets of the docs run as written."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import notables
from notables.cli import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^```(sh|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def text(page):
    return (ROOT / page).read_text("utf-8")


@pytest.mark.parametrize("page", [page for page in PAGES if FENCE.search(text(page))], ids=lambda page: page.name)
def test_the_blocks_of_a_page_run_in_order(page, tmp_path):
    """One shell runs the page, so `export` holds. Each Python block runs after the earlier ones, in one process."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    steps, snippets = [], ""
    for number, (language, code) in enumerate(FENCE.findall(text(page))):
        if language == "sh":
            steps.append(code)
        else:
            snippets += code
            (tmp_path / f".snippet{number}.py").write_text(snippets, encoding="utf-8")
            steps = [step for step in steps if not step.startswith("python .snippet")] + [f"python .snippet{number}.py"]
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(
        ["bash", "-exc", "\n".join(steps)], cwd=tmp_path, env=environment, input="", capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#\s]+)", re.sub(r"```.*?```|`[^`\n]*`", "", text(page), flags=re.DOTALL))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in text("README.md")] == []


def test_every_command_is_listed():
    def paths(command, path):
        children = {name: child for name, child in getattr(command, "commands", {}).items() if not child.hidden}
        return [p for name, child in children.items() for p in paths(child, f"{path} {name}")] or [path.strip()]

    assert [path for path in paths(typer.main.get_command(app), "") if f"`{path}" not in text("docs/commands.md")] == []


def test_every_public_name_is_listed():
    assert [
        name for name in notables.__all__ if not re.search(rf"`(notables\.)?{name}\b", text("docs/python.md"))
    ] == []
