import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.streams import ENTITIES, JUDGMENTS, NEWS, scores

from notables.stream import Followed, filter_stream, read_entities
from notables.stream.learned.model import Learned, shipped
from notables.stream.runs import read_judgments

FILLER = "The council met on Monday in Leeds. Members heard from Paul Ames and Rita Sand. Roads were discussed. " * 4


def method(*entities):
    return Learned(read_entities(entities), shipped())


def test_the_alerts_on_the_example_are_its_central_pairs():
    central = {pair for pair, rating in read_judgments(JUDGMENTS).items() if rating == 2}
    assert {(alert.id, alert.entity) for alert in filter_stream(NEWS, ENTITIES)} == central


def test_the_subject_of_a_story_alerts_and_a_passing_mention_does_not():
    ida = method("Ida_Brandt")
    subject = scores(ida, f"Ida Brandt resigned today. Brandt gave no reason. {FILLER}", "Brandt resigns")
    untitled = scores(ida, f"Ida Brandt resigned today. Brandt gave no reason. Brandt is 60. {FILLER}")
    passing = scores(ida, f"{FILLER} Ida Brandt took the minutes.", "Council discusses roads")
    assert min(subject["Ida_Brandt"], untitled["Ida_Brandt"]) > ida.threshold / 1000 > passing["Ida_Brandt"]


@pytest.mark.parametrize(
    ("entity", "written"),
    [
        ("Hillary_Rodham_Clinton", "Hillary Clinton"),
        ("Robin_Söderling", "Robin Soderling"),
        ("World_Trade_Organization", "WTO"),
        ("Canada", "Canadians"),
        ("France", "French"),
        ("Senate_of_Canada", "Canadian Senate"),
        ("United_Nations_Security_Council", "Security Council"),
        ("Safeway_Inc.", "Safeway"),
        ("Nuclear_weapon", "nuclear weapons"),
    ],
)
def test_short_and_adjectival_forms_are_found(entity, written):
    assert list(scores(method(entity), f"There was news of the {written} today.")) == [entity]


@pytest.mark.parametrize(
    ("entity", "text"),
    [("Ida_Varnhagen", "Today Peter Varnhagen spoke."), ("World_Health_Organization", "Guess who came.")],
)
def test_another_bearer_of_a_short_form_is_not(entity, text):
    assert scores(method(entity), text) == {}


@pytest.mark.parametrize(
    ("entity", "word"), [("Indiana", "Indian"), ("Atlanta", "Atlantic"), ("Europol", "European"), ("Canada", "Canaan")]
)
def test_a_similar_word_is_no_adjective(entity, word):
    assert scores(method(entity), f"There was news of the {word} coast.") == {}


@pytest.mark.parametrize(
    ("entity", "place"), [("Kerby,_Saskatchewan", "Saskatchewan"), ("South_Africa_national_team", "South Africa")]
)
def test_nothing_is_called_by_its_state_or_country(entity, place):
    assert scores(method(entity), f"Floods reached {place}.") == {}


def test_a_surname_belongs_to_the_bearer_who_is_brought_in_first():
    both = method("Ida_Varnhagen", "Peter_Varnhagen")
    text = f"Ida Varnhagen won the vote on Monday. Varnhagen thanked voters. {FILLER} Peter Varnhagen stood by."
    found = scores(both, f"{text} Varnhagen now leads. Varnhagen is 60.", "Varnhagen wins")
    assert found["Ida_Varnhagen"] > both.threshold / 1000 > found["Peter_Varnhagen"]


def test_a_company_is_not_the_thing_that_it_is_named_for():
    firm = method("Walnut_Inc.")
    assert scores(firm, "The walnut harvest is good. Each walnut tree gave more.", "Walnut harvest is good") == {}
    assert scores(firm, "Walnut sold more phones, and Walnut shares rose.", "Walnut gains")["Walnut_Inc."] > 0.5


def test_a_part_of_a_name_that_is_something_else_raises_no_alert():
    airport = method("Dubai_International_Airport")
    found = scores(airport, f"Floods hit Dubai on Monday. Dubai asked for aid. {FILLER}", "Floods in Dubai")
    assert found["Dubai_International_Airport"] < airport.threshold / 1000


def test_a_king_is_not_called_by_his_realm():
    king = Followed("king", ("Olaf of Upper Mark",), ("human",))
    assert scores(method(king), "Floods reached Upper Mark.") == {}


def test_a_common_word_is_not_taken_for_the_name():
    ids = "Today_(TV_program)", "Bill_(film)"
    found = scores(method(*ids), f"Today the senate passed a bill. The bill becomes law today. {FILLER}", "Bill passes")
    assert max(found.values()) < shipped().threshold / 1000


def test_a_bare_qualifier_tells_namesakes_apart():
    band, film = "Low_Tide_(band)", "Low_Tide_(film)"
    found = scores(method(band, film), "Low Tide released an album of rock songs, and their drummer plans a tour.")
    assert found[band] > 2 * found[film]


def test_related_entities_tell_namesakes_apart():
    first = Followed("first", ("Ida Brandt",), related=("Kiel Philharmonic", "Franz Schubert"))
    second = Followed("second", ("Ida Brandt",), related=("Harbour Savings", "Frankfurt Exchange"))
    found = scores(method(first, second), "Ida Brandt brought Schubert to the Kiel Philharmonic.")
    assert found["first"] > 2 * found["second"]


def test_a_score_does_not_depend_on_who_else_is_followed():
    text = f"Ida Brandt met Paul Ames. {FILLER}"
    assert (
        scores(method("Ida_Brandt"), text)["Ida_Brandt"]
        == scores(method("Ida_Brandt", "Paul_Ames"), text)["Ida_Brandt"]
    )


_PIECES = st.lists(
    st.sampled_from(["Ida", "Brandt", "of", "U.S.", "王", "é", " ", "\n", ". ", "!", "😀", "s"]), max_size=9
)


@given(_PIECES, _PIECES, _PIECES)
def test_any_name_and_text_give_scores_from_0_to_1(name, title, text):
    name = "".join(name).strip() or "Ida"
    found = scores(method(Followed("e", (name,))), "".join([*text, " ", name]), "".join(title))
    assert all(0 <= score <= 1 for score in found.values())
    assert found or not any(map(str.isalnum, name))
