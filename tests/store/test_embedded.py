"""The embedded engine's folder, and Ladybug's traps."""

import gc
import resource
import shutil
import subprocess
import sys
import weakref
from collections import Counter

import orjson
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.graphs import contents

from notables import StoreError
from notables.store import open_store, stats
from notables.store.ladybug.embedded import Embedded

IS_A, KNOWN_AS = "Entity-IS_A-Type", "Entity-KNOWN_AS-Form"


@pytest.fixture
def folder(tmp_path):
    with open_store(path := tmp_path / "ein Graph für Jörg's", write=True) as store:
        store.create("Entity", [{"id": "Oda"}])
    return path


def opens(graph, **options):
    with open_store(graph, **options) as store:
        return store.read("MATCH (e:Entity) RETURN e.id AS id")


def test_only_a_new_or_empty_folder_becomes_a_graph(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(StoreError, match="is a file"):
        opens(notes, write=True)
    with pytest.raises(StoreError, match="holds other files"):
        opens(tmp_path, write=True)
    with pytest.raises(StoreError, match="no graph here"):
        opens(tmp_path / "new")
    assert list(tmp_path.iterdir()) == [notes] and notes.read_text() == "mine"


def test_readers_share_a_graph_and_keep_a_writer_out(folder, monkeypatch):
    monkeypatch.setenv("NOTABLES_WAIT", "0")
    with open_store(folder):
        assert opens(folder) == [{"id": "Oda"}]
        with pytest.raises(StoreError, match="another command is using"):
            opens(folder, write=True)
    with open_store(folder, write=True), pytest.raises(StoreError, match="another command is writing"):
        opens(folder)


def test_copy_is_used_for_bulk_and_never_in_a_transaction(folder, monkeypatch):
    statements, run = [], Embedded._run
    monkeypatch.setattr(Embedded, "_run", lambda *args: (statements.append(args[1].split()[0]), run(*args))[1])
    with open_store(folder, write=True) as store:
        store.create("Form", [{"id": str(number)} for number in range(20_000)])
        assert statements.count("COPY") == 1
        store.atomically(lambda: store.link(KNOWN_AS, [{"src": "Oda", "dst": str(n)} for n in range(20_000)]))
        assert statements[-1] == "LOAD"


def test_a_batch_is_not_kept_once_it_is_written(folder):
    with open_store(folder, write=True) as store:
        batch = pa.table({"id": ["Ida"]})
        held = weakref.ref(batch)
        store._feed("LOAD FROM $rows CREATE (:Entity {id: id})", batch)
        del batch
        gc.collect()
        assert held() is None


@pytest.mark.parametrize("kind", [resource.RLIMIT_AS, resource.RLIMIT_DATA])
def test_it_works_under_a_limit_on_memory_and_imports_no_pandas(kind):
    program = """if True:
        import sys
        from notables.store import open_store
        with open_store(None) as store:
            store.create("Entity", [{"id": "Oda"}])
            print(store.read("MATCH (e:Entity) RETURN e.id AS id"), "pandas" in sys.modules)"""

    def limit():
        resource.setrlimit(kind, (6 << 30, 6 << 30))

    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, preexec_fn=limit)
    assert done.stdout == "[{'id': 'Oda'}] False\n", done.stderr


def test_a_graph_in_memory_is_thrown_away_when_a_transaction_fails():
    with open_store(None) as store:
        with pytest.raises(ZeroDivisionError):
            store.atomically(lambda: (store.create("Entity", [{"id": "Oda"}]), 1 / 0))
        with pytest.raises(StoreError, match="closed"):
            store.read("MATCH (e:Entity) RETURN e.id")


ids = st.sampled_from("abcd")
edges = st.sets(st.tuples(ids, ids, st.sampled_from("xy")), max_size=5)
steps = st.tuples(st.sampled_from(["link", "link", "unlink", "unlink from", "delete", "prune"]), edges)


@settings(max_examples=8)
@given(st.lists(st.lists(steps, min_size=2, max_size=5), min_size=2, max_size=3))
def test_transactions_leave_what_a_plain_model_does(tmp_path_factory, transactions):
    folder = tmp_path_factory.mktemp("model")
    entities, forms, known = set(), set(), []

    def apply(action, triples):
        rows = [{"src": src, "dst": dst, "source": source} for src, dst, source in sorted(triples)]
        sources, targets = {row["src"] for row in rows}, {row["dst"] for row in rows}
        if action == "link":
            store.merge("Entity", [{"id": id} for id in sorted(sources)])
            store.merge("Form", [{"id": id} for id in sorted(targets)])
            store.link(KNOWN_AS, rows)
            entities.update(sources), forms.update(targets), known.extend(triples)
        elif action == "unlink":
            store.unlink(KNOWN_AS, rows)
            known[:] = [edge for edge in known if edge not in triples]
        elif action == "prune":
            store.prune("Form", sorted(targets))
            forms.difference_update(targets - {edge[1] for edge in known})
        else:
            if action == "delete":
                store.delete("Entity", sorted(sources))
                entities.difference_update(sources)
            else:
                store.unlink(KNOWN_AS, [{"src": id} for id in sorted(sources)])
            known[:] = [edge for edge in known if edge[0] not in sources]

    for transaction in transactions:
        with open_store(folder, write=True) as store:
            store.atomically(lambda steps=transaction: [apply(*step) for step in steps])
    found = [(table, orjson.loads(row)) for table, row in contents(folder).elements()]
    assert Counter((r["src"], r["dst"], r["source"]) for table, r in found if table == KNOWN_AS) == Counter(known)
    assert {row["id"] for table, row in found if table == "Form"} == forms
    assert {row.name: row.count for row in stats(folder)} == +Counter(
        {"Entity": len(entities), "Form": len(forms), KNOWN_AS: len(known)}
    )
    shutil.rmtree(folder)
