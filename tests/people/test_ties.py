import pytest

import notables


def topic_of(write, text):
    return next(notables.rank_sources(write(text), model="frequency")).topic


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Otto Berger's eldest son, Karl Vogt, sailed.", ["Karl parent Otto"]),
        ("Karl Vogt (son of Otto Berger) sailed.", ["Karl parent Otto"]),
        ("Karl Vogt was the son of the painter Otto Berger and Anna Holm.", ["Karl parent Anna", "Karl parent Otto"]),
        ("Karl Vogt sailed. In 1620 he married Lady Anna Holm.", ["Anna spouse Karl", "Karl spouse Anna"]),
        ("Karl Vogt met Otto Berger and his sister Anna Holm.", ["Anna sibling Otto", "Otto sibling Anna"]),
        ("King Olaf II died and was succeeded by his son Karl Vogt.", ["Karl parent Olaf", "Olaf successor Karl"]),
        ("Karl Vogt succeeded Otto Berger in 1620.", ["Otto successor Karl"]),
        ("Karl Vogt married Otto Berger's daughter.", []),
        ("Karl Vogt was the son-in-law of Otto Berger.", []),
        ("Karl Vogt killed the son of Otto Berger.", []),
        ("Karl Vogt never married Anna Holm.", []),
    ],
)
def test_the_ties_that_a_sentence_states(write, text, expected):
    topic = topic_of(write, text)
    first = {person.id: person.name.split()[0] for person in topic.name_sets}
    assert sorted(f"{first[one]} {kind} {first[other]}" for one, kind, other, _ in topic.ties) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Otto Berger (1601–1665) was a Danish admiral who fought the Swedes.", "Danish admiral (1601–1665)"),
        ("In 1653 Otto Berger became Lord Protector of England for life.", "Lord Protector of England, 1653"),
        ("They asked Otto Berger, the Bishop of Ely, for help.", "Bishop of Ely"),
        ("It was built by the Dutch engineer Otto Berger.", "Dutch engineer"),
        ("Otto Berger was the son of Karl Vogt.", "son of Karl Vogt"),
        ("Otto Berger, leaving the King, met Karl Vogt in 1640.", "named with Karl Vogt, 1640"),
    ],
)
def test_a_description_is_in_the_words_of_the_text(write, text, expected):
    assert topic_of(write, text).name_sets[0].description == expected


def test_persons_are_tied_by_the_text_and_described_by_the_knowledge(write, store):
    notables.load_knowledge(write("name,types,description\nOtto Berger,human,Danish admiral\n", "k.csv"), graph=store)
    notables.load(write(text := "Karl Vogt was the son of Otto Berger."), graph=store)
    query = "MATCH (a:Person)-[t:TIED_TO]->(b:Person) RETURN a.name, t.kind, b.description, t.evidence"
    assert [list(row.values()) for row in notables.query(query, store)] == [
        ["Karl Vogt", "parent", "Danish admiral", text]
    ]
