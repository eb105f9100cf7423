"""Taking articles and topics out of the graph."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from notables.errors import InputError
from notables.files import Source
from notables.pipeline.name_sets import erase, prune
from notables.pipeline.topics import delete_articles
from notables.store import Store, mark_stale
from notables.text import title_key


def remove_articles(store: Store, names: Iterable[Source]) -> int:
    """Remove what each name stands for: a topic, or else the articles of that title, file or folder.

    If a name stands for nothing, nothing is removed. A topic that keeps some articles is left stale.
    """
    rows = store.read(
        "MATCH (a:Article)-[:COVERS]->(t:Topic) RETURN a.id AS id, a.title AS title, a.source AS source, t.id AS topic"
    )
    by_topic, by_title, by_place = defaultdict(set), defaultdict(set), defaultdict(set)
    for row in rows:
        by_topic[row["topic"]].add(row["id"])
        by_title[title_key(row["title"])].add(row["id"])
        for place in (Path(row["source"]), *Path(row["source"]).parents[:-1]):
            by_place[place.absolute()].add(row["id"])
    gone: set[str] = set()
    for name in map(str, names):
        if not (found := by_topic.get(name) or by_title.get(title_key(name)) or by_place.get(Path(name).absolute())):
            raise InputError(name, "no topic or article in the graph has this name or source")
        gone |= found
    touched = {topic: ids for topic, ids in by_topic.items() if ids & gone}
    emptied = [topic for topic, ids in touched.items() if ids <= gone]
    mark_stale(store, touched)
    loose = erase(store, list(touched))
    delete_articles(store, sorted(gone))
    prune(store, loose)
    store.delete("Timeline", emptied)
    store.delete("Topic", emptied)
    return len(gone)
