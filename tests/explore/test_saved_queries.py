"""What the saved queries answer. That both engines agree is tested in tests/store/test_cypher.py."""

import pytest

import notables
from notables.store import open_store, query


def columns(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def test_two_topics_share_a_person_without_knowledge(write):
    russia = write("# Russia\n\nNapoleon invaded Russia in 1812. Napoleon took Moscow that year.", "russia.md")
    france = write("# France\n\nNapoleon Bonaparte took power in 1799. Napoleon invaded Russia in 1812.", "france.md")
    with open_store(None) as store:
        notables.load([russia, france], graph=store, workers=1)
        rows = query("shared-people", store, {"topic": "Russia", "other": "France"})
    assert columns(rows, "person", "joined_by", "rank", "other_rank") == [("Napoleon Bonaparte", "name", 1, 1)]


def test_with_knowledge_the_entity_joins_them(tudors):
    rows = query("shared-people", tudors, {"topic": "Tudor England", "other": "reformation"})
    assert ("Henry VIII", "entity") in columns(rows, "person", "joined_by")


@pytest.mark.parametrize("name", ["variants", "neighbourhood", "ties"])
def test_an_alias_gives_what_the_name_gives(tudors, name):
    rows = query(name, tudors, {"name": "Henry VIII"})
    assert rows and query(name, tudors, {"name": "Henry VIII of England"}) == rows


def test_a_tie_is_told_from_either_end_with_its_sentence(tudors):
    [daughter] = query("ties", tudors, {"name": "Edward IV"})
    assert columns([daughter], "person", "tie", "relative") == [("Edward IV", "child", "Elizabeth of York")]
    assert "the daughter of Edward IV" in daughter["evidence"] and daughter["topic"] == "Tudor England"
    hers = columns(query("ties", tudors, {"name": "Elizabeth of York"}), "tie", "relative")
    assert hers == [("parent", "Edward IV"), ("spouse", "Henry VII")]


def test_companions_are_one_hop_and_the_limit_is_the_users(tudors):
    rows = query("companions", tudors, {"topic": "Tudor England", "limit": 30})
    assert len(rows) == 30 and {edge.type for row in rows for edge in row["path"].edges} == {"NAMED_WITH"}
    assert [row["sentences"] for row in rows] == sorted((row["sentences"] for row in rows), reverse=True)


def test_the_library_is_ranked_as_by_the_api(tudors):
    expected = [(p.name, p.score, p.mentions, len(p.topics)) for p in notables.rank_library(graph=tudors, top=25)]
    assert columns(query("library", tudors), "person", "score", "mentions", "topics") == expected
