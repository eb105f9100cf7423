import notables
from notables.pipeline import events

CHAPTERS = {
    "one.md": "# Rise\n\nThe town slept. Henry Tudor won the Battle of Bosworth in 1485.",
    "two.md": "# Reign\n\nFew forgot the Battle of Bosworth. Henry Tudor grew old. He died on 21 April 1509.",
}


def test_events_are_written_with_their_sentences_and_people_and_erased(graph, tmp_path):
    for name, text in CHAPTERS.items():
        (tmp_path / name).write_text(text)
    with notables.open_store(graph, write=True) as store:
        [ranking] = notables.rank_sources([tmp_path / name for name in CHAPTERS], topic="Henry", graph=store)
        events.erase(store, ["Henry"])
        assert store.read("MATCH (e:Event) RETURN e.id") == []
        events.write(store, [ranking.topic])
        rows = store.read(
            "MATCH (:Topic)-[:HAS_EVENT]->(e:Event)-[t:TOLD_IN]->(s:Sentence), (e)-[:INVOLVES]->(p:NameSet)"
            " RETURN e.date AS date, e.title AS title, p.name AS who, s.text AS text, t.dated AS dated ORDER BY text"
        )
    assert [tuple(row.values()) for row in rows] == [
        ("1485", "Henry Tudor won the Battle of Bosworth", "Henry Tudor", "Few forgot the Battle of Bosworth.", False),
        (
            "1485",
            "Henry Tudor won the Battle of Bosworth",
            "Henry Tudor",
            "Henry Tudor won the Battle of Bosworth in 1485.",
            True,
        ),
    ]
