import pytest

import notables


def topic_of(write, text):
    return next(notables.rank_sources(write(text), model="frequency")).topic


def ties_of(topic):
    first = {person.id: person.name.split()[0] for person in topic.name_sets}
    return sorted(f"{first[one]} {kind} {first[other]}" for one, kind, other, _ in topic.ties)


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
        ("Karl Vogt was the son of Otto Berger by Anna Holm.", ["Karl parent Anna", "Karl parent Otto"]),
        ("The brothers Karl Vogt and Otto Berger sailed.", ["Karl sibling Otto", "Otto sibling Karl"]),
        ("Karl Vogt (1580–1640) was a painter. He sailed. His father was Otto Berger.", ["Karl parent Otto"]),
        ("They chose Karl Vogt, the son of Otto Berger, and Peter Lind.", ["Karl parent Otto"]),
        ("Otto Berger married Anna Holm to Karl Vogt.", []),
        ("The king sent Peter Lind and his own son Karl Vogt.", []),
        ("Karl Vogt married Otto Berger's daughter.", []),
        ("Karl Vogt was the son-in-law of Otto Berger.", []),
        ("Karl Vogt killed the son of Otto Berger.", []),
        ("Karl Vogt never married Anna Holm.", []),
    ],
)
def test_the_ties_that_a_sentence_states(write, text, expected):
    assert ties_of(topic_of(write, text)) == expected


def test_a_child_has_one_father_and_the_better_attested_wins(write):
    text = "Karl Vogt was the son of Peter Lind. " + "Otto Berger's son Karl Vogt sailed. " * 2
    assert ties_of(topic_of(write, text)) == ["Karl parent Otto"]


def test_a_parent_is_born_before_the_child(write):
    text = "Karl Vogt (1580–1640) sailed. Otto Berger (1601–1665) stayed. Karl Vogt was the son of Otto Berger."
    assert ties_of(topic_of(write, text)) == []


def test_a_given_name_that_is_brought_in_is_not_tied_to_a_distant_namesake(write):
    between = "The fleet lay at anchor. " * 20
    text = f"Margaret Holm painted the harbour. {between} Otto Berger sent his daughter Margaret to school."
    assert ties_of(topic_of(write, text)) == []
    assert ties_of(topic_of(write, text.replace("Holm", "Berger"))) == ["Margaret parent Otto"]


def test_persons_are_tied_by_the_text_and_described_by_the_knowledge(write, store):
    notables.load_knowledge(write("name,types,description\nOtto Berger,human,Danish admiral\n", "k.csv"), graph=store)
    notables.load(write(text := "Karl Vogt was the son of Otto Berger."), graph=store)
    query = "MATCH (a:Person)-[t:TIED_TO]->(b:Person) RETURN a.name, t.kind, b.description, t.evidence"
    assert [list(row.values()) for row in notables.query(query, store)] == [
        ["Karl Vogt", "parent", "Danish admiral", text]
    ]
