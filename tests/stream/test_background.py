from pytest import approx
from support.streams import write_stream

from notables import Report
from notables.knowledge import Entity, Fact, Records, Says, load_knowledge
from notables.records import Link, Page, Paragraph, Section
from notables.stream import filter_stream, read_entities
from notables.stream.background import with_background

PIANIST, BANKER = "Ida_Brandt_(pianist)", "Ida_Brandt_(banker)"


def page(title, *links):
    paragraphs = tuple(Paragraph(anchor, (Link(0, len(anchor), target),)) for anchor, target in links)
    return Page(title, "test", (Section("", 1, paragraphs),))


KNOWLEDGE = [
    Entity(PIANIST, "Ida Brandt", ("Ida Marie Brandt",), ("pianist",), "plays Schubert"),
    Entity(BANKER, "Ida Brandt", types=("banker",)),
    Fact("pianist", Says.BROADER, "musician"),
    Fact("I._Brandt", Says.REDIRECT, PIANIST),
    page(
        "Kiel", *[("Ida Brandt", PIANIST)] * 3, ("Brandt", PIANIST), ("Ida Brandt", BANKER), *[("Brandt", "Willy")] * 4
    ),
    page("Ida Brandt (pianist)", ("Schubert", "Franz_Schubert")),
]


def test_the_graph_gives_names_types_probabilities_related_entities_and_rivals(store):
    load_knowledge(store, Records("test", KNOWLEDGE))
    ida, unknown, rival = with_background(read_entities([PIANIST, "Tom_King"]), store, report := Report())
    assert ida.names == ("Ida Brandt", "I. Brandt", "Ida Marie Brandt")
    assert ({"pianist", "musician"} <= set(ida.types), ida.description) == (True, "plays Schubert")
    assert {text: (p_entity, p_string) for text, p_entity, p_string in ida.anchors} == {
        "Ida Brandt": approx((3 / 4, 3 / 6)),
        "Brandt": approx((1 / 5, 1 / 6)),
        "Ida Marie Brandt": approx((1, 1 / 6)),
        "I. Brandt": approx((1, 1 / 6)),
    }
    assert ida.related == ("Franz Schubert", "Kiel")
    assert (rival.id, rival.rival, rival.types) == (BANKER, True, ("banker",))
    assert (unknown.anchors, report.counts["entities that the graph does not know"]) == ((("Tom King", 1, 1),), 1)


def test_a_namesake_in_the_graph_takes_its_documents_and_gets_no_rows(store, tmp_path):
    load_knowledge(store, Records("test", KNOWLEDGE))
    stream = write_stream(tmp_path / "s", ["The musician Ida Marie Brandt", "The banker Ida Brandt, no pianist"])
    alerts = filter_stream(stream, ["I._Brandt"], method="disambiguator", graph=store)
    assert [(alert.id, alert.entity) for alert in alerts] == [("d0", "I._Brandt")]


def test_a_name_that_only_one_entity_has_finds_it_in_any_case(store):
    load_knowledge(store, Records("test", KNOWLEDGE))
    ida, _banker = with_background(read_entities(["ida marie brandt"]), store, Report())
    assert (ida.id, ida.description) == ("ida_marie_brandt", "plays Schubert")


def test_an_entity_that_the_graph_has_under_another_id_is_not_its_own_rival(store):
    load_knowledge(store, Records("test", KNOWLEDGE))
    assert [e.id for e in with_background(read_entities(["Ida_Brandt_(musician)"]), store, Report())] == [
        "Ida_Brandt_(musician)"
    ]
