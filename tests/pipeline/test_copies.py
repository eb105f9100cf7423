"""The workbench's copy of a dropped file goes with its text, by whatever command that leaves the graph."""

import zipfile

import pytest

import notables
from notables.pipeline.copies import new_drop

MILLS = "John Carver built a mill in 1610. Mary Holt bought it in 1620. It burnt down in 1630."


@pytest.fixture
def folder(tmp_path):
    with notables.open_store(path := tmp_path / "graph", write=True):
        return path


def load(folder, graph, name="Mills.txt", text=MILLS):
    folder.mkdir(exist_ok=True, parents=True)
    (file := folder / name).write_text(text, encoding="utf-8")
    notables.load(file, graph=graph, workers=1)
    return file


def test_removing_an_article_deletes_its_copy_and_no_other(graph, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    with notables.open_store(graph, write=True):
        drop = new_drop(str(graph))
    mills, ships = load(drop, graph), load(drop, graph, "Ships.txt", "Simon Blake sailed in 1710.")
    own = load(drop.with_name("mine"), graph, "Own.txt", "Anna Moor wrote in 1810.")
    notables.remove(["Mills", "Own"], graph=graph)
    assert (mills.exists(), ships.exists(), own.exists()) == (False, True, True)
    notables.remove("Ships", graph=graph)
    assert not drop.exists()


def test_a_copy_goes_when_another_file_replaces_its_article(folder, tmp_path):
    copy = load(new_drop(str(folder)), folder)
    assert load(copy.parent, folder).exists()
    own = load(tmp_path, folder, text=f"{MILLS} Simon Blake built it again.")
    assert not copy.exists() and own.exists()


@pytest.mark.parametrize("call", [notables.rank, notables.build_index])
def test_a_copy_goes_whichever_call_stores_the_file_that_replaces_its_article(call, folder, tmp_path):
    copy = load(new_drop(str(folder)), folder)
    call(copy, graph=folder, workers=1)
    assert copy.exists()
    (own := tmp_path / copy.name).write_text(f"{MILLS} Simon Blake built it again.", encoding="utf-8")
    call(own, graph=folder, workers=1)
    assert not copy.exists() and own.exists()


def test_a_zip_file_in_a_moved_graph_goes_with_any_of_its_articles(folder, tmp_path):
    with zipfile.ZipFile(copy := new_drop(str(folder)) / "both.zip", "w") as archive:
        archive.writestr("Mills.txt", MILLS)
        archive.writestr("Ships.txt", "Simon Blake sailed in 1710.")
    notables.load(copy, graph=folder, workers=1)
    moved = folder.rename(tmp_path / "moved")
    notables.remove("Mills", graph=moved)
    assert not list(moved.rglob("*.zip"))
    assert [work.name for work in notables.stored_works(graph=moved)] == ["Ships"]
