from dataclasses import replace

import pytest
from support.graphs import contents
from support.knowledge import saved

import notables
from notables import open_store
from notables.knowledge import Entity, Fact, Records, Says, choose_entity, link_sets, load_knowledge, meanings
from notables.records import Article, Heading, Meaning, Mention, NameSet, Sentence, Topic

PEOPLE = [
    Entity("Oda_II_of_Mark", "Oda II of Mark", types=("human",), born=900, died=950),
    Entity("Oda_II_of_Lind", "Oda II of Lind", types=("human",), born=1400, died=1450),
    Entity("Ida_Brandt", "Ida Brandt", ("Brandt",), ("human",), born=1850, died=1910),
    Entity("Tom_King", "Tom King", types=("human",), description="a poet of Mark"),
    Entity("Thomas_King", "Tom King", types=("human",), description="a poet of Lind"),
    Entity("Eva_Sofia_Lind", "Eva Sofia Lind", ("Eva Lind",), ("human",), born=1700, died=1760),
    Entity("Eva_Maria_Lind", "Eva Maria Lind", ("Eva Lind",), ("human",), born=1920),
    Entity("Odamagna", "Odamagna", types=("human",), sitelinks=80),
    Entity("Bo_III", "Bo III", ("Bo I of Lind", "Bo V of Mark"), ("human",)),
    Entity("Ulf_Wendt", "Ulf Wendt", types=("human",), born=1874, died=1965, sitelinks=150, sex="male"),
    Entity("Bo_Wendt", "Bo Wendt", types=("human",), born=1650, died=1722, sitelinks=50, sex="male"),
    Entity("Ida_Wendt", "Ida Wendt", types=("human",), born=1885, died=1977, sitelinks=3, sex="female"),
    Entity("Ragnvald_Holt", "Ragnvald Holt", types=("human",), born=1769, died=1821, sitelinks=145),
    Entity("Port_Arthur", "Port Arthur", types=("city",)),
]
ANCHORS = [Fact("Jan_Holm", Says.ANCHOR, "Jan Holm", 30), Fact("Jan_Holm_(band)", Says.ANCHOR, "Jan Holm", 2)]
ANCHORS += [Fact("Oda_II_(play)", Says.ANCHOR, "Oda II", 40), Fact("Oda_II_(play)", Says.ANCHOR, "Oda II of Lind", 9)]


@pytest.fixture(scope="module")
def link():
    """The links for one sentence about a concept. A name set is its variants, or its variants and its entity."""
    with open_store(None) as store:
        load_knowledge(store, [Records("people", PEOPLE), Records("anchors", ANCHORS)])

        def run(text, *sets, concept="Nowhere", linked=None):
            name_sets = [
                NameSet(names[0], names[0], names, (Mention(0, 0, 1, names[0]),), (linked or {}).get(names[0]))
                for names in (tuple(variants.split("|")) for variants in sets)
            ]
            parts = (Article("a", concept, "a.txt"),), (Heading(0, "", 1),), (Sentence(text),), tuple(name_sets)
            known = meanings(store, (name for name_set in name_sets for name in name_set.variants))
            return link_sets(store, Topic(concept, concept, concept, *parts), known)

        yield run


def test_a_full_name_with_one_bearer(link):
    assert link("She sailed.", "Ida Brandt|Brandt") == {"Ida Brandt": ("Ida_Brandt", "name")}


def test_other_names_of_a_set_do_not_stand_in_the_way(link):
    assert link("She ruled.", "Oda the Great|Odamagna") == {"Oda the Great": ("Odamagna", "name")}
    assert link("She ruled.", "Eva Odamagna|Odamagna") == {}
    assert link("He ruled.", "Bo I of Lind|Bo V of Mark") == {"Bo I of Lind": ("Bo_III", "name")}


def test_a_king_is_not_taken_for_the_play_nor_parted_from_his_dukedom(link):
    assert link("She ruled in 1430.", "Oda II|Oda, Duchess of Holt")["Oda II"][0] == "Oda_II_of_Lind"


def test_a_number_parts_a_name_from_the_famous_one_word_name(link):
    assert link("She ruled.", "Odamagna III|Odamagna") == {}


def test_the_unborn_are_linked_only_as_sources(link):
    assert link("Wendt led the horse in 1343, in 1344 and in 1345.", "Wendt") == {}
    assert link("Ida Brandt argues that he fell in 1520.", "Ida Brandt")["Ida Brandt"][0] == "Ida_Brandt"


