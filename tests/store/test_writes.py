import contextlib

import pytest

from notables import StoreError
from notables.store import MAX_ID_BYTES, Edge, Node, Walk, fits, open_store, revision

IS_A, KNOWN_AS = "Entity-IS_A-Type", "Entity-KNOWN_AS-Form"


def ids(store, label):
    return sorted(row["id"] for row in store.read(f"MATCH (n:{label}) RETURN n.id AS id"))


def types(store):
    return sorted(tuple(row.values()) for row in store.read("MATCH (e:Entity)-[:IS_A]->(t:Type) RETURN e.id, t.id"))


def names(store):
    rows = store.read("MATCH (e:Entity)-[k:KNOWN_AS]->(f:Form) RETURN e.id, f.id, k.source")
    return sorted(tuple(row.values()) for row in rows)


@pytest.fixture
def rulers(store):
    store.create("Entity", [{"id": "Oda"}, {"id": "Bruno"}])
    store.create("Type", [{"id": "ruler"}, {"id": "monk"}])
    store.create("Form", [{"id": "oda"}, {"id": "red"}])
    return store


def test_values_come_back_as_they_were_written(store):
    rows = [
        {"id": "a", "name": "", "variants": [], "mentions": 2**40, "score": 1.0, "selected": False},
        {
            "id": "b'}) //",
            "name": 'Jörg\n"[1]"\\ 毛',
            "variants": ["", "x,y"],
            "mentions": -1,
            "score": 0.1,
            "selected": True,
        },
        {"id": "c", "name": None, "variants": None, "mentions": None, "score": None, "selected": None},
    ]
    store.create("NameSet", rows)
    columns = ", ".join(f"n.{key} AS {key}" for key in rows[0])
    assert store.read(f"MATCH (n:NameSet) RETURN {columns} ORDER BY id") == rows


def test_merge_sets_what_is_given_and_keeps_the_rest(store):
    store.create("Entity", [{"id": "Oda", "name": "Oda", "born": 912, "died": 960}])
    store.merge("Entity", [{"id": "Oda", "born": 1, "died": 2}, {"id": "Oda", "born": 913, "died": None}])
    store.merge("Entity", [{"id": "Oda"}, {"id": "Bruno"}])
    assert [row["e"] for row in store.read("MATCH (e:Entity) RETURN e ORDER BY e.id")] == [
        Node("Entity", "Bruno", {}),
        Node("Entity", "Oda", {"name": "Oda", "born": 913}),
    ]


def test_the_same_row_twice_and_two_persons_of_one_type(rulers):
    rulers.link(
        IS_A, [{"src": "Oda", "dst": "ruler"}, {"src": "Bruno", "dst": "ruler"}, {"dst": "ruler", "src": "Oda"}]
    )
    assert types(rulers) == [("Bruno", "ruler"), ("Oda", "ruler")]


def test_an_edge_with_a_missing_end_is_an_error_and_writes_nothing(rulers):
    with pytest.raises(StoreError, match="1 of 2 Entity-IS_A-Type edges"):
        rulers.link(IS_A, [{"src": "Oda", "dst": "ruler"}, {"src": "Oda", "dst": "saint"}])
    assert types(rulers) == []


@pytest.mark.parametrize(
    ("match", "left"),
    [
        ({"src": "Oda"}, [("Bruno", "red", "a")]),
        ({"dst": "red"}, [("Oda", "oda", "a")]),
        ({"src": "Oda", "dst": "red"}, [("Bruno", "red", "a"), ("Oda", "oda", "a")]),
        ({"src": "Oda", "source": "a"}, [("Bruno", "red", "a"), ("Oda", "red", "b")]),
        ({"source": "a"}, [("Oda", "red", "b")]),
    ],
)
def test_unlink_removes_what_matches(rulers, match, left):
    edges = [("Oda", "oda", "a"), ("Oda", "red", "a"), ("Oda", "red", "b"), ("Bruno", "red", "a")]
    rulers.link(KNOWN_AS, [{"src": src, "dst": dst, "source": source} for src, dst, source in edges])
    rulers.unlink(KNOWN_AS, [match])
    assert names(rulers) == left


def test_delete_takes_edges_along_and_prune_spares_nodes_with_edges(rulers):
    rulers.link(IS_A, [{"src": "Oda", "dst": "ruler"}, {"src": "Bruno", "dst": "monk"}])
    rulers.delete("Entity", ["Bruno", "Nobody", "Bruno"])
    rulers.prune("Type", ["ruler", "monk", "saint"])
    rulers.prune("Entity", ["Oda"])
    assert (ids(rulers, "Entity"), ids(rulers, "Type"), types(rulers)) == (["Oda"], ["ruler"], [("Oda", "ruler")])


