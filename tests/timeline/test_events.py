from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.rankings import ranking_of

from notables import NotablesError
from notables.dates.events import gather_events
from notables.store import open_store
from notables.timeline import build_timeline, timeline_of
from notables.timeline.candidates import find_candidates
from notables.timeline.scorer import EventScorer
from notables.timeline.selection import choose

INDIFFERENT = EventScorer(0, {"exact": 0})


def events_of(*lines, length=40):
    return timeline_of(ranking_of(*lines), length).events


def test_an_event_is_the_sentence_with_its_date_people_and_place():
    [event] = events_of("# Wars", "## The siege", "On 7 May 973 {Oda} and {Brandt|Ida Brandt} left, as {Oda} wished.")
    assert event.text == "On 7 May 973 Oda and Brandt left, as Oda wished."
    assert (event.year, event.month, event.day, event.date, event.precision) == (973, 5, 7, "7 May 973", "day")
    assert (event.people, event.chapter, event.section) == (("Oda", "Ida Brandt"), "Wars", "The siege")


def test_events_are_in_order_of_time():
    events = events_of(
        "{Oda} died on 3 June 1973.",
        "{Bruno} fled on 2 May 1973.",
        "## Before",
        "In 44 BC {Cassia} won.",
        "In 40 she fell.",
    )
    assert [event.date for event in events] == ["44 BC", "40 BC", "2 May 1973", "3 June 1973"]


@pytest.mark.parametrize(
    ("sentence", "date"),
    [
        ("{Oda} (912–973) took the town in 955.", "955"),
        ("{Oda}, queen since 936, took the town in 955.", "955"),
        ("{Oda} broke the 1815 treaty in 1830.", "1830"),
        ("{Oda} led 1500 soldiers there in 1620.", "1620"),
        ("In the late 5th century BC, {Oda} ruled.", "late 5th century BC"),
    ],
)
def test_which_date_dates_the_sentence(sentence, date):
    assert [event.date for event in events_of(sentence)] == [date]


@pytest.mark.parametrize(
    "sentence",
    [
        "{Oda} was wise (Brandt, 1994).",
        "As of 2014 {Oda} is queen.",
        "{Oda} (912–973) was wise.",
        "{Oda the red} (c. 912) was wise.",
        "{Oda} lost the town, hers since 936.",
    ],
)
def test_life_dates_and_background_make_no_event(sentence):
    assert events_of(sentence) == ()


def test_a_leading_person_comes_before_a_minor_one_and_before_nobody():
    lines = ["In 901 the town grew.", "In 902 {Bruno} was crowned.", "In 903 {Oda} was crowned.", *["{Oda} ruled."] * 3]
    assert [event.year for event in events_of(*lines, length=1)] == [903]
    nobody, minor, leading = events_of(*lines)
    assert nobody.score < minor.score < leading.score


def test_a_repeat_is_left_out_but_another_day_is_not():
    events = events_of(
        "{Oda} was crowned at Aachen in 936.",
        "## Reign",
        "On 7 August 936 {Oda} was crowned at Aachen by the bishops.",
        "{Bruno} was beaten at Mark on 1 May 940.",
        "{Bruno} was beaten at Mark on 9 October 940.",
    )
    assert [event.year for event in events] == [936, 940, 940]


def test_a_dull_period_still_gets_an_event():
    dull = [f"The harvest failed in {year}." for year in range(1101, 1121)]
    lively = [f"On 1 May {year} {{Oda}} was crowned." for year in range(1901, 1921)]
    years = [event.year for event in events_of(*dull, *lively, length=8)]
    assert len(years) == 8 and min(years) < 1200 and sum(year > 1900 for year in years) > 4


def test_an_event_that_a_heading_tells_of_scores_higher():
    reigns = [f"On 1 May {year} {{Oda}} held court." for year in range(1780, 1789)]
    stressed, plain = (
        events_of("## Reigns", *reigns, heading, "The rising broke out in 1789.")[-1].score
        for heading in ("## The rising (1789)", "## Later")
    )
    assert stressed > 1.2 * plain


def test_a_famous_event_comes_before_one_that_is_told_more_exactly():
    lines = "In May 1702 the Danes were defeated at Marn.", "The Swedes were defeated at Poltava in 1709."
    assert [event.year for event in events_of(*lines, length=1)] == [1709]


