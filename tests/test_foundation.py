import gzip
import io
import subprocess
import sys

import numpy as np
import pytest

from notables import InputError, ModelError, files
from notables.learn.forest import Forest
from notables.learn.model_files import load_model, save_model
from notables.output import write_rows
from notables.tables import read_table

ROWS = [{"name": "Oda, of Mark", "born": "912"}, {"name": "Bruno", "born": ""}]


@pytest.mark.parametrize(
    "text",
    [
        'name,born\n"Oda, of Mark",912\nBruno,\n',
        "\ufeffName;Born\r\nOda, of Mark;912\r\n;\r\nBruno\r\n",
        "My people\n\n NAME \tborn\nOda, of Mark\t 912\n\nBruno\t\t\n",
        'name,born\r"Oda, of Mark", 912\rBruno,\r',
    ],
)
def test_tables_as_people_save_them(write, text):
    assert [row for _, row in read_table(write(text), ["name"])] == ROWS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,born\nOda, of Mark,912\n", ":2: more cells than columns"),
        ('name,born\nBruno,1\n"Oda,912\nBruno,2\n', ":3: cannot read the row"),
        ("name,Name\n", ":1: the column 'name' stands twice"),
        ("who,born\n", "no header row with the column name"),
    ],
)
def test_a_bad_table_names_its_line(write, text, message):
    with pytest.raises(InputError, match=message):
        list(read_table(write(text), ["name"]))


def test_a_table_on_a_narrow_terminal_loses_no_text(monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    monkeypatch.setattr(sys, "stdout", terminal := io.StringIO())
    terminal.isatty = lambda: True
    write_rows([{"name": "Z" * 50, "born": None}])
    assert terminal.getvalue().count("Z") == 50 and "born" not in terminal.getvalue()


def test_a_formula_stays_text_and_reads_back(tmp_path):
    write_rows([{"name": "=1+1", "born": -44}], out=tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text() == "name,born\n'=1+1,-44\n"
    assert list(read_table(tmp_path / "a.csv", ["name"])) == [(2, {"name": "=1+1", "born": "-44"})]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32"])
def test_text_and_tables_are_read_in_the_usual_encodings(tmp_path, encoding):
    (tmp_path / "a.txt").write_bytes("name\r\n“Jörg”\r\n".encode(encoding))
    assert files.read_text(tmp_path / "a.txt") == "name\n“Jörg”\n"
    assert list(read_table(tmp_path / "a.txt", ["name"])) == [(2, {"name": "“Jörg”"})]


def test_nothing_is_logged_for_an_empty_text():
    code = "from notables import files; assert files.to_text(b'', 'a') == ''"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stderr == b""


@pytest.mark.parametrize("read", [files.read_text, lambda path: list(files.lines(path))])
def test_a_compression_bomb_is_refused(tmp_path, read):
    (tmp_path / "a.gz").write_bytes(gzip.compress(b"a" * (1 << 20)) * 10_000)
    with pytest.raises(InputError, match="more than 64 MB"):
        read(tmp_path / "a.gz")


def test_a_failed_write_leaves_the_older_file(write):
    older = write("older")
    with pytest.raises(ZeroDivisionError):
        write_rows(({"n": 1 / n} for n in (1, 0)), out=older)
    assert [(path.name, path.read_text()) for path in older.parent.iterdir()] == [(older.name, "older")]


def test_a_stored_forest_scores_as_lightgbm_does(tmp_path):
    import lightgbm

    random = np.random.default_rng(0)
    rows, unseen = random.normal(size=(2, 700, 4))
    labels = rows[:, 0] * rows[:, 1] + rows[:, 2] > 0
    rows[::5, 0] = unseen[::3, 0] = unseen[::4, 1] = np.nan
    booster = lightgbm.train(
        {"objective": "binary", "verbose": -1, "num_threads": 1}, lightgbm.Dataset(rows, labels), 20
    )
    save_model(tmp_path / "m.json.gz", "toy", 1, Forest.from_booster(booster).to_data())
    forest = Forest.from_data(load_model(tmp_path / "m.json.gz", "toy", 1))
    assert forest.predict(unseen) == pytest.approx(booster.predict(unseen, raw_score=True))
    assert load_model(tmp_path / "m.json.gz", "toy", 2)["format"] == 1
    save_model(tmp_path / "later.json", "toy", 3, {})
    with pytest.raises(ModelError, match="format 3, not a toy model of format 2"):
        load_model(tmp_path / "later.json", "toy", 2)


def test_an_output_is_compressed_as_its_name_says(tmp_path):
    write_rows([{"name": "Oda"}], out=tmp_path / "a.csv.gz")
    assert gzip.decompress((tmp_path / "a.csv.gz").read_bytes()) == b"name\nOda\n"
