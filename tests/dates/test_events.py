import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.rankings import ranking_of

from notables.dates import dates_of
from notables.dates.events import DatedClause, gather_events, titles_of


def gathered(*lines):
    return gather_events(ranking_of(*lines).topic)


def titles(text):
    topic = ranking_of(text).topic
    dates = dates_of(topic).dates[0]
    clauses = [DatedClause(topic.sentences[0].text, event.tellings[0], dates) for event in gather_events(topic)]
    return [title.text for title in titles_of(clauses)]


def test_sentences_are_gathered_by_name_and_by_words():
    events = gathered(
        "The Glorious Revolution of 1688 changed the realm.",
        "{Oda} stormed the fortress of Mark in 1688.",
        "## Later",
        "Few regretted the Glorious Revolution.",
        "On 5 May 1688 the fortress of Mark was stormed.",
        "The Glorious Revolution began in November 1688.",
    )
    assert [(e.name, [t.sentence for t in e.tellings], e.recalled_in, e.people) for e in events] == [
        ("Glorious Revolution", [0, 4], (2,), []),
        ("", [1, 3], (), ["Oda"]),
    ]


def test_other_days_and_background_names_make_other_events():
    days = "The town was bombed on 6 August 1945.", "The town was bombed on 9 August 1945."
    assert len(gathered(*days)) == 2
    assert [event.name for event in gathered("In 1652 all who fled before the battle of Worcester were freed.")] == [""]


def test_a_sentence_that_only_gives_the_date_dates_the_one_before():
    [event] = gathered("The two armies met at Panipat.", "The date was April 21, 1526.")
    assert (event.tellings[0].sentence, event.tellings[0].date.label) == (0, "21 April 1526")


def test_a_named_battle_takes_the_year_only_if_the_story_stays_in_it():
    start = "In 1645 the army marched north.", "The battle of Mark decided the war."
    assert [event.name for event in gathered(*start, "The town fell in July 1645.")] == ["", "battle of Mark", ""]
    assert [event.name for event in gathered(*start, "The town fell in 1650.")] == ["", ""]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("In 1453 the English were beaten at the Battle of Castillon.", ["English beaten at the Battle of Castillon"]),
        ("On 21 January 1793, Louis XVI was executed.", ["Louis XVI executed"]),
        ("After the death of Pepin in 768, his son ruled alone.", ["Death of Pepin"]),
        ("In 1882, Oda, who was then queen, founded the navy.", ["Oda founded the navy"]),
        ("Oda raised an army and took the town in 955.", ["Oda took the town"]),
        (
            "The first Parliament elected under this law met in September 1654.",
            ["First Parliament elected under this law met"],
        ),
        ("In August 1658, a month before Oda died, the war broke out.", ["War broke out"]),
        ("The town held out in 1274, but in 1333 it was burnt.", ["Town held out", "Town burnt"]),
        ("In 1757 there was a great battle near the capital.", ["Great battle near the capital"]),
        ("Three years after his father's death, Oda married Ida in 1620.", ["Oda married Ida"]),
        ("As Elton argued, Cromwell remade the state in 1534.", ["Cromwell remade the state"]),
        ("1066. Oda the Great died.", ["Oda the Great died"]),
        ("In 1540 Oda was made queen.", ["Oda was made queen"]),
        ("Oda did not, however, enter Rome in 1061.", ["Oda did not enter Rome"]),
        ("Oda did not enter Rome till 1061.", ["Oda did not enter Rome till 1061"]),
        ("In 1061 he entered Rome.", ["Entered Rome"]),
        ("He was born at Ely, and christened Oliver in 1599.", ["Christened Oliver"]),
        ("It was in May, 1846, that Oda escaped from Ham.", ["Oda escaped from Ham"]),
        ("In 1817 died the Princess Charlotte.", ["Princess Charlotte died"]),
        ("He met Periander, tyrant of Corinth, who began to reign in 625 BC.", ["Periander began to reign"]),
        (
            "In 1647 Oda ordered Cornet Joyce, an officer, to seize the King.",
            ["Oda ordered Cornet Joyce to seize the King"],
        ),
        ("In 1420 by the Treaty of Troyes Henry V was made heir.", ["Treaty of Troyes"]),
        ("In 1507 Oda attacked and took Mark.", ["Oda attacked and took Mark"]),
        ("The duke kept them in check, but in 732 they took Mark.", ["Took Mark"]),
        ("In 1507 Oda had attacked and taken Mark.", ["Oda had attacked and taken Mark"]),
        ("Oda was herself executed in 1536.", ["Oda executed"]),
        ("Richelieu died in 1642, and Louis XIII in 1643.", ["Richelieu died", "Louis XIII died"]),
        ("Vogt took Calais in 1347 and Rouen in 1419.", ["Vogt took Calais", "Rouen"]),
        ("In 1066 Karl Vogt takes the town.", ["Karl Vogt takes the town"]),
        ("In 1731 Oda brought together the two kingdoms.", ["Oda brought together the two kingdoms"]),
        ("In 1731 Oda set her brother on the vacant throne.", ["Oda set her brother on the vacant throne"]),
        ("The Council was stubborn, and in 1731 it resigned.", ["Council resigned"]),
        ("In 1731 the last step was taken: Oda was crowned at Marn.", ["Oda crowned at Marn"]),
        ("The war, usually called the Salt war, broke out in 1731.", ["Salt war"]),
    ],
)
def test_titles(text, wanted):
    assert titles(text) == wanted


@pytest.mark.parametrize(
    ("text", "at", "wrong"),
    [
        ("There were six dukes from the coming of the Danes (1112) to the death of Karl (1240).", 0, "^Death"),
        ("Oda died in 1718, and in 1721 there was peace with Marn.", 1, "Oda"),
        ("In 1731 Oda did not think that Vogt held Marn.", 0, "^Vogt held"),
    ],
)
def test_a_title_takes_nothing_from_another_clause(text, at, wrong):
    assert not re.search(wrong, titles(text)[at])


WORDS = "the Oda it he and but who that was had not founded took by of to at after , ; ( ) — Battle War 1066 in"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=14), st.integers(0, 14))
def test_any_dated_sentence_gets_a_short_title_of_its_own_words(words, place):
    text = " ".join([*words[:place], "in 1485", *words[place:]])
    for title in titles(text):
        assert len(title) <= 100 and set(re.findall(r"\w+", title.lower())) <= set(re.findall(r"\w+", text.lower()))