def test_one_busy_month_does_not_crowd_out_the_rest_of_its_year():
    ranking = ranking_of("On 3 May 1731 Oda fled.", "On 9 May 1731 Vogt seized Ebb.", "In June 1731 Ida took Tarn.")
    candidates = find_candidates(ranking, gather_events(ranking.topic))
    assert list(choose(ranking.topic, candidates, np.array([0.9, 0.8, 0.7]), 2)) == [0, 2, 1]


def test_a_date_in_a_quoted_letter_counts_less():
    lines = "Karl Vogt adds, “and Oda took Marn in 1731.”", "Ida Brandt took Lund in 1741."
    assert [event.year for event in events_of(*lines, length=1)] == [1741]


def test_a_run_in_heading_is_an_event_by_itself():
    [event] = events_of("12. Marn, May 3, 1731.--", "When the sailors woke, the hill was held.")
    assert (event.title, event.text) == ("Marn", "12. Marn, May 3, 1731.--")


def test_a_book_in_one_file_has_its_own_chapters():
    lines = "## Chapter One", "{Oda} won in 901.", "### Book Burning", "{Oda} fled in 902.", "## Chapter 2: Peace"
    places = [(event.chapter, event.section) for event in events_of(*lines, "{Oda} died in 903.")]
    assert places == [("Chapter One", ""), ("Chapter One", "Book Burning"), ("Chapter 2: Peace", "")]


def test_a_deed_is_preferred_to_an_opinion():
    lines = "According to {Oda}, Rome was crowned with success in 901.", "{Oda} left Rome in 902."
    assert [event.year for event in timeline_of(ranking_of(*lines), 1, INDIFFERENT).events] == [902]


def test_a_sentence_that_stands_alone_is_preferred():
    ranking = ranking_of("In 901 they met {Oda} at the ford.", "In 902 the Danes met {Oda} at the ford.")
    assert [event.year for event in timeline_of(ranking, 1, INDIFFERENT).events] == [902]


def test_an_empty_timeline_says_why():
    timeline = timeline_of(ranking_of("{Oda} led 1500 soldiers."))
    assert timeline.events == () and "No dates" in timeline.why_empty


def test_an_event_needs_no_person_and_a_sentence_can_tell_two():
    events = events_of("The plague came in 1348.", "{Richelieu} died in 1642, and {Louis XIII} died in 1643.")
    assert [(event.year, event.title, event.people[:1]) for event in events] == [
        (1348, "Plague came", ()),
        (1642, "Richelieu died", ("Richelieu",)),
        (1643, "Louis XIII died", ("Louis XIII",)),
    ]


def test_an_event_says_who_he_is():
    [event] = events_of("{Bruno} was a monk.", "In 962 he founded the abbey.")
    assert (event.title, event.refers_to, event.people) == ("Bruno founded the abbey", "Bruno", ("Bruno",))


def test_a_doubtful_he_is_left_alone():
    [event] = events_of("{Bruno} was a monk.", "The king was old.", "In 962 he founded the abbey.")
    assert (event.title, event.refers_to, event.people) == ("Founded the abbey", None, ())


def test_the_subject_of_a_chapter_names_the_day_that_tells_it():
    march = [f"The army marched on {day} May 1645." for day in range(1, 9)]
    battle = "On 14 June 1645 the two armies met.", "The foot charged at Naseby.", "Many died in the defeat."
    lines = "## Naseby", *march, *battle, "On 2 July 1645 the army rested.", *["The roads were bad."] * 20
    [event] = events_of(*lines, length=1)
    assert (event.date, event.title, event.text) == ("14 June 1645", "Naseby", battle[0])


@pytest.mark.parametrize("heading", ["The End of the Voyage", "Markby and Naseby"])
def test_a_heading_that_spans_many_days_names_none_of_them(heading):
    battle = "On 14 June 1645 the two armies met.", "The foot charged at Naseby.", "The defeat was the voyage's end."
    [event] = events_of(f"## {heading}", *battle, *["The roads were bad."] * 20, length=1)
    assert event.title == "Two armies met"


def test_a_battle_is_named_by_the_place_that_leads_up_to_it_and_not_by_its_anniversary():
    battle = "The army fell back on Markby.", "On 3 September 1650 the foot attacked.", "The horse charged the armies."
    later = "## Later", "After Markby all was quiet.", "None forgot the victory of Markby.", "Few came since Markby."
    events = events_of(
        *battle, "It was a victory.", *later, "On 3 September 1651, the anniversary of Markby, Oda took Ely."
    )
    assert [event.year for event in events if event.title == "Markby"] == [1650]


