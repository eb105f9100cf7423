import pytest
from support.corpus import EXAMPLES, MANIFEST

import notables
from notables import InputError
from notables.ranking import build_corpus, feature_table

GRAPH_GROUPS = ["semantic", "types", "knowledge"]
ARTICLE = """<doc id="1" title="History of Norway">
History of Norway

King <a href="Haakon VII">Haakon VII</a> came to Norway in 1905. The writer Henrik Ibsen died in 1906.
Ibsen had a son. President Ida Brandt wrote to King Haakon VII.
</doc>
"""
BACKGROUND = """<doc id="2" title="Haakon VII">
Haakon VII

Haakon VII (3 August 1872 – 21 September 1957) was King of Norway.
Norway at war.
He left for London, and he read <a href="Henrik Ibsen">Henrik Ibsen</a> there.
</doc>
"""
PEOPLE = "id,name,types,sitelinks\nHaakon_VII,Haakon VII,human|king,60\nHenrik_Ibsen,Henrik Ibsen,human|writer,90\n"
TYPES = """@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix y: <http://yago-knowledge.org/resource/> .
y:Haakon_VII a y:wikicat_Norwegian_monarchs .
y:wikicat_Norwegian_monarchs rdfs:subClassOf y:wordnet_sovereign_110628644 .
y:wordnet_sovereign_110628644 rdfs:subClassOf y:wordnet_ruler_110541229 .
"""


def by_name(table):
    rows = zip(table.rows, table.matrix.toarray(), strict=True)
    return {
        row.name: {column: cell for column, cell in zip(table.columns, cells, strict=True) if cell}
        for row, cells in rows
    }


@pytest.fixture
def files(tmp_path):
    texts = {"article.txt": ARTICLE, "pages.txt": BACKGROUND, "people.csv": PEOPLE, "types.ttl": TYPES}
    for name, text in texts.items():
        (tmp_path / name).write_text(text, "utf-8")
    return [tmp_path / name for name in texts]


def test_table_3_types_and_fame(store, files):
    notables.load_knowledge(files[1:], graph=store, workers=1)
    people = by_name(feature_table(files[0], graph=store, groups=GRAPH_GROUPS))
    haakon, ibsen = people["Haakon VII"], people["Henrik Ibsen"]
    assert {name: value for name, value in haakon.items() if not name.startswith("types.")} == {
        "semantic.concept_in_sentence": 0.5,
        "semantic.concept_in_article": 1,
        "semantic.linked": 0.5,
        "semantic.has_own_article": 1,
        "semantic.concept_in_own_sentence": 1,
        "semantic.own_sentences_with_concept": 1,
        "semantic.concept_in_own_heading": 1,
        "knowledge.sitelinks": 60,
    }
    assert {"types.called=king", "types.called=sovereign", "types.called=ruler"} <= haakon.keys()
    assert not any("monarchs" in name for name in haakon)
    wanted = "semantic.inferred_entity", "knowledge.linking_pages", "knowledge.inlinks", "types.called=writer"
    assert [ibsen[name] for name in wanted] == [1, 1, 1, 1]
    assert people["Ida Brandt"] == {"semantic.no_entity": 1}


def test_the_concept_is_found_as_whole_words(store, tmp_path):
    (tmp_path / "a.md").write_text(
        "# History of Oman\n\nThe Ottoman admiral Piri Reis took Muscat in 1552. Ahmad bin Said united Oman in 1749."
    )
    people = by_name(feature_table(tmp_path / "a.md", graph=store, groups=["semantic"]))
    for column in "semantic.concept_in_sentence", "semantic.concept_in_article":
        assert [name for name, values in people.items() if column in values] == ["Ahmad bin Said"]


