import math
from dataclasses import replace

import pytest
from support.corpus import topic_of

from notables import NotablesError
from notables.features import Aggregate, Level, Recipe, describe_topics
from notables.features.concept import adjective
from notables.features.groups import checked
from notables.features.vectors import vectors
from notables.records import Sentence

TOPIC = topic_of(
    [
        Sentence("King Olaf Brandt founded the Markish state on 4 May 930."),
        Sentence("Time passed.", section=1),
        Sentence("Later Brandt defeated Oda, Bruno and Ida.", section=1, offset=13),
        Sentence("He died in 950.", section=1, paragraph=1),
        Sentence("Historian Ada Lind argues that Brandt was weak.", section=1, paragraph=1, offset=16),
    ],
    "Olaf Brandt|Brandt",
    "Oda",
    "Bruno",
    "Ida",
    "Ada Lind",
    headings=("", "Olaf Brandt's reign"),
)


def described(group, level=Level.SET, aggregate=Aggregate.MEAN, topic=TOPIC):
    [description] = describe_topics(None, [topic], Recipe((group,)))
    found = vectors(topic, description, level, aggregate)
    return [{name.partition(".")[2]: value for name, value in vector.values.items()} for vector in found]


def test_table_1():
    first, second, _, oda, *_ = described("structure", Level.MENTION)
    assert second == {
        "name_frequency": 2,
        "name_share": 2 / 7,
        "word_index": 1,
        "names_in_sentence": 4,
        "name_index": 0,
        "sentence_index": 1,
        "paragraph_index": 0,
        "writings": 2,
        "in_lead": 0,
    }
    assert (first["in_lead"], oda["name_index"], oda["word_index"]) == (1, 1, 3)


@pytest.mark.parametrize(("aggregate", "expected"), [("mean", 3), ("sum", 6), ("max", 4)])
def test_the_mentions_of_a_name_are_aggregated_and_the_sets_features_are_not(aggregate, expected):
    _, brandt, *_ = described("structure", Level.NAME, aggregate)
    assert brandt["writings"] == 2
    assert brandt["names_in_sentence"] == expected


def test_coreference():
    olaf, oda, *_ = described("coreference")
    assert (olaf["in_chain"], olaf["length"], olaf["pronouns"], olaf["over_5_sentences"]) == (1, 4, 1, 0)
    assert (olaf["gap_at_least_1"], olaf["gap_at_least_2"], olaf["between_at_least_1"]) == (1, 0, 1)
    assert (olaf["span_at_least_2"], olaf["span_at_least_5"]) == (1, 0)
    assert not oda["in_chain"]


def test_cues_tell_a_ruler_from_a_scholar_and_from_one_of_a_list():
    olaf, _, bruno, _, ada = described("cues", aggregate=Aggregate.MAX)
    assert [(p["ruler"], p["founding"], p["in_list"]) for p in (olaf, bruno, ada)] == [(1, 1, 0), (0, 0, 1), (0, 0, 0)]
    assert (ada["scholar"], ada["citing"], bruno["scholar"]) == (1, 1, 0)


def test_spread_dates_and_stems():
    olaf, oda, *_ = described("spread")
    assert [(p["sections"], p["in_lead"], p["in_heading"], p["rank"]) for p in (olaf, oda)] == [
        (2, 1, 1, 0),
        (1, 0, 0, 0.2),
    ]
    olaf, oda, *_ = described("dates")
    assert (olaf["to_the_day"], olaf["years"], oda["dated"]) == (1 / 3, 1, 0)
    _, oda, *_ = described("spread")
    assert oda["sentence_share"] == pytest.approx(math.log(1 / 4))
    stems = described("sentences")[1]
    own = {name: value for name, value in stems.items() if name.startswith("stem=")}
    assert own == pytest.approx({"stem=defea": 0.5**0.5, "stem=and": 0.5**0.5})
    passage = {name: value for name, value in stems.items() if name.startswith("passage=")}
    assert "passage=defea" in passage and len(passage) > len(own)
    assert math.hypot(*passage.values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("concept", "text", "expected"),
    [
        ("France", "France, Francis and Frankish lords fought French kings and French towns.", "French"),
        ("the Netherlands", "Nelson met nobody.", "Dutch"),
        ("mathematics", "Of mathematics and mathematical ideas.", "mathematical"),
        ("Afghanistan", "Afghanistan, Afghanistan and the Afghan.", "Afghan"),
        ("Chile", "Chile was quiet.", None),
        ("C++ (a [b)", "Nothing.", None),
    ],
)
def test_the_topics_adjective(concept, text, expected):
    assert adjective(topic_of([text], concept=concept)) == expected


def test_the_adjective_is_a_whole_word():
    topic = topic_of(
        ["Oda was Roman, and Ida too was Roman.", "Bruno built a Romanesque church."], "Oda", "Bruno", concept="Rome"
    )
    assert [person["in_sentence"] for person in described("concept", topic=topic)] == [1, 0]


@pytest.mark.parametrize(
    ("title", "opening", "expected"),
    [
        ("Olaf Brandt", "Ida Brandt had a son.", {"Olaf": {"is_subject": 1}}),
        ("Olaf Brandt's life and times", "Ida Brandt had a son.", {"Olaf": {"in_title": 1}}),
        ("Ida, Lady Brandt", "Ida Brandt (1801–1870) wrote.", {"Ida": {"is_subject": 1, "defined": 0.5}}),
        ("notes", "Ida Brandt was a poet.", {"Ida": {"defined": 0.5}}),
        ("Brandt England", "Ida Brandt won the crown.", {"Olaf": {"in_title": 1}}),
        ("Mark", "Ida Brandt had a son.", {}),
    ],
)
def test_whom_a_work_is_about(title, opening, expected):
    topic = topic_of([opening, *["Olaf Brandt sailed."] * 4], "Ida Brandt", "Olaf Brandt", concept=title)
    ida, olaf = topic.name_sets
    topic = replace(topic, name_sets=(ida, replace(olaf, variants=("Olaf Brandt", "Brandt"))))
    people = zip(("Ida", "Olaf"), described("subject", topic=topic), strict=True)
    assert {name: own for name, values in people if (own := {k: v for k, v in values.items() if v})} == expected


def test_words_and_syntax():
    topic = topic_of(["The king praised Oda, Bruno and Ida.", "Olaf abdicated after the war."], "Bruno", "Olaf")
    bruno, olaf = described("words", topic=topic)
    assert olaf.keys() >= {
        "unigrams=abdicate",
        "unigrams_dist=abdicate_+1",
        "bigrams=abdicate_after",
        "bigrams_dist=abdicate_after_+1",
        "postags=VBD",
        "postags_dist=VBD_+1",
    }
    assert "unigrams=war" not in olaf
    assert "unigrams_dist=praise_-3" in bruno
    bruno, olaf = described("syntax", topic=topic)
    assert [(p["global_subject"], p["global_object"], p["sisters"]) for p in (olaf, bruno)] == [(1, 0, 0), (0, 1, 2)]
    assert olaf.keys() >= {"degree1_in=nsubj", "degree2_in=nsubj_ROOT"}
    assert (bruno["sisters_at_least_2"], bruno["sisters_at_least_3"], bruno["degree1_out=conj"]) == (1, 0, 1)


def test_groups_as_users_name_them():
    assert checked(["Dates, structure", "dates"]) == ("structure", "dates")
    with pytest.raises(NotablesError, match="no feature group 'date'; there are structure"):
        checked(["date"])