def test_a_sentence_that_is_only_a_date_takes_its_title_from_the_heading():
    [event] = events_of("# Life", "## The abbey (960–970)", "That was then, in 962.")
    assert event.title == "The abbey"


def test_a_life_has_its_birth_and_death_and_not_those_of_kin():
    deeds = [f"On 1 May {year} {{Oda}} defeated the Danes and declared independence." for year in range(1840, 1860)]
    births = "{Oda}'s brother was born on 2 June 1809.", "{Oda} was born on 3 March 1812."
    deaths = "{Oda} died in her sleep on 4 April 1870.", "{Bruno} died on 9 May 1871."
    events = timeline_of(ranking_of(*births, *deeds, *deaths, name="Oda"), 2).events
    assert [event.year for event in events] == [1812, 1870]


def test_the_dates_that_open_a_biography_are_a_birth_and_a_death():
    events = events_of("{Ida Brandt} (16 October 1854 – 30 November 1900) was a poet.")
    assert [(event.date, event.title) for event in events] == [
        ("16 October 1854", "Birth of Ida Brandt"),
        ("30 November 1900", "Death of Ida Brandt"),
    ]


def test_she_is_the_heroine_of_a_life_where_only_men_have_acted_since():
    lines = *["{Ida Brandt} said that she ruled."] * 4, "{Karl Vogt} wrote a book.", "In 962 she founded the abbey."
    assert [event.refers_to for event in events_of(*lines)] == ["Ida Brandt"]


def test_a_graph_has_the_titles_of_the_timeline(tmp_path):
    example, graph = Path(__file__).parents[2] / "examples" / "tudor-england.md", tmp_path / "graph"
    events = build_timeline(example, graph=graph, length=500).events
    with open_store(graph) as store:
        stored = store.read("MATCH (e:Event) RETURN e.key AS id, e.title AS title, e.date AS date")
    assert {(e.id, e.date) for e in events} == {(row["id"], row["date"]) for row in stored}
    titles = {row["id"]: row["title"] for row in stored}
    assert [titles[e.id] for e in events if e.title != titles[e.id]] == [  # Told once, with no name and no person.
        "The Tudors ruled England from 1485 to 1603.",
        "In January 1558 the French took Calais, the last English…",
    ]


def test_a_minor_figure_among_others_is_not_taken_for_he():
    [event] = events_of("{Bruno} met {Karl} and {Nils}.", "In 962 he founded the abbey.")
    assert event.refers_to is None


def test_ids_survive_edits_elsewhere():
    lines = "In 936 {Oda} was crowned.", "{Bruno} died in 965, and {Oda} died in 973."
    before, after = events_of(*lines), events_of("The town was built in 900.", lines[0], "## Later", lines[1])
    assert [event.id for event in before] == [event.id for event in after[1:]] and len({e.id for e in after}) == 4


def test_the_era_can_be_given():
    assert [event.year for event in timeline_of(ranking_of("{Oda} won in 218."), era="BC").events] == [-218]


def test_every_article_of_a_work_gets_an_event():
    lively = [f"On 1 May {year} {{Oda}} declared independence." for year in range(1901, 1921)]
    dull = [f"Prices rose in {year}." for year in range(1901, 1921)]
    assert {event.chapter for event in events_of("# A", *lively, "# B", *dull, length=4)} == {"A", "B"}


def test_a_length_of_nothing_is_refused():
    with pytest.raises(NotablesError, match="at least 1"):
        events_of("In 955 {Oda} won.", length=0)


@given(st.lists(st.integers(1000, 1030), min_size=1, max_size=40), st.integers(1, 50))
def test_the_length_is_filled_and_never_passed(years, length):
    events = events_of(*(f"In {year} {{Oda}} won." for year in years), length=length)
    chosen = [event.year for event in events]
    assert chosen == sorted(set(chosen)) and len(chosen) == min(length, len(set(years)))


def test_a_scorer_learns_and_every_stored_format_opens(tmp_path):
    EventScorer.fit([{"range": 1}, {"range": 0}] * 100, [True, False] * 100).save(tmp_path / "events.json")
    stored = sorted((Path(__file__).parents[1] / "stored").glob("events-*.json"))
    ranking = ranking_of("In 955 {Oda} was crowned.", "The Long War lasted from 1618 to 1648.")
    assert len(stored) == 2
    for path in (tmp_path / "events.json", *stored):
        assert [event.date for event in timeline_of(ranking, 1, EventScorer.load(path)).events] == ["1618–1648"]
