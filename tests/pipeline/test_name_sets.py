"""From text to name sets, through the shipped finder and the merge queries."""

from pathlib import Path

import pytest
from support.articles import people

import notables
from notables.people.meant import who_is_meant
from notables.pipeline.derive import read_topics

FILLER = "The harvest was poor and the roads were bad. " * 9


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ida Brandt's fleet sank. Dr. Brandt wrote. Brandt died.", {"Ida Brandt": 3}),
        ("Jorg Moller ruled. Joerg Moeller wrote. Jörg Möller died.", {"Jörg Möller": 3}),
        ("King Olaf met Ada King and Tom King Jr.", {"Olaf": 1, "Ada King": 1, "Tom King Jr.": 1}),
        (
            "Louis XIV ruled in 1700. Louis died in 1715. Louis XV came. Louis the Pious prayed in 820. Louis fasted.",
            {"Louis XIV": 2, "Louis XV": 1, "Louis the Pious": 2},
        ),
        ("David William Cameron was born. David Cameron spoke. Cameron resigned.", {"David William Cameron": 3}),
        ("Mao Zedong spoke. Mao died. Park Chung-hee ruled. Park was shot.", {"Mao Zedong": 2, "Park Chung-hee": 2}),
        ("Charles the First ruled. Charles I was tried. Charles II fled.", {"Charles the First": 2, "Charles II": 1}),
        ("John Adams advised John Quincy Adams.", {"John Adams": 1, "John Quincy Adams": 1}),
        (
            f"John Adams won in 1796. {FILLER} John Quincy Adams died in 1848.",
            {"John Adams": 1, "John Quincy Adams": 1},
        ),
        ("Henry Tudor took the throne as Henry VII. Henry Tudor saved money.", {"Henry Tudor": 3}),
        ("King Alfonso III named Diego Peres as count.", {"Alfonso III": 1, "Diego Peres": 1}),
        (f"Peter the Great won in 1709. {FILLER} Peter I died in 1721.", {"Peter the Great": 2}),
        (f"Otto the Great died in 973. {FILLER} Otto IV died in 1218.", {"Otto the Great": 1, "Otto IV": 1}),
        (f"Henry V died in 1125. {FILLER} Henry the Proud died in 1139.", {"Henry V": 1, "Henry the Proud": 1}),
        (
            "Henry II of England landed. Henry II rested. Henry II of France jousted. Henry II died.",
            {"Henry II of England": 2, "Henry II of France": 2},
        ),
    ],
)
def test_who_is_one_person(write, text, expected):
    assert people(write(text)) == expected


def test_a_bare_name_long_before_its_namesake_is_someone_else(write):
    text = "In 1805 Emperor Napoleon won. In 1812 Napoleon invaded. In 1815 Napoleon abdicated. "
    assert people(write(f"{text}{FILLER}In 1854 Napoleon III declared war.")) == {"Napoleon": 3, "Napoleon III": 1}


def test_the_paper_gives_a_bare_name_to_the_commonest(write):
    story = write("Jomo Kenyatta ruled. Jomo Kenyatta died. Uhuru Kenyatta was elected. Kenyatta spoke.")
    assert people(story) == {"Jomo Kenyatta": 2, "Uhuru Kenyatta": 2}
    assert people(story, paper=True) == {"Jomo Kenyatta": 3, "Uhuru Kenyatta": 1}


def test_the_graph_says_why(write, store):
    notables.load(write("Ida Brandt sailed. Brandt died. Louis XIV ruled. Louis XV ruled. Louis died."), graph=store)
    merges = store.read("MATCH (a:Name)-[s:SAME_AS]->(b:Name) RETURN a.text AS a, b.text AS b, s.rule AS rule")
    assert merges == [{"a": "Brandt", "b": "Ida Brandt", "rule": "short-name"}]
    placed = store.read(
        "MATCH (m:Mention {text: 'Louis'})-[r:RESOLVES_TO]->(p:NameSet) RETURN p.name AS p, r.rule AS r"
    )
    assert placed == [{"p": "Louis XV", "r": "context"}]
    assert store.read("MATCH (n:Name {text: 'Louis'})-[:MEMBER_OF]->(p:NameSet) RETURN p.id AS id") == []


