from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from notables.names.rules import SHORTENINGS
from notables.people.components import Edge, Name
from notables.people.sets import group_names
from notables.records import Mention, Sentence, Topic


def names_of(*texts, entities=()):
    linked = dict(entities)
    return [Name(str(n), text, (Mention(n, 0, len(text), text),), linked.get(n)) for n, text in enumerate(texts)]


def grouped(names, edges):
    return group_names(names, edges, Topic("", "", "", (), (), tuple(Sentence(name.text) for name in names)))


def sets(grouping):
    return {frozenset(name.id for name in group.names) for group in grouping.groups}


def test_edges_in_any_order_give_one_component():
    names = names_of("Oda", "Ode", "Odo", "Uta")
    for pairs in permutations([("0", "3"), ("1", "2"), ("2", "3")]):
        assert sets(grouped(names, [Edge(*pair, "shared-form") for pair in pairs])) == {frozenset("0123")}


def test_different_entities_never_merge_through_a_third_name():
    names = names_of("Oda Brandt", "Oda Brandt", "Oda Brandt", entities={0: "Oda_(poet)", 2: "Oda_(queen)"})
    edges = [Edge("0", "1", "shared-form"), Edge("1", "2", "shared-form"), Edge("0", "2", "shared-form")]
    assert sets(grouped(names, edges)) == {frozenset("0"), frozenset("2")}


TEXTS = ["Louis", "Louis XIV", "Louis XV", "Ada King", "Tom King", "King", "Tom King Jr.", "Louis the Pious"]
IDS = st.sampled_from([str(n) for n in range(len(TEXTS))])
HOWS = st.sampled_from(["", *(rule for rule, shortening in SHORTENINGS.items() if not shortening.renames)])
EDGES = st.lists(st.builds(Edge, IDS, IDS, st.sampled_from(["shared-form", "short-name", "alias"]), HOWS))


@given(EDGES, st.randoms(use_true_random=False))
def test_sets_are_the_components_of_the_kept_edges_whatever_the_order(edges, random):
    names = names_of(*TEXTS)
    grouping = grouped(names, edges)
    assert grouped(names, random.sample(edges, len(edges))) == grouping

    ends = [[int(edge.name) for edge in grouping.edges], [int(edge.other) for edge in grouping.edges]]
    _, labels = connected_components(coo_array(([1] * len(ends[0]), ends), shape=(len(names),) * 2), directed=False)
    assert sets(grouping) <= {frozenset(name.id for name in names if labels[int(name.id)] == label) for label in labels}
    assert not any({"1", "2"} <= found or {"3", "4"} <= found for found in sets(grouping))
    assert sorted(m for group in grouping.groups for m in group.mentions) == [name.mentions[0] for name in names]
