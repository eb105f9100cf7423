"""What a graph of format 1 needs to become one of today's format, whether in a folder, in Neo4j or in an export.

Labels, edges and properties that were only added need nothing here: they start empty.
"""

from collections import Counter, defaultdict
from itertools import combinations
from typing import TYPE_CHECKING, Any

import orjson

from notables.ids import short_hash
from notables.store.base import Store
from notables.store.lookups import seek
from notables.store.topics import mark_stale, topic_names

if TYPE_CHECKING:
    import pyarrow

LABELS_OF_FORMAT_1 = frozenset(
    ("Article", "Correction", "Entity", "Form", "Identifier", "Import", "Mention", "Name", "NameSet", "Section")
) | {"Sentence", "Sought", "Source", "Timeline", "Topic", "Type"}

RENAMED: dict[str, dict[str, str]] = {}
"""For a label or an edge's pattern, today's name of each property that format 1 called otherwise."""

_OWN_SCORE = "scored in "
_SETS = """MATCH (s:NameSet) OPTIONAL MATCH (s)-[:REFERS_TO]->(e:Entity)
RETURN s.id AS id, s.topic AS topic, s.name AS name, s.variants AS variants, s.mentions AS mentions,
       s.score AS score, s.selected AS selected, s.reasons AS reasons, e.id AS entity"""
_SETS_OF_SENTENCES = """UNWIND $ids AS id
MATCH (:Topic {id: id})-[:HAS_SET]->(p:NameSet)<-[:RESOLVES_TO]-(:Mention)<-[:HAS_MENTION]-(s:Sentence)
RETURN s.id AS sentence, p.topic AS topic, collect(DISTINCT p.id) AS sets"""
_WRITTEN = """UNWIND $ids AS id MATCH (p:NameSet {id: id})<-[:RESOLVES_TO]-(m:Mention)
RETURN DISTINCT p.id AS id, m.text AS text"""
_TOPICS_AT_ONCE = 200


def with_new_names(table: str, batch: "pyarrow.Table") -> "pyarrow.Table":
    """Rows of format 1, with their columns as they are called today."""
    return batch.rename_columns([RENAMED.get(table, {}).get(name, name) for name in batch.column_names])


def upgrade(store: Store) -> None:
    """Finish a graph that holds all its nodes and edges of format 1. A further step goes here.

    Each step must be safe to repeat, since an upgrade that is cut off starts again. The graph must answer readers at
    once; the next command that writes derives every topic again, and so replaces these first Persons by better ones.
    """
    topics = topic_names(store)
    mark_stale(store, topics)
    sets = sorted(store.read(_SETS), key=lambda row: (-(row["mentions"] or 0), row["id"]))
    person_of = _add_persons(store, sets)
    for start in range(0, len(topics), _TOPICS_AT_ONCE):
        _add_company(store, topics[start : start + _TOPICS_AT_ONCE], person_of)
    _keep_own_scores(store, sets)


def _add_persons(store: Store, sets: list[dict[str, Any]]) -> dict[str, str]:
    """One for each entity, and one for each name set that has none. Gives the Person of each name set."""
    members = defaultdict(list)
    for row in sets:
        id = short_hash("person", row["entity"]) if row["entity"] else short_hash("person of", row["id"])
        members[id].append(row)
    persons = [
        {
            "id": id,
            "name": own[0]["name"],
            "description": "",
            "mentions": sum(row["mentions"] or 0 for row in own),
            "topics": len({row["topic"] for row in own}),
        }
        for id, own in members.items()
    ]
    joined = [
        {"src": row["id"], "dst": id, "rule": "entity" if row["entity"] else "first"}
        for id, own in members.items()
        for row in own
    ]
    known = [{"src": id, "dst": own[0]["entity"]} for id, own in members.items() if own[0]["entity"]]
    store.delete("Person", [row["id"] for row in store.read("MATCH (p:Person) RETURN p.id AS id")])
    store.create("Person", persons)
    store.link("NameSet-IS-Person", joined)
    store.link("Person-REFERS_TO-Entity", known)
    return {edge["src"]: edge["dst"] for edge in joined}


def _add_company(store: Store, topics: list[str], person_of: dict[str, str]) -> None:
    """Join the name sets, and the Persons, that share sentences."""
    sets: Counter[tuple[str, str]] = Counter()
    persons: Counter[tuple[str, str, str]] = Counter()
    for row in seek(store, _SETS_OF_SENTENCES, topics):
        sets.update(combinations(sorted(row["sets"]), 2))
        named = sorted({person_of[id] for id in row["sets"]})
        persons.update((*pair, row["topic"]) for pair in combinations(named, 2))
    store.unlink("NameSet-NAMED_WITH-NameSet", [{"src": src} for src, _ in sets])
    store.link("NameSet-NAMED_WITH-NameSet", [{"src": a, "dst": b, "sentences": n} for (a, b), n in sets.items()])
    store.link(
        "Person-NAMED_WITH-Person",
        [{"src": a, "dst": b, "topic": topic, "sentences": n} for (a, b, topic), n in persons.items()],
    )


def _keep_own_scores(store: Store, sets: list[dict[str, Any]]) -> None:
    """Format 1 had a user's own scores only on the name sets, where the next derivation would overwrite them."""
    scored = [row for row in sets if row["reasons"] and row["reasons"][0].startswith(_OWN_SCORE)]
    written = {(row["id"], row["text"]) for row in seek(store, _WRITTEN, [row["id"] for row in scored])}
    scores = defaultdict(list)
    for row in scored:
        # A score finds its person by the first variant. Format 1 put a corrected name there, which the text may lack.
        variants = [name for name in row["variants"] if (row["id"], name) in written] or row["variants"]
        kept = {"id": row["id"], "variants": variants, "score": row["score"], "selected": row["selected"]}
        scores[row["topic"], row["reasons"][0].removeprefix(_OWN_SCORE)].append(kept)
    for (topic, file), rows in scores.items():
        ranker = {"name": file, "kind": "scores", "content": orjson.dumps(rows).decode()}
        id = short_hash(list(ranker.values()))
        store.merge("Ranker", [{"id": id, **ranker}])
        store.unlink("Topic-RANKED_BY-Ranker", [{"src": topic}])
        store.link("Topic-RANKED_BY-Ranker", [{"src": topic, "dst": id}])
