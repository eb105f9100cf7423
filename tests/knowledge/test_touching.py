"""A load derives again the topics that it can change, and no others."""

import pytest
from support.graphs import contents
from support.knowledge import extracted, saved

import notables
from notables import open_store
from notables.knowledge import Entity, Fact, Records, Says
from notables.ranking.run import refresh
from notables.store import mark_stale

ARTICLES = {
    "Mark.txt": "Admiral Ida Brandt sailed in 1900. Brandt said that Jörg Möller was her son. They saw Nordhav.",
    "Lind.wiki": "Queen [[Red Oda|Oda]] ruled in 930. Bishop Tom King crowned her.",
}
KNOWN = [Entity("Ida_Brandt", "Ida Brandt", types=("human", "admiral")), Entity("Bruno", "Bruno", types=("human",))]


@pytest.mark.parametrize(
    ("records", "topics"),
    [
        (KNOWN, 0),
        ([Entity("Eva_Holm", "Eva Holm", types=("human",))], 0),
        ([Fact("Ida_Brandt", Says.SITELINKS, number=90)], 1),
        ([Entity("Joerg_Moeller", "Joerg Moeller", types=("human",))], 1),
        ([Entity("Nordhav", "Nordhav", types=("human",))], 1),
        ([Fact("Red_Oda", Says.REDIRECT, "Oda_of_Mark")], 1),
        ([Fact("Bruno", Says.ALIAS, "Tom King"), Fact("Ida_Brandt", Says.SAME, "Q7")], 2),
        (extracted(Fleet="It was led by [Ida Brandt|an admiral]."), 1),
    ],
)
def test_only_the_topics_that_a_load_can_change_are_derived_again(tmp_path, records, topics):
    source = saved(tmp_path, "pages.txt", records) if isinstance(records, str) else Records("people", records)
    with open_store(None) as store:
        notables.load([saved(tmp_path, *article) for article in ARTICLES.items()], graph=store)
        assert notables.load_knowledge(Records("people", KNOWN), graph=store).counts["topics derived again"] == 2
        assert notables.load_knowledge(source, graph=store).counts["topics derived again"] == topics
        left = contents(store)
        mark_stale(store, ["Mark", "Lind"])
        refresh(store)
        assert contents(store) == left
