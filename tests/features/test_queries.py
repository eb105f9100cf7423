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


def test_features_do_not_depend_on_other_articles(store, files, tmp_path):
    notables.load_knowledge(files[2:], graph=store, workers=1)
    alone = by_name(feature_table(files[0], graph=store, groups=GRAPH_GROUPS))
    notables.load([files[1]], graph=store, workers=1)
    assert by_name(feature_table(graph=store, topic="History of Norway", groups=GRAPH_GROUPS)) == alone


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
