from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.rankings import ranking_of

from notables import NotablesError
from notables.timeline import timeline_of
from notables.timeline.scorer import EventScorer


def events_of(*lines, length=40):
    return timeline_of(ranking_of(*lines), length).events


def test_an_event_is_the_sentence_with_its_date_people_and_place():
    [event] = events_of("# Wars", "## The siege", "On 7 May 973 {Oda} and {Brandt|Ida Brandt} left, as {Oda} wished.")
    assert event.text == "On 7 May 973 Oda and Brandt left, as Oda wished."
    assert (event.year, event.month, event.day, event.date, event.precision) == (973, 5, 7, "7 May 973", "day")
    assert (event.people, event.chapter, event.section) == (("Oda", "Ida Brandt"), "Wars", "The siege")


def test_events_are_in_order_of_time():
    events = events_of(
        "{Oda} died on 3 June 973.",
        "{Bruno} fled on 2 May 973.",
        "## Before",
        "In 44 BC {Cassia} won.",
        "In 40 she fell.",
    )
    assert [event.date for event in events] == ["44 BC", "40 BC", "2 May 973", "3 June 973"]


def test_bc_does_not_carry_into_the_next_section():
    assert [event.year for event in events_of("In 244 BC {Oda} won.", "## Later", "In 212 {Bruno} lost.")] == [
        -244,
        212,
    ]


@pytest.mark.parametrize(
    ("sentence", "date"),
    [
        ("{Oda} (912–973) took the town in 955.", "955"),
        ("{Oda}, queen since 936, took the town in 955.", "955"),
        ("After the Long War (1914–1918), {Oda} left in 1920.", "1920"),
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


def test_a_year_that_the_work_stresses_gets_an_event_though_it_names_nobody():
    reigns = [f"On 1 May {year} {{Oda}} was crowned." for year in range(1780, 1800) if year != 1789]
    for heading, wanted in (("## The rising (1789)", True), ("## The rising", False)):
        events = events_of("## Reigns", *reigns, heading, "The bread ran out in 1789.", length=8)
        assert (1789 in [event.year for event in events]) == wanted


def test_a_book_in_one_file_has_its_own_chapters():
    lines = "## Chapter One", "{Oda} won in 901.", "### Book Burning", "{Oda} fled in 902.", "## Chapter 2: Peace"
    places = [(event.chapter, event.section) for event in events_of(*lines, "{Oda} died in 903.")]
    assert places == [("Chapter One", ""), ("Chapter One", "Book Burning"), ("Chapter 2: Peace", "")]


def test_a_deed_is_preferred_to_an_opinion():
    lines = "According to {Oda}, Rome was crowned with success in 901.", "{Oda} left Rome in 902."
    assert [event.year for event in events_of(*lines, length=1)] == [902]


def test_a_sentence_that_stands_alone_is_preferred():
    assert [e.year for e in events_of("In 901 he met {Oda}.", "In 902 Rome met {Oda}.", length=1)] == [902]


@pytest.mark.parametrize(("line", "missing"), [("{Oda} led 1500 soldiers.", "dates"), ("In 955 it rained.", "people")])
def test_an_empty_timeline_says_why(line, missing):
    timeline = timeline_of(ranking_of(line))
    assert timeline.events == () and f"No {missing}" in timeline.why_empty


def test_a_length_of_nothing_is_refused():
    with pytest.raises(NotablesError, match="at least 1"):
        events_of("In 955 {Oda} won.", length=0)


@given(st.lists(st.integers(1000, 1030), min_size=1, max_size=40), st.integers(1, 50))
def test_the_length_is_filled_and_never_passed(years, length):
    events = events_of(*(f"In {year} {{Oda}} won." for year in years), length=length)
    chosen = [event.year for event in events]
    assert chosen == sorted(set(chosen)) and len(chosen) == min(length, len(set(years)))


def test_a_scorer_learns_and_is_stored(tmp_path):
    EventScorer.fit([{"range": 1}, {"range": 0}] * 20, [0.9, 0.1] * 20).save(tmp_path / "events.json")
    stored = Path(__file__).parents[1] / "stored" / "events-1.json"
    ranking = ranking_of("In 955 {Oda} was crowned.", "The war lasted from 1618 to 1648.")
    for path in (tmp_path / "events.json", stored):
        assert [event.date for event in timeline_of(ranking, 1, EventScorer.load(path)).events] == ["1618–1648"]
