import pytest

import notables
from notables.dates.events import titles

CHAPTERS = {
    "one.md": "# Rise\n\nThe town slept. In 1485 King Henry VII won at the Battle of Bosworth.",
    "two.md": "# Reign\n\nFew forgot the Battle of Bosworth. King Henry VII grew old. He died on 21 April 1509.",
}
EVENTS = (
    "MATCH (:Topic)-[:HAS_EVENT]->(e:Event)-[t:TOLD_IN]->(s:Sentence)"
    " RETURN e.date AS date, e.title AS title, s.text AS text, t.dated AS dated ORDER BY date, text"
)


def test_events_are_stored_with_their_sentences_and_people(graph, tmp_path):
    title = "King Henry VII won at the Battle of Bosworth"
    for name, text in CHAPTERS.items():
        (tmp_path / name).write_text(text)
    with notables.open_store(graph, write=True) as store:
        timeline = notables.build_timeline([tmp_path / name for name in CHAPTERS], topic="Henry", graph=store)
        assert [tuple(row.values()) for row in store.read(EVENTS)] == [
            ("1485", title, "Few forgot the Battle of Bosworth.", False),
            ("1485", title, "In 1485 King Henry VII won at the Battle of Bosworth.", True),
            ("21 April 1509", "Henry VII died", "He died on 21 April 1509.", True),
        ]
        involved = store.read("MATCH (e:Event)-[:INVOLVES]->(p:NameSet) RETURN e.key AS key, p.name AS name")
        assert {"key": timeline.events[0].id, "name": "Henry VII"} in involved
        notables.remove("Henry", graph=store)
        assert store.read("MATCH (e:Event) RETURN e.id") == []


def test_workers_parse_ahead_and_the_titles_are_the_same(tmp_path, monkeypatch):
    def stored_titles(workers):
        titles._remembered.cache_clear()
        notables.load(sources, graph=(graph := tmp_path / f"graph-{workers}"), workers=workers)
        return list(notables.query("MATCH (e:Event) RETURN e.title AS title ORDER BY title", graph=graph))

    sources = tmp_path / "a.txt", tmp_path / "b.txt"
    sources[0].write_text("In 1840 Ida Brandt founded a school at Bergen.")
    sources[1].write_text("In 1870 Karl Vogt was crowned.")
    monkeypatch.setattr("notables.pages.batches.BATCH_CHARACTERS", 1)
    alone = stored_titles(1)
    monkeypatch.setattr(titles, "_wordings", lambda *_: pytest.fail("the writer parsed a clause"))
    assert stored_titles(2) == alone
    assert alone[1] == {"title": "Karl Vogt crowned"}
