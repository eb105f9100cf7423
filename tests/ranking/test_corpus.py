import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.corpus import EXAMPLES, MANIFEST

import notables
from notables import InputError
from notables.ranking import build_corpus, feature_table
from notables.ranking.filters import Overlap, failed_filters, split
from notables.ranking.manifest import read_manifest

NORWAY = f"{EXAMPLES}/articles/Norway.md,{EXAMPLES}/timelines/Norway.csv"


def test_the_command_says_what_dropped_a_pair_and_how_the_labels_agree(cli):
    result = cli("corpus", "--format", "jsonl", MANIFEST, "--labels", EXAMPLES / "labels")
    rows = {row["topic"]: row for row in map(json.loads, result.stdout.splitlines())}
    assert rows["Iceland"]["dropped_by"] == ["fewer than 5 people shared", "fewer than 5 people on a side"]
    assert Counter(row["part"] for row in rows.values()) == {"training": 3, "development": 1, "test": 1, "": 1}
    assert "F1 1.000" in result.stderr
    assert "--limit" in cli("corpus", "fetch", "--help").stdout


def test_labels_of_several_timelines_are_stored_once_and_leave_with_their_topic(store):
    for _ in range(2):
        build_corpus(MANIFEST, graph=store)
    rows = store.read(
        "MATCH (p:NameSet)-[l:LABELLED_BY]->(:Timeline)-[:COVERS]->(:Topic {id: 'Aviation'}) WHERE l.listed"
        " RETURN p.name AS name ORDER BY name"
    )
    assert [row["name"].split()[-1] for row in rows] == [
        "Lindbergh",
        "Yeager",
        "Cayley",
        "Blériot",
        "Wright",
        "Lilienthal",
    ]
    assert not store.read("MATCH (n:Name {text: 'Amelia Earhart'}) RETURN n.id AS id")
    notables.remove(["Aviation"], graph=store)
    assert not store.read("MATCH (t:Timeline {id: 'Aviation'}) RETURN t.id AS id")


def test_a_stored_topic_with_other_articles_is_not_added_to(store):
    notables.load([EXAMPLES / "articles/Iceland.md"], graph=store, topic="Norway")
    with pytest.raises(InputError, match=r"pairs\.csv:2: the graph's topic 'Norway' has other articles"):
        build_corpus(MANIFEST, graph=store)
    assert "Haakon VII" not in {row.name for row in feature_table(graph=store, groups=["spread"]).rows}


@pytest.mark.parametrize(
    ("overlap", "failed"),
    [
        ((50, 250, 5), []),
        ((10, 9, 9), []),
        ((40, 20, 4), ["fewer than 5 people shared"]),
        ((51, 20, 5), ["share on the timeline outside 0.1 to 0.9"]),
        ((11, 20, 10), ["share on the timeline outside 0.1 to 0.9"]),
        ((20, 4, 5), ["fewer than 5 people on a side"]),
        ((20, 101, 10), ["timeline has over 5 times the people"]),
    ],
)
def test_each_filter_at_its_edge(overlap, failed):
    assert list(failed_filters(Overlap(*overlap))) == failed


def test_the_split_of_279_pairs_is_the_papers_and_takes_from_each_bucket():
    overlaps, groups = [Overlap(300, 300, shared) for shared in range(279)], list(map(str, range(279)))
    parts = split(overlaps, groups, seed=1)
    assert Counter(parts) == {"training": 229, "development": 20, "test": 30}
    assert [parts[279 * b // 10 : 279 * (b + 1) // 10].count("test") for b in range(10)] == [3] * 10
    assert parts == split(overlaps, groups, seed=1) != split(overlaps, groups, seed=2)


@given(st.lists(st.sampled_from("abcdef"), max_size=40), st.integers(0, 5))
def test_a_group_has_one_part_and_three_groups_fill_all_parts(groups, seed):
    parts = split([Overlap(50, 50, number) for number in range(len(groups))], groups, seed)
    assert len(set(zip(groups, parts, strict=True))) == len(set(groups))
    assert len(set(parts)) == min(3, len(set(groups)))


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        (f"A,{NORWAY}\nB,gone.txt,gone.csv", r":3: no such file: .*gone\.txt"),
        (f"A,{NORWAY}\na,{NORWAY}", ":3: the topic 'a' is already on line 2"),
        (f"A,{EXAMPLES}/articles/Norway.md,", ":2: no timelines"),
        (f",{NORWAY}", ":2: the topic has no name"),
        ("", ": no topics"),
    ],
)
def test_a_bad_manifest_names_the_cause(tmp_path, rows, problem):
    (tmp_path / "m.csv").write_text(f"topic,articles,timelines\n{rows}\n")
    with pytest.raises(InputError, match=rf"m\.csv{problem}"):
        read_manifest(tmp_path / "m.csv")


def test_a_manifest_as_a_spreadsheet_saves_it(tmp_path):
    files = NORWAY.replace(",", " ; ").replace("/articles/", "\\articles\\")
    (tmp_path / "m.csv").write_text(
        f"My corpus\n\nTopic;Group;Article;Timeline\r\nA;North;{files}\r\n;;;\nB;north;{files}"
    )
    assert [(pair.group, pair.articles) for pair in read_manifest(tmp_path / "m.csv")] == [
        ("North", (EXAMPLES / "articles/Norway.md",))
    ] * 2
