import pytest
from support.articles import people, stored_people
from support.cluster import dask_cluster
from support.graphs import contents

import notables
from notables.pipeline import read_topics
from notables.pipeline.topics import concept
from notables.store import mark_stale

FLEET = "[[Ida Brandt]] built a fleet at [[Kiel]]. Brandt sailed in 1630. King Olaf II met her."
COURT = "Queen Anna Holm held court. Holm wrote to [[Ida Brandt]]."


def graph_of(*steps):
    with notables.open_store(None, write=True) as store:
        for step in steps:
            notables.load(step, graph=store)
        return contents(store)


def test_both_engines_hold_what_a_throwaway_graph_holds(write, store):
    sources = [write(FLEET, "Fleet.wiki"), write(COURT, "Court.wiki")]
    notables.load(sources, graph=store)
    assert stored_people(store) == {
        ("Fleet", "Ida Brandt", 2),
        ("Fleet", "Olaf II", 1),
        ("Court", "Anna Holm", 2),
        ("Court", "Ida Brandt", 1),
    }
    assert contents(store) == graph_of(sources)


def test_loading_again_and_in_another_order_changes_nothing(write, store):
    fleet, court = write(FLEET, "Fleet.wiki"), write(COURT, "Court.wiki")
    for source in (court, fleet, court, [fleet, fleet]):
        notables.load(source, graph=store)
    assert contents(store) == graph_of([fleet, court])


def test_an_edited_article_leaves_nothing_of_its_old_self(write, store):
    notables.load(write(FLEET, "Fleet.wiki"), graph=store)
    edited = write(COURT, "Fleet.wiki")
    notables.load(edited, graph=store)
    assert contents(store) == graph_of(edited)


def test_a_moved_article_replaces_itself_but_a_stranger_of_its_title_does_not(write, store):
    notables.load(write(FLEET, "a/Notes.wiki"), graph=store)
    notables.load(write(FLEET + " Brandt died.", "b/Notes.wiki"), graph=store)
    stranger = write("Queen Anna Holm held court.", "c/Notes.wiki")
    notables.load([stranger, stranger], graph=store)
    expected = {("Notes", "Ida Brandt", 3), ("Notes", "Olaf II", 1), (f"Notes ({stranger})", "Anna Holm", 1)}
    assert stored_people(store) == expected


def test_files_of_one_title_are_each_ranked(write):
    sources = [write(FLEET, "a/Notes.wiki"), write(COURT, "b/Notes.wiki")]
    assert [p.source for p in notables.rank(sources)] == [str(sources[0])] * 2 + [str(sources[1])] * 2


def test_removing_leaves_the_graph_as_if_never_loaded(write, store):
    fleet, court = write(FLEET, "Fleet.wiki"), write(COURT, "Court.wiki")
    notables.load([fleet, court], graph=store)
    with pytest.raises(notables.InputError, match="Nowhere"):
        notables.remove(["Court", "Nowhere"], graph=store)
    assert notables.remove(fleet, graph=store) == 1
    assert contents(store) == graph_of(court)
    notables.remove("court", graph=store)
    assert contents(store) == graph_of()


def test_chapters_are_one_work_however_they_arrive(write, store):
    first, second = write("Queen Ida Brandt built a fleet.", "2.txt"), write("Dr. Brandt died.", "10.txt")
    assert people([first, second], topic="Book") == {"Ida Brandt": 2}
    notables.load(second, topic="Book", graph=store)
    notables.load(first, topic="Book", graph=store)
    [topic] = read_topics(store, ["Book"])
    assert [article.title for article in topic.articles] == ["2", "10"]
    assert topic == next(notables.rank_sources([first, second], topic="Book")).topic
    notables.remove(first, graph=store)
    assert stored_people(store) == {("Book", "Brandt", 1)}


def test_knowledge_gives_the_same_graph_before_and_after_the_articles(write, store):
    table = write("id,name,aliases,types\nIda_Brandt,Ida Brandt,Anna Holm,human\n", "people.csv")
    court = write(COURT, "Court.wiki")
    notables.load(court, graph=store)
    notables.load_knowledge(table, graph=store)
    assert stored_people(store) == {("Court", "Anna Holm", 3)}
    with notables.open_store(None, write=True) as other:
        notables.load_knowledge(table, graph=other)
        notables.load(court, graph=other)
        assert contents(other) == contents(store)


def test_the_next_writer_finishes_stale_topics(write, store):
    fleet, court = write(FLEET, "Fleet.wiki"), write(COURT, "Court.wiki")
    notables.load(fleet, graph=store)
    mark_stale(store, ["Fleet", "Cut off before its text"])
    notables.load(court, graph=store)
    assert contents(store) == graph_of([fleet, court])


def test_workers_give_what_one_process_gives(write, monkeypatch):
    monkeypatch.setattr("notables.pages.batches.BATCH_CHARACTERS", 1)
    sources = [write(text, f"{number}.wiki") for number, text in enumerate([FLEET, COURT, FLEET + COURT])]
    assert notables.rank(sources, workers=2) == notables.rank(sources, workers=1) != []


@pytest.mark.parametrize(
    ("name", "about"),
    [
        ("History of Georgia (country)", "Georgia"),
        ("A Short History of the Philippines", "Philippines"),
        ("Oda", "Oda"),
    ],
)
def test_the_concept_of_a_topic(name, about):
    assert concept(name) == about


def test_a_cluster_loads_the_graph_that_one_process_does(tmp_path, monkeypatch):
    monkeypatch.setattr("notables.pages.batches.BATCH_CHARACTERS", 1)
    sources = [tmp_path / f"{name}.txt" for name in ("Ida Brandt", "Tom King", "Eva Lind")]
    for source in sources:
        source.write_text(f"Admiral {source.stem} sailed in 1900. {source.stem} said that the war was over.")
    with dask_cluster(tmp_path) as (address, _):
        assert notables.load(sources, graph=tmp_path / "cluster", scheduler=address) == 3
    notables.load(sources, graph=tmp_path / "alone", workers=1)
    assert contents(tmp_path / "cluster") == contents(tmp_path / "alone")
