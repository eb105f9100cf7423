import pytest
from support.corpus import EXAMPLES

from notables import InputError
from notables.ranking import feature_table, load_scores

ARTICLE = EXAMPLES / "articles/Norway.md"


def stored(store):
    return store.read("MATCH (p:NameSet) WHERE p.selected RETURN p.name AS name, p.score AS score ORDER BY p.rank")


@pytest.mark.parametrize("level", ["mention", "name", "set"])
def test_scores_of_any_level_rank_the_stored_people(store, tmp_path, level):
    rows = feature_table(ARTICLE, graph=store, groups=["spread"], level=level).rows
    given = {"Henrik Ibsen": "0,9", "Haakon VII": "0.7"}
    (tmp_path / "s.csv").write_text("ID;Score\n" + "".join(f"{row.id};{given.get(row.name, 0)}\n" for row in rows))
    load_scores(tmp_path / "s.csv", graph=store)
    assert stored(store) == [{"name": "Henrik Ibsen", "score": 0.9}, {"name": "Haakon VII", "score": 0.7}]


@pytest.mark.parametrize(
    ("lines", "problem"),
    [
        ("{id},0.5", "no score for Olaf Tryggvason"),
        ("{id},0.5\nother,0.5", ":3: the graph has no id 'other'"),
        ("{id},high", ":2: the score 'high' is not a number from 0 to 1"),
        ("{id},0.5\n{id},0.6", ":3: .* has another score on line 2"),
    ],
)
def test_bad_scores_change_nothing(store, tmp_path, lines, problem):
    rows = feature_table(ARTICLE, graph=store, groups=["spread"]).rows
    before = stored(store)
    (tmp_path / "s.csv").write_text("id,score\n" + lines.format(id=rows[0].id))
    with pytest.raises(InputError, match=problem):
        load_scores(tmp_path / "s.csv", graph=store)
    assert stored(store) == before
