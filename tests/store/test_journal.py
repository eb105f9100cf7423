"""The journal is the graph: Ladybug's file is made again from it whenever that file cannot be trusted."""

import shutil

import orjson
import pytest
from support.graphs import contents

from notables import StoreError
from notables.store import open_store
from notables.store.ladybug import files, journal
from notables.store.schema import Property, schema

KNOWN_AS = "Entity-KNOWN_AS-Form"
SECRET = "Oda of Meissen forged the charter"


@pytest.fixture
def folder(tmp_path):
    """A graph that has seen every kind of write, and one that was rolled back."""
    with open_store(path := tmp_path / "graph", write=True) as store:
        store.create("Entity", [{"id": id, "description": SECRET * (id == "Oda")} for id in ("Oda", "Ida", "Olaf")])
        store.merge("Form", [{"id": id} for id in ("o", "i", "unused")])
        store.link(KNOWN_AS, [{"src": src, "dst": dst} for src in ("Oda", "Ida", "Olaf") for dst in "oi"])
        store.merge("Entity", [{"id": "Ida", "born": 1040}])
        store.unlink(KNOWN_AS, [{"src": "Ida", "dst": "o"}])
        store.delete("Entity", ["Olaf"])
        store.prune("Form", ["unused", "o"])
        store.create("Entity", [{"id": "Olaf", "born": 995}])
        with pytest.raises(ZeroDivisionError):
            store.atomically(lambda: (store.create("Entity", [{"id": "never"}]), 1 / 0))
    return path


def change_versions(folder, **changes):
    (folder / files.VERSIONS).write_bytes(orjson.dumps(files.read_versions(folder) | changes))


@pytest.mark.parametrize(
    "harm",
    [
        lambda folder: (folder / files.DATABASE).unlink(),
        lambda folder: (folder / files.DATABASE).write_bytes(b"not a database" * 1000),
        lambda folder: (folder / files.VERSIONS).unlink(),
        lambda folder: change_versions(folder, ladybug="0.11.3"),
    ],
    ids=["no file", "damaged", "no versions", "another Ladybug"],
)
def test_a_reader_gets_the_whole_graph_from_the_journal(folder, harm):
    before = contents(folder)
    harm(folder)
    assert contents(folder) == before
    assert before.total() == 3 + 2 + 3


def test_a_graph_that_was_closed_well_is_not_rebuilt(folder, monkeypatch):
    (folder / "graph.lbug.bak").write_text("the user's own copy")
    monkeypatch.delattr(files, "write_database")
    with open_store(folder, write=True) as store:
        store.create("Entity", [{"id": "Emma"}])
    assert contents(folder).total() == 9


def test_a_property_that_a_later_release_adds_is_there(folder, monkeypatch):
    monkeypatch.setitem(schema().nodes["Entity"].properties, "height", Property("int", ""))
    with open_store(folder) as store:
        assert store.read("MATCH (e:Entity {id: 'Ida'}) RETURN e.born AS b, e.height AS h") == [{"b": 1040, "h": None}]


def test_a_killed_writer_leaves_what_it_committed_and_no_more(folder, tmp_path):
    with open_store(folder, write=True) as store:
        store.create("Entity", [{"id": "Emma"}])
        committed = contents(store)
        store.atomically(lambda: (store.delete("Entity", ["Ida"]), shutil.copytree(folder, tmp_path / "killed")))
    assert contents(tmp_path / "killed") == committed != contents(folder)


def test_a_later_format_and_a_damaged_journal_are_refused(folder):
    change_versions(folder, format=99)
    with pytest.raises(StoreError, match=r"format 99.*upgrade notables"):
        contents(folder)
    change_versions(folder, format=2)
    (folder / journal.JOURNAL).write_bytes(b"not a journal" * 100)
    with pytest.raises(StoreError, match=r"journal\.sqlite"):
        contents(folder)


def holds_the_secret(folder):
    kept = journal.Journal(folder / journal.JOURNAL)
    in_journal = any(SECRET in str(batch.to_pylist()) for _, batch in kept.writes("Entity", ["create", "merge"]))
    kept.close()
    return in_journal or any(SECRET.encode() in path.read_bytes() for path in folder.iterdir())


@pytest.mark.parametrize("killed", [False, True])
def test_purged_text_is_in_no_file(folder, monkeypatch, killed):
    assert holds_the_secret(folder)
    with monkeypatch.context() as patch, open_store(folder, write=True) as store:
        if killed:
            patch.setattr(store, "tidy", lambda: None)
        store.atomically(lambda: (store.delete("Entity", ["Oda"]), store.purge()))
        store.create("Entity", [{"id": "Emma"}])
    assert holds_the_secret(folder) == killed
    assert contents(folder).total() == 3 + 2 + 1
    assert not holds_the_secret(folder)


def test_a_journal_of_mostly_deleted_rows_is_written_anew(folder, monkeypatch):
    monkeypatch.setattr(journal, "_DELETED_NODES_TO_BEAR", 3)
    with open_store(folder, write=True) as store:
        store.delete("Entity", ["Oda", "Ida", "Olaf"])
        assert store.journal.length == 1
    assert contents(folder).total() == 2
