"""A graph comes whole from its journal, whatever was written and whatever Ladybug's index loses."""

import random

import pytest
from support.graphs import contents

from notables import StoreError
from notables.store import open_store
from notables.store.ladybug import database, files
from notables.store.ladybug.embedded import Embedded

KNOWN_AS = "Entity-KNOWN_AS-Form"


def forms(start, end):
    return [{"id": str(number)} for number in range(start, end)]


def write_at_random(store, chance):
    def some(ids):
        return chance.sample(ids, min(len(ids), 3))

    entities, names = (
        sorted(row["id"] for row in store.read(f"MATCH (n:{label}) RETURN n.id AS id")) for label in ("Entity", "Form")
    )
    values = {"born": [None, 1, 2], "description": [None, "", "a king"]}
    columns = chance.sample(sorted(values), chance.randrange(3))
    ids = list("abcdefgh")
    store.merge("Entity", [{"id": id} | {name: chance.choice(values[name]) for name in columns} for id in some(ids)])
    store.merge("Form", [{"id": id} for id in some(ids)])
    edges = [{"src": a, "dst": b, "links": chance.choice([None, 0, 1])} for a in some(entities) for b in some(names)]
    store.link(KNOWN_AS, edges)
    keys = chance.choice([["src"], ["dst"], ["src", "dst"], ["src", "links"]])
    store.unlink(KNOWN_AS, [{key: edge[key] for key in keys} for edge in edges[:1]])
    chance.choice([store.delete, store.prune])(chance.choice(["Entity", "Form"]), some(ids)[:1])


@pytest.mark.parametrize(("seed", "rows_at_once"), [(0, 1000), (1, 1000), (2, 3)])
def test_the_journal_comes_to_what_the_engine_made_of_the_same_writes(tmp_path, monkeypatch, seed, rows_at_once):
    chance = random.Random(seed)
    with open_store(tmp_path, write=True) as store:
        for _ in range(15):
            write_at_random(store, chance)
        before = contents(store)
    (tmp_path / files.DATABASE).unlink()
    monkeypatch.setattr(files, "_ROWS_AT_ONCE", rows_at_once)
    assert contents(tmp_path) == before
    assert before.total() > 25


@pytest.fixture
def folder(tmp_path):
    with open_store(tmp_path, write=True) as store:
        store.create("Form", forms(0, 100))
    return tmp_path


@pytest.fixture
def losses(folder, monkeypatch):
    """Each item makes one check of an index fail. A check must come after a checkpoint, which is when ids are lost."""
    left, check = [], Embedded.finds_every_id

    def losing(store, label):
        assert not any(log.stat().st_size for log in folder.glob(f"{store._file.name}.wal*"))
        return check(store, label) and not (left and left.pop())

    monkeypatch.setattr(Embedded, "finds_every_id", losing)
    return left


@pytest.fixture
def rebuilds(folder, monkeypatch):
    done, write = [], files.write_database
    monkeypatch.setattr(files, "write_database", lambda *arguments: done.append(write(*arguments)))
    return done


@pytest.mark.parametrize("lost", [0, 1])
@pytest.mark.parametrize("way", ["in bulk", "in a transaction that fills the log", "before closing"])
def test_an_index_that_lost_an_id_is_made_again(folder, losses, rebuilds, monkeypatch, way, lost):
    losses += [True] * lost
    total = 20_100 if way == "in bulk" else 300
    if "log" in way:
        monkeypatch.setattr(database, "LOG_BYTES", 1000)
    with open_store(folder, write=True) as store:
        if way == "in bulk":
            store.create("Form", forms(100, total))
        else:
            store.atomically(lambda: store.merge("Form", forms(0, total)))
        assert len(rebuilds) == (0 if way == "before closing" else lost)
        assert store.read("MATCH (f:Form {id: '7'}) RETURN f.id AS id") == [{"id": "7"}]
    assert contents(folder).total() == total
    assert len(rebuilds) == lost


def test_a_small_write_checks_no_index(folder, losses):
    losses.append(True)
    with open_store(folder, write=True) as store:
        store.create("Form", forms(100, 105))
    assert losses


def test_a_rebuild_that_loses_an_id_is_tried_again_and_never_kept(folder, losses):
    (folder / files.DATABASE).unlink()
    losses += [True] * 5
    with pytest.raises(StoreError, match="still holds all of it"):
        contents(folder)
    assert contents(folder).total() == 100
    assert not losses
