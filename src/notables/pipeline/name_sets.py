"""Name sets in the graph: writing them, reading them back, and erasing all that a topic derived."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from notables.people.groups import Grouping
from notables.people.sets import CORRECTION
from notables.pipeline.mentions import mention_id, mention_sentence
from notables.records import Choice, Mention, NameSet, Topic
from notables.store import Store, reach, seek

_NAMES = "(:Topic {id: id})-[:HAS_NAME]->"
_SETS = "(t:Topic {id: id})-[:HAS_SET]->"
_ARTICLES = "(:Topic {id: id})<-[:COVERS]-"


class Loose(NamedTuple):
    """Shared nodes that may have lost their last edge."""

    forms: list[str]
    entities: list[str]


class Derived(NamedTuple):
    """A topic with its name sets, and what the graph keeps beside them to say why.

    ``entity_rules`` has, by the id of each name set with an entity, the evidence for that entity.
    """

    topic: Topic
    grouping: Grouping
    entity_rules: dict[str, str]


def write(store: Store, derived: Sequence[Derived]) -> None:
    """Store name sets whose names and mentions are in the graph."""
    sets = []
    edges: dict[str, list[dict[str, object]]] = defaultdict(list)
    for topic, (groups, kept), entity_rules in derived:
        edges["Name-SAME_AS-Name"] += [{"src": edge.name, "dst": edge.other, "rule": edge.rule} for edge in kept]
        edges["Name-MEMBER_OF-NameSet"] += [{"src": n.id, "dst": group.id} for group in groups for n in group.names]
        for person in topic.name_sets:
            sets.append(
                {
                    "id": person.id,
                    "name": person.name,
                    "topic": topic.name,
                    "variants": list(person.variants),
                    "mentions": len(person.mentions),
                }
            )
            edges["Topic-HAS_SET-NameSet"].append({"src": topic.id, "dst": person.id})
            edges["Mention-RESOLVES_TO-NameSet"] += [
                {"src": mention_id(topic, mention), "dst": person.id, **choice._asdict()}
                for mention, choice in zip(person.mentions, person.choices, strict=True)
            ]
            if person.entity:
                edges["NameSet-REFERS_TO-Entity"].append(
                    {"src": person.id, "dst": person.entity, "rule": entity_rules[person.id]}
                )
    store.create("NameSet", sets)
    store.merge(
        "Entity",
        [{"id": id} for id in {e["dst"] for e in edges["NameSet-REFERS_TO-Entity"] if e["rule"] == CORRECTION}],
    )
    for edge, rows in edges.items():
        store.link(edge, rows)


def read(store: Store, topics: Sequence[Topic]) -> list[Topic]:
    """The topics with their name sets, each with the mentions that resolve to it."""
    ids = [topic.id for topic in topics]
    choices: dict[str, dict[Mention, Choice]] = defaultdict(dict)
    for row in seek(
        store,
        f"UNWIND $ids AS id MATCH {_SETS}(p:NameSet)<-[r:RESOLVES_TO]-(m:Mention)"
        " RETURN p.id AS person, m.id AS mention, m.start AS start,"
        " m.stop AS stop, m.text AS text, m.title AS title, m.link AS link,"
        " r.rule AS rule, r.confidence AS confidence, r.runner_up AS runner_up",
        ids,
    ):
        sentence = mention_sentence(row["mention"])
        mention = Mention(sentence, row["start"], row["stop"], row["text"], row["title"], row["link"])
        confidence = 1.0 if row["confidence"] is None else row["confidence"]  # Graphs of format 1 have none.
        choices[row["person"]][mention] = Choice(row["rule"], confidence, row["runner_up"])
    sets = defaultdict(list)
    for row in seek(
        store,
        f"UNWIND $ids AS id MATCH {_SETS}(p:NameSet) OPTIONAL MATCH (p)-[:REFERS_TO]->(e:Entity)"
        " RETURN t.id AS topic, p.id AS person, p.name AS name, p.variants AS variants, e.id AS entity",
        ids,
    ):
        own = dict(sorted(choices[row["person"]].items()))
        sets[row["topic"]].append(
            NameSet(row["person"], row["name"], tuple(row["variants"]), tuple(own), row["entity"], tuple(own.values()))
        )
    return [replace(t, name_sets=tuple(sorted(sets[t.id], key=lambda s: s.mentions[:1]))) for t in topics]


def erase(store: Store, topics: Sequence[str]) -> Loose:
    """Delete all that was derived for these topics. `prune` the result once their new edges are in."""
    linking = reach(store, _ARTICLES + "(found:Article)-[:LINKS_TO]->(:Entity)", topics)
    names = reach(store, _NAMES + "(found:Name)", topics)
    sets = reach(store, _SETS + "(found:NameSet)", topics if names else [])
    loose = Loose(
        reach(store, "(:Name {id: id})-[:HAS_FORM]->(found:Form)", names),
        reach(store, "(:Article {id: id})-[:LINKS_TO]->(found:Entity)", linking)
        + reach(store, "(:NameSet {id: id})-[:REFERS_TO]->(found:Entity)", sets),
    )
    store.unlink("Article-LINKS_TO-Entity", [{"src": id} for id in linking])
    store.delete("Mention", reach(store, "(:Name {id: id})<-[:WRITTEN_AS]-(found:Mention)", names))
    store.delete("NameSet", sets)
    store.delete("Name", names)
    store.delete("Sought", topics)
    return loose


def prune(store: Store, loose: Loose) -> None:
    store.prune("Form", loose.forms)
    store.prune("Entity", set(loose.entities))