def test_one_word_stands_for_the_famous_person_of_the_time(link):
    assert link("In 1941 Wendt promised aid.", "Wendt")["Wendt"][0] == "Ulf_Wendt"
    assert link("In 1704 Wendt won.", "Wendt")["Wendt"][0] == "Bo_Wendt"
    assert link("In 1812 Ragnvald invaded.", "Ragnvald")["Ragnvald"][0] == "Ragnvald_Holt"
    assert link("In 1300 Wendt won.", "Wendt") == {}
    assert link("In 1444 Eva Odamagna ruled.", "Eva Odamagna|Odamagna") == {}


def test_a_name_is_chosen_for_among_meanings_without_a_topic():
    old, young = (Meaning(f"Oda_{born}", "Oda Lind", True, born=born, died=born + 70) for born in (1500, 1900))
    play = Meaning("Oda_Lind_(play)", "Oda Lind", links=50)
    (first, sure), (second, _) = choose_entity("Oda Lind", [young, play, old], years=[1540])
    assert (first, second) == (old, young)
    assert sure > 0.9


def test_the_anchor_prior(link):
    assert link("He sang.", "Jan Holm") == {"Jan Holm": ("Jan_Holm", "anchor prior")}


def test_life_dates_choose_between_namesakes(link):
    assert link("She sang in 1730.", "Eva Lind") == {"Eva Lind": ("Eva_Sofia_Lind", "life dates")}
    assert link("She sang in 1950.", "Eva Lind") == {"Eva Lind": ("Eva_Maria_Lind", "life dates")}
    assert link("She ruled in 1430.", "Oda II of Lind|Oda II") == {"Oda II of Lind": ("Oda_II_of_Lind", "name")}
    assert link("She ruled in 930.", "Oda II", concept="Mark") == {"Oda II": ("Oda_II_of_Mark", "life dates")}
    assert link("She ruled.", "Oda II") == {}
    assert link("She ruled in 1700.", "Oda II", concept="Mark") == {}


def test_the_topic_chooses_between_namesakes(link):
    assert link("He wrote.", "Tom King", concept="Lind") == {"Tom King": ("Thomas_King", "topic")}
    assert link("He wrote.", "Tom King") == {}


@pytest.mark.parametrize(
    ("text", "variants"),
    [
        ("She sailed in 1520.", "Ida Brandt"),
        ("He sailed in 1900.", "Karl Brandt|Brandt"),
        ("She sailed.", "Brandt"),
        ("He fell.", "Port Arthur"),
    ],
)
def test_a_set_is_left_unlinked_rather_than_guessed(link, text, variants):
    assert link(text, variants) == {}


def test_no_two_sets_get_one_entity(link):
    assert link("She sailed.", "Ida Brandt", "IDA BRANDT") == {}
    assert link("She sailed.", "Ida Brandt", "Red Ida", linked={"Red Ida": "Ida_Brandt"}) == {}


def test_a_tie_to_someone_in_the_text_settles_a_doubt(store):
    people = [Entity(id, "Tom King", types=("human",)) for id in ("Tom_King_I", "Tom_King_II")] + PEOPLE[2:3]
    load_knowledge(
        store, [Records("people", people), Records("ties", [Fact("Tom_King_II", Says.PARENT, "Ida_Brandt")])]
    )
    sets = tuple(NameSet(name, name, (name,), (Mention(0, 0, 1, name),)) for name in ("Tom King", "Ida Brandt"))
    topic = Topic("t", "t", "t", (Article("a", "t", "a.txt"),), (Heading(0, "", 1),), (Sentence("They met."),), sets)
    assert link_sets(store, topic)["Tom King"] == ("Tom_King_II", "topic")
    assert link_sets(store, replace(topic, name_sets=sets[:1])) == {}


def test_knowledge_after_the_articles_gives_the_same_graph_as_before(tmp_path):
    article = saved(tmp_path, "Mark.txt", "Admiral Ida Brandt sailed in 1900. Brandt said that Tom King was her son.")
    with open_store(None) as before, open_store(None) as after:
        notables.load_knowledge(Records("people", PEOPLE), graph=before)
        for store in (before, after):
            notables.load([article], graph=store)
        notables.load_knowledge(Records("people", PEOPLE), graph=after)
        assert contents(after) == contents(before)
        assert len(after.read("MATCH (:NameSet)-[:REFERS_TO]->(e:Entity) RETURN e.id")) == 2


def test_a_rare_name_links_more_loosely_than_a_common_one_but_a_users_own_list_is_believed():
    def chance(written, known, sitelinks):
        bearer = Meaning(known.replace(" ", "_"), known, person=True, sitelinks=sitelinks)
        return choose_entity(written, [bearer])[0][1]

    assert chance("John Smith", "John Smith", 5) < 0.5 < chance("John Smith", "John Smith", 0)
    assert chance("Ragnvald Hargraves", "Ragnvald Hargraves", 5) > 0.5
