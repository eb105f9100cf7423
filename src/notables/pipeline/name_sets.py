"""Name sets in the graph: writing them, reading them back, and erasing all that a topic derived."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from notables.ids import short_hash
from notables.people.sets import CORRECTION, LINK, Grouping, linked_entity, name_to_show
from notables.pipeline.mentions import Found, mention_id, mention_sentence
from notables.records import Mention, NameSet, Topic
from notables.store import Store, reach, seek

_NAMES = "(:Topic {id: id})-[:HAS_NAME]->"
_SETS = "(t:Topic {id: id})-[:HAS_SET]->"
_ARTICLES = "(:Topic {id: id})<-[:COVERS]-"


class Loose(NamedTuple):
    """Shared nodes that may have lost their last edge."""

    forms: list[str]
    entities: list[str]


def write(store: Store, found: Sequence[Found], groupings: Sequence[Grouping]) -> None:
    sets = []
    edges: dict[str, list[dict[str, str]]] = defaultdict(list)
    for (_, topic, _, corrected), (groups, kept) in zip(found, groupings, strict=True):
        edges["Name-SAME_AS-Name"] += [{"src": edge.name, "dst": edge.other, "rule": edge.rule} for edge in kept]
        for group in groups:
            id = short_hash("set", min(name.id for name in group.names))
            shown = corrected.shown(group.names) or name_to_show(group)
            counts = Counter(mention.name for mention in sorted(group.mentions))
            variants = list(dict.fromkeys([shown, *(text for text, _ in counts.most_common())]))
            sets.append(
                {"id": id, "name": shown, "topic": topic.name, "variants": variants, "mentions": counts.total()}
            )
            edges["Topic-HAS_SET-NameSet"].append({"src": topic.id, "dst": id})
            edges["Name-MEMBER_OF-NameSet"] += [{"src": name.id, "dst": id} for name in group.names]
            edges["Mention-RESOLVES_TO-NameSet"] += [
                {"src": mention_id(topic, mention), "dst": id, "rule": rule} for mention, rule in group.mentions.items()
            ]
            given = corrected.entity(group.names)
            if entity := given or linked_entity(group):
                edges["NameSet-REFERS_TO-Entity"].append(
                    {"src": id, "dst": entity, "rule": CORRECTION if given else LINK}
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
    mentions = defaultdict(list)
    for row in seek(
        store,
        f"UNWIND $ids AS id MATCH {_SETS}(p:NameSet)<-[:RESOLVES_TO]-(m:Mention)"
        " RETURN p.id AS person, m.id AS mention, m.start AS start,"
        " m.stop AS stop, m.text AS text, m.title AS title, m.link AS link",
        ids,
    ):
        sentence = mention_sentence(row["mention"])
        mentions[row["person"]].append(
            Mention(sentence, row["start"], row["stop"], row["text"], row["title"], row["link"])
        )
    sets = defaultdict(list)
    for row in seek(
        store,
        f"UNWIND $ids AS id MATCH {_SETS}(p:NameSet) OPTIONAL MATCH (p)-[:REFERS_TO]->(e:Entity)"
        " RETURN t.id AS topic, p.id AS person, p.name AS name, p.variants AS variants, e.id AS entity",
        ids,
    ):
        own = tuple(sorted(mentions[row["person"]]))
        sets[row["topic"]].append(NameSet(row["person"], row["name"], tuple(row["variants"]), own, row["entity"]))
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