def test_a_transaction_sees_its_writes_and_is_undone_by_an_error(rulers):
    def work():
        rulers.delete("Entity", ["Bruno"])
        rulers.atomically(lambda: rulers.create("Entity", [{"id": "Ida"}]))
        rulers.link(IS_A, [{"src": "Ida", "dst": "monk"}])
        assert types(rulers) == [("Ida", "monk")]
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        rulers.atomically(work)
    assert (ids(rulers, "Entity"), types(rulers)) == (["Bruno", "Oda"], [])


def test_nothing_is_committed_after_an_error_that_the_work_swallows(rulers):
    def work():
        for id in ("Ida", "Oda", "Olaf"):
            with contextlib.suppress(StoreError):
                rulers.create("Entity", [{"id": id}])

    with pytest.raises(StoreError, match="Oda"):
        rulers.atomically(work)
    assert ids(rulers, "Entity") == ["Bruno", "Oda"]


def test_an_id_that_is_too_long_is_refused_by_name(store):
    longest, too_long = "x" * MAX_ID_BYTES, "é" * (MAX_ID_BYTES // 2 + 1)
    assert fits(longest) and not fits(too_long)
    with pytest.raises(StoreError, match="the Form 'éééé"):
        store.merge("Form", [{"id": longest}, {"id": too_long}])
    store.merge("Form", [{"id": longest}])
    assert ids(store, "Form") == [longest]


def test_rows_must_agree_with_the_schema_and_each_other(store):
    with pytest.raises(ValueError, match="no colour"):
        store.create("Entity", [{"id": "Oda", "colour": "red"}])
    with pytest.raises(ValueError, match="same keys"):
        store.create("Entity", [{"id": "Oda"}, {"id": "Ida", "born": 1}])


def test_sums_empty_lists_and_paths_read_alike(rulers):
    rulers.link(KNOWN_AS, [{"src": "Oda", "dst": "red", "links": 2}, {"src": "Bruno", "dst": "red", "links": 3}])
    [row] = rulers.read("MATCH (:Entity)-[k:KNOWN_AS]->(:Form) RETURN sum(k.links) AS n")
    assert repr(row["n"]) == "5"
    assert rulers.read("UNWIND $rows AS row MATCH (e:Entity {id: row.id}) RETURN e.id", rows=[]) == []
    [row] = rulers.read(
        "MATCH p = (:Entity {id: 'Oda'})-[:KNOWN_AS]->(:Form)<-[:KNOWN_AS]-(:Entity {id: 'Bruno'}) RETURN p"
    )
    nodes = [Node("Entity", "Oda", {}), Node("Form", "red", {}), Node("Entity", "Bruno", {})]
    assert row["p"] == Walk(nodes, [Edge("KNOWN_AS", {"links": 2}), Edge("KNOWN_AS", {"links": 3})], [True, False])
    assert str(row["p"]) == "(Entity: Oda)-[KNOWN_AS links: 2]->(Form: red)<-[KNOWN_AS links: 3]-(Entity: Bruno)"


def test_reading_needs_a_graph_and_cannot_write(graph):
    with pytest.raises(StoreError, match="no graph here"), open_store(graph):
        pass
    with open_store(graph, write=True) as store:
        store.create("Entity", [{"id": "Oda"}])
    with open_store(graph) as store:
        with open_store(store) as same:
            assert same is store
        with pytest.raises(StoreError, match="reading only"):
            store.delete("Entity", ["Oda"])
        assert ids(store, "Entity") == ["Oda"]


def test_an_edge_never_reaches_a_node_that_was_deleted_or_rolled_back(rulers):
    with pytest.raises(ZeroDivisionError):
        rulers.atomically(lambda: (rulers.create("Type", [{"id": "saint"}]), 1 / 0))
    rulers.create("Type", [{"id": "abbot"}])
    rulers.delete("Type", ["abbot"])
    rulers.create("Type", [{"id": "bishop"}, {"id": "count"}])
    for gone in ("saint", "abbot"):
        with pytest.raises(StoreError, match="lack a node"):
            rulers.link(IS_A, [{"src": "Oda", "dst": gone}])
    rulers.link(IS_A, [{"src": "Oda", "dst": "count"}, {"src": "Bruno", "dst": "bishop"}])
    assert types(rulers) == [("Bruno", "bishop"), ("Oda", "count")]


def test_the_revision_follows_writes_and_not_reads(graph):
    seen = [revision(graph)]
    for id in ("Oda", "Ida"):
        with open_store(graph, write=True) as store:
            store.create("Entity", [{"id": id}])
        seen.append(revision(graph))
    with open_store(graph, steady=True) as store:
        store.read("MATCH (e:Entity) RETURN e.id")
    assert len(set(seen)) == 3 and revision(graph) == seen[-1]