def test_links_part_namesakes_and_join_other_names(write, store):
    text = (
        "[[John Smith (explorer)|John Smith]] sailed. [[John Smith (politician)|John Smith]] was elected."
        " [[Ida Brandt]] wrote. [[Ida Brandt|Anna Holm]] died."
    )
    found = {(p.entity, p.variants) for p in notables.rank(write(text, "Story.wiki"), graph=store)}
    assert found == {
        ("John_Smith_(explorer)", ("John Smith",)),
        ("John_Smith_(politician)", ("John Smith",)),
        ("Ida_Brandt", ("Ida Brandt", "Anna Holm")),
    }


def test_a_link_marked_as_a_redirect_does_not_make_a_second_person(write):
    page = (
        '<html><body><div id="mw-content-text"><p><a href="/wiki/Arthur_H._Compton" class="mw-redirect">Arthur H.'
        ' Compton</a> was born. <a href="/wiki/Arthur_Compton">Arthur Compton</a> died.</p></div></body></html>'
    )
    assert [(p.entity, p.mentions) for p in notables.rank(write(page, "Story.html"))] == [("Arthur_Compton", 2)]


def test_knowledge_adds_aliases_and_keeps_known_namesakes_apart(write, store):
    table = write(
        "name,aliases,types\nKarol Brandt,Felix IX,human\nJohn Adams,,human\nJohn Quincy Adams,,human\n", "a.csv"
    )
    story = write("Karol Brandt wrote. Pope Felix IX died. John Adams ruled. John Quincy Adams ruled too.")
    assert people(story, graph=store) == {"Karol Brandt": 1, "Felix IX": 1, "John Adams": 2}
    notables.load_knowledge(table, graph=store)
    assert people(story, graph=store) == {"Karol Brandt": 2, "John Adams": 1, "John Quincy Adams": 1}


def test_a_table_of_only_names_and_aliases_joins_them(write, store):
    notables.load_knowledge(write("name,aliases\nKarol Brandt,Felix IX\n", "a.csv"), graph=store)
    assert people(write("Karol Brandt wrote. Pope Felix IX died."), graph=store) == {"Karol Brandt": 2}


def test_a_name_at_the_end_of_a_very_long_text(write):
    [ranking] = notables.rank_sources(write(f"{FILLER}\n\n" * 2750 + "At last Queen Ida Brandt died."))
    [mention] = ranking.topic.name_sets[0].mentions
    assert sum(len(sentence.text) + 1 for sentence in ranking.topic.sentences) > 1_100_000
    assert ranking.topic.sentences[mention.sentence].text[mention.start : mention.end] == "Ida Brandt"


def test_the_queries_propose_what_a_text_in_no_graph_gets(store):
    [ranking] = notables.rank_sources(Path(__file__).parents[2] / "examples/tudor-england.md", graph=store)
    topic = ranking.topic
    mentions = sorted(mention for person in topic.name_sets for mention in person.mentions)
    alone = who_is_meant(topic.sentences, mentions, title=topic.name)
    assert [(p.id, p.mentions) for p in alone] == [(p.id, p.mentions) for p in topic.name_sets]
    [stored] = read_topics(store, [topic.id])
    assert [person.choices for person in stored.name_sets] == [person.choices for person in topic.name_sets]


def test_two_known_people_are_not_joined_by_brackets(write, store):
    story = write("Ray met Dr. Kim Brandt (Tameka Holm) in 2012. Dr. Holm enjoyed the story.")
    notables.load_knowledge(write("name,types\nKim Brandt,human\nTameka Holm,human\n", "a.csv"), graph=store)
    assert {"Kim Brandt": 1, "Tameka Holm": 2}.items() <= people(story, graph=store).items()
