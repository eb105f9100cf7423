"""One Person for a human, across topics."""

from collections import defaultdict
from itertools import permutations

import pytest
from support.graphs import contents

import notables
from notables import make_correction
from notables.people.persons import Profile
from notables.pipeline.persons import summary

LIBRARY = {
    "Russia": "Emperor Napoleon invaded Russia in 1812. Napoleon met Tsar Alexander I in 1807.",
    "France": "Napoleon Bonaparte took power in 1799. Napoleon met Tsar Alexander I in 1807.",
    "Italy": "Emperor Napoleon III entered Milan in 1859. King Charles II of Spain had died in 1700.",
    "England": "King Charles II of England came home in 1660. King Henry IV died in 1413.",
    "Paris": "King Henry IV was murdered in 1610.",
}


@pytest.fixture
def sources(write):
    return {name: write(text, f"{name}.txt") for name, text in LIBRARY.items()}


def shared(graph):
    """The name sets of each Person who has several."""
    persons = defaultdict(set)
    for row in notables.query(
        "MATCH (s:NameSet)-[:IS]->(p:Person) RETURN p.id AS id, s.topic AS t, s.name AS n", graph
    ):
        persons[row["id"]].add(f"{row['n']}/{row['t']}")
    return sorted(sorted(sets) for sets in persons.values() if len(sets) > 1)


ALEXANDER, NAPOLEON = ["Alexander I/France", "Alexander I/Russia"], ["Napoleon Bonaparte/France", "Napoleon/Russia"]


def test_names_years_and_company_join_people_and_keep_namesakes_apart(sources, store):
    notables.load(sources.values(), graph=store)
    assert shared(store) == [ALEXANDER, NAPOLEON]
    rows = notables.query(
        "MATCH (p:Person {name: 'Napoleon Bonaparte'})-[r:NAMED_WITH]-(q:Person)"
        " RETURN p.topics AS topics, p.mentions AS mentions, q.name AS companion, r.topic AS topic ORDER BY topic",
        store,
    )
    assert rows == [{"topics": 2, "mentions": 4, "companion": "Alexander I", "topic": t} for t in ("France", "Russia")]


def test_the_graph_is_the_same_in_any_order_of_loading_and_after_a_removal(sources):
    def graph_of(names, removed=()):
        with notables.open_store(None, write=True) as store:
            for name in names:
                notables.load(sources[name], graph=store)
            for name in removed:
                notables.remove(name, graph=store)
            return contents(store)

    first, *others = map(graph_of, list(permutations(["Russia", "France", "Italy"]))[::2])
    assert others == [first, first]
    assert graph_of(["Russia", "France", "Italy"], ["France"]) == graph_of(["Italy", "Russia"])


def test_rank_gives_the_same_persons_with_a_graph_and_without(sources, store, monkeypatch):
    monkeypatch.setattr("notables.pages.batches.BATCH_CHARACTERS", 1)
    alone, kept = (notables.rank(sources.values(), graph=graph, workers=1) for graph in (None, store))
    assert [p.person for p in alone] == [p.person for p in kept]
    assert len({p.person for p in alone}) == len(alone) - 2


def test_corrections_join_and_part_persons(sources, store):
    notables.load(sources.values(), graph=store)
    untouched = contents(store)
    given = [
        make_correction("same", ["Henry IV @ England", "Henry IV @ Paris"]),
        make_correction("different", ["Napoleon @ Russia", "Napoleon Bonaparte @ France"]),
    ]
    notables.correct(given, graph=store)
    assert shared(store) == [ALEXANDER, ["Henry IV/England", "Henry IV/Paris"]]
    notables.correct(given, graph=store, undo=True)
    assert contents(store) == untouched


def test_an_entity_joins_and_parts_whatever_the_names(write, store):
    text = "[[Ida Brandt (admiral)|Ida Brandt]] sailed in 1630."
    sources = [write(text, "A.wiki"), write(text.replace("admiral", "poet"), "B.wiki")]
    notables.load([*sources, write("[[Ida Brandt (admiral)|Anna Holm]] wrote.", "C.wiki")], graph=store)
    assert shared(store) == [["Anna Holm/C", "Ida Brandt/A"]]
    linked = "MATCH (p:Person)-[:REFERS_TO]->(e:Entity) RETURN e.id AS id, p.topics AS topics ORDER BY id"
    assert notables.query(linked, store)[0] == {"id": "Ida_Brandt_(admiral)", "topics": 2}
    notables.correct([make_correction("not-entity", ["Anna Holm", "Ida Brandt (admiral)"])], graph=store)
    assert shared(store) == []


def test_the_library_is_ranked_by_each_persons_scores_and_mentions(sources, store):
    notables.load(sources.values(), graph=store, model="frequency")
    first, second = notables.rank_library(graph=store, top=2)
    assert (first.name, first.mentions, first.topics) == ("Napoleon Bonaparte", 4, ("France", "Russia"))
    assert first.score == pytest.approx(2 * 2**0.5)
    assert first.variants == ("Napoleon Bonaparte", "Napoleon")
    assert (second.rank, second.name, second.score) == (2, "Alexander I", 1)


def test_a_single_name_joins_the_one_who_is_called_so_in_the_same_year(write, store):
    texts = {
        "A": "Emperor Napoleon took Moscow in 1812.",
        "B": "Napoleon Bonaparte rose in 1799. Napoleon fled in 1812.",
    }
    notables.load([write(text, f"{name}.txt") for name, text in texts.items()], graph=store)
    assert shared(store) == [["Napoleon Bonaparte/B", "Napoleon/A"]]


@pytest.mark.parametrize(
    ("first", "second", "are_one"),
    [
        ("Pope Leo III", "Pope Leo III", True),
        ("Pope Leo III", "Emperor Leo III", False),
        ("President Thomas Woodrow Wilson", "President Thomas W. Wilson", True),
        ("President John Quincy Adams", "President John Adams", False),
    ],
)
def test_namesakes_stay_apart_though_their_years_and_company_agree(write, first, second, are_one):
    story = "{} met Anna Holm and Captain Tom King at Rome in 1801."
    sources = [write(story.format(name), f"{title}.txt") for name, title in ((first, "A"), (second, "B"))]
    found = [row.person for row in notables.rank(sources, workers=1) if row.name not in ("Anna Holm", "Tom King")]
    assert len(found) == 2 and (found[0] == found[1]) == are_one


def test_a_profile_that_was_stored_without_its_surroundings_is_read():
    profile = Profile.from_json('["s","T",["Ida Brandt"],2,null,false,"female",[1630],["holm"],[["c",true,0,false]]]')
    assert (profile.years, profile.marks[0].correction, profile.cues, profile.era) == ((1630,), "c", (), None)
    assert Profile.from_json(profile.to_json()) == profile


def test_one_word_is_nobody_who_lived_long_after(write):
    texts = {"A": "President Abraham Lincoln spoke in 1861. Lincoln won.", "B": "Bishop Lincoln said so in 1511."}
    first, second = notables.rank([write(text, f"{name}.txt") for name, text in texts.items()], workers=1)
    assert first.person != second.person


def test_a_person_has_the_most_telling_description_of_any_topic():
    told = ["mentioned with Ida Brandt around 1812", "ruler", "King of Mark, 1810–15", ""]
    sets = [
        {"id": str(n), "topic": str(n), "name": "Bo III", "variants": ["Bo III"], "mentions": 9 - n, "description": d}
        for n, d in enumerate(told)
    ]
    assert [summary(sets[:some])["description"] for some in (1, 2, 4)] == told[:3]
