import gzip
import json
import signal
import subprocess
import sys
from functools import partial
from importlib.metadata import version

import pytest
from support.articles import stored_people

STORY = "Queen Ida Brandt built a fleet. Brandt sailed in 1630. King Olaf II met her."
HEAVY = {"spacy", "lightgbm", "sklearn", "scipy", "pandas", "rdflib", "neo4j", "duckdb", "matplotlib"}


def imported(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "notables", *map(str, arguments)]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    return {line.rpartition("|")[2].strip().split(".")[0] for line in lines if line.count(".")}


def test_rank_gives_everyone_best_first(cli, write):
    story = write(STORY, "Fleet é.txt")
    rows = [json.loads(line) for line in cli("rank", story, "--format", "jsonl").stdout.splitlines()]
    assert [(r["source"], r["rank"], r["name"], r["variants"], r["mentions"], r["entity"]) for r in rows] == [
        (str(story), 1, "Ida Brandt", ["Ida Brandt", "Brandt"], 2, None),
        (str(story), 2, "Olaf II", ["Olaf II"], 1, None),
    ]
    assert rows[0]["score"] > rows[1]["score"]
    assert rows[0]["selected"] is True
    assert rows[0]["reasons"]


def test_standard_input_and_a_text_without_people(cli):
    assert "Ida Brandt; Brandt" in cli("rank", "-", stdin=STORY).stdout
    assert "no people found" in cli("rank", "-", stdin="The harvest was poor.").stderr


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("gone.txt", None),
        ("empty.txt", b""),
        ("binary.txt", b"\x89PNG\0\0"),
        ("cut.txt.gz", gzip.compress(b"Oda" * 99, mtime=0)[:-9]),
    ],
)
def test_a_bad_file_gets_one_line_and_loses_no_other(cli, write, tmp_path, name, content):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    result = cli("rank", tmp_path / name, write(STORY), "--graph", tmp_path / "graph", ok=False)
    assert len([line for line in result.stderr.splitlines() if name in line]) == 1
    assert "Ida Brandt" in result.stdout
    assert len(stored_people(tmp_path / "graph")) == 2


def test_an_output_replaces_neither_an_input_nor_an_older_result_with_nothing(cli, write):
    story, older = write(STORY), write("older", "out.csv")
    assert "also an input" in cli("rank", story, "--out", story, ok=False).stderr
    cli("rank", "gone.txt", "--out", older, ok=False)
    assert (story.read_text(), older.read_text()) == (STORY, "older")


def test_a_closed_pipe_is_quiet(write):
    command = [sys.executable, "-m", "notables", "rank", write(STORY)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        process.stdout.close()
        assert "Error" not in process.stderr.read()


def test_ctrl_c_is_quiet_and_leaves_no_output(tmp_path):
    command = [sys.executable, "-m", "notables", "rank", "-", "--out", tmp_path / "out.csv"]
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A shell's background jobs ignore it.
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True, preexec_fn=heed
    ) as process:
        process.stdin.write(STORY * 5000)  # More than a pipe holds, so the command is reading when this returns.
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate()[1]
    assert process.returncode == 130
    assert list(tmp_path.iterdir()) == []


def test_help_and_rank_import_no_heavy_library(write):
    assert not imported("--help") & (HEAVY | {"numpy", "pyarrow", "ladybug"})
    assert not imported("rank", write(STORY)) & HEAVY


def test_the_version(cli):
    assert cli("--version").stdout == f"notables {version('notables')}\n"


def test_a_real_article(cli, data):
    rows = cli("rank", data / "history/articles/History_of_France.txt", "--top", "12", "--format", "jsonl").stdout
    assert {"Napoleon Bonaparte", "Louis XIV", "Charles de Gaulle"} <= {
        json.loads(r)["name"] for r in rows.splitlines()
    }


@pytest.mark.parametrize("command", ["rank", "timeline", "index"])
def test_a_file_on_standard_input_is_not_replaced_by_the_output(command, tmp_path):
    (source := tmp_path / "story.txt").write_text(text := "Queen Ida Brandt sailed in 1630.")
    with source.open() as stream:
        words = [sys.executable, "-m", "notables", command, "-", "--out", source]
        done = subprocess.run(words, stdin=stream, capture_output=True, text=True)
    assert (done.returncode, source.read_text()) == (1, text)
    assert "is also an input" in done.stderr