def test_company_ties_and_events(store, tmp_path):
    (tmp_path / "a.txt").write_text(
        "King Olaf Brandt married Oda Lind. Olaf Brandt defeated General Tom Berg at the Battle of Varn on 4 May 1530. "
        "Olaf Brandt died in 1550. Dr. Ada Holm wrote a book."
    )
    people = by_name(feature_table(tmp_path / "a.txt", graph=store, groups=["company", "ties", "events"]))
    assert people["Oda Lind"] == {
        "company.companions": 1,
        "company.companions_per_mention": 1,
        "company.mentions_of_top_companion": 3,
        "company.centrality": 1.5,
        "ties.married": 1,
        "ties.lesser_relative": 1,
    }
    wanted = "company.centrality", "company.lesser_companions", "events.events", "events.named_events"
    assert [people["Olaf Brandt"][name] for name in wanted] == [2, 2, 2, 1]
    assert people["Ada Holm"] == {}


def test_a_description_that_names_the_topic(store, files):
    files[2].write_text(
        "id,name,types,sitelinks,description\nHaakon_VII,Haakon VII,human,60,King of Norway\n"
        "Henrik_Ibsen,Henrik Ibsen,human,90,Playwright\n"
    )
    notables.load_knowledge(files[2], graph=store, workers=1)
    assert by_name(feature_table(files[0], graph=store, groups=["known"])) == {
        "Haakon VII": {"known.of_topic": 1, "known.word=king": 1, "known.word=norway": 1},
        "Henrik Ibsen": {"known.fame_elsewhere": 90, "known.word=playwright": 1},
        "Ida Brandt": {},
    }


def test_features_do_not_depend_on_other_articles(store, files, tmp_path):
    notables.load_knowledge(files[2:], graph=store, workers=1)
    groups = [*GRAPH_GROUPS, "known", "company", "ties", "events"]
    alone = by_name(feature_table(files[0], graph=store, groups=groups))
    notables.load([files[1]], graph=store, workers=1)
    assert by_name(feature_table(graph=store, topic="History of Norway", groups=groups)) == alone


def test_features_are_the_same_with_and_without_the_timeline(store):
    before = feature_table(EXAMPLES / "articles/Norway.md", graph=store, topic="Norway", level="mention")
    build_corpus(MANIFEST, graph=store)
    after = feature_table(graph=store, topic="Norway", level="mention")
    assert {row.label for row in before.rows} == {None}
    assert {row.label for row in after.rows} == {True, False}
    assert [row[:-1] for row in before.rows] == [row[:-1] for row in after.rows]
    assert before.columns == after.columns
    assert (before.matrix != after.matrix).nnz == 0


def test_a_users_query_is_a_feature(store):
    table = feature_table(EXAMPLES / "articles/Norway.md", graph=store, groups=["spread"], queries=EXAMPLES / "queries")
    crowned = {name for name, values in by_name(table).items() if "custom.crown_sentences" in values}
    assert crowned == {"Christian Michelsen", "Haakon VII"}


@pytest.mark.parametrize(
    ("query", "problem"),
    [
        ("MATCH (p:NameSet) RETURN p.id AS who, 1 AS x", "column called name_set or mention"),
        ("MATCH (p:NameSet) RETURN p.id AS name_set, p AS x", "must hold numbers"),
        ("MATCH (p:NameSet)-[l:LABELLED_BY]->() RETURN p.id AS name_set, l.listed AS x", "must not read timelines"),
        ("MATCH (p:NameSet RETURN", ""),
        ("MATCH (p:NameSet) SET p.name = 'x' RETURN p.id AS name_set, 1 AS x", "can only read"),
    ],
)
def test_a_bad_query_is_refused_by_name(graph, files, tmp_path, query, problem):
    (tmp_path / "mine.cypher").write_text(query)
    notables.load([files[0]], graph=graph)
    with pytest.raises(InputError, match=rf"mine\.cypher: .*{problem}"):
        feature_table(graph=graph, groups=["spread"], queries=tmp_path)
    assert "Haakon VII" in by_name(feature_table(graph=graph, groups=["spread"]))
