"""Name sets in the graph: writing them, reading them back, and erasing all that a topic derived."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from notables.people.company import companions
from notables.people.groups import Grouping
from notables.people.persons import Mark
from notables.pipeline import persons
from notables.pipeline.mentions import mention_id, mention_sentence
from notables.pipeline.rewriting import NAMES, PEOPLE, Rewrite
from notables.records import Choice, Mention, NameSet, Tie, Topic
from notables.store import Store, seek

_SETS = "(t:Topic {id: id})-[:HAS_SET]->"


class Derived(NamedTuple):
    """A topic with its name sets, and what the graph keeps beside them to say why.

    ``entity_rules`` has, by the id of each name set with an entity, the evidence for that entity, and ``marks``
    the corrections that bear on its Person.
    """

    topic: Topic
    grouping: Grouping
    entity_rules: dict[str, str]
    marks: dict[str, list[Mark]]


def write(rewrite: Rewrite, derived: Sequence[Derived]) -> None:
    """Store name sets whose names and mentions are in the graph, with their companions and ties."""
    for topic, (groups, kept), entity_rules, _ in derived:
        people = topic.name_sets
        rewrite.create(
            "NameSet",
            (
                {
                    "id": person.id,
                    "name": person.name,
                    "topic": topic.name,
                    "variants": list(person.variants),
                    "mentions": len(person.mentions),
                    "description": person.description,
                }
                for person in people
            ),
        )
        rewrite.link("Topic-HAS_SET-NameSet", ({"src": topic.id, "dst": person.id} for person in people))
        rewrite.link("Name-SAME_AS-Name", ({"src": e.name, "dst": e.other, "rule": str(e.rule)} for e in kept))
        rewrite.link(
            "Name-MEMBER_OF-NameSet", ({"src": n.id, "dst": group.id} for group in groups for n in group.names)
        )
        rewrite.link(
            "Mention-RESOLVES_TO-NameSet",
            (
                {
                    "src": mention_id(topic, mention),
                    "dst": person.id,
                    "rule": rule,
                    "confidence": sure,
                    "runner_up": other,
                }
                for person in people
                for mention, (rule, sure, other) in zip(person.mentions, person.choices, strict=True)
            ),
        )
        rewrite.link(
            "NameSet-REFERS_TO-Entity",
            ({"src": p.id, "dst": p.entity, "rule": entity_rules[p.id]} for p in people if p.entity),
        )
        rewrite.link(
            "NameSet-NAMED_WITH-NameSet",
            ({"src": one, "dst": other, "sentences": count} for (one, other), count in companions(topic).items()),
        )
        rewrite.link(
            "NameSet-TIED_TO-NameSet",
            (
                {"src": one, "dst": other, "kind": kind, "sentence": at, "evidence": topic.sentences[at].text}
                for one, kind, other, at in topic.ties
            ),
        )


def with_persons(topic: Topic, persons: Mapping[str, str]) -> Topic:
    """The topic with each name set's Person, given by the name set's id."""
    return replace(topic, name_sets=tuple(replace(s, person=persons[s.id]) for s in topic.name_sets))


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
        " OPTIONAL MATCH (p)-[:IS]->(h:Person) RETURN t.id AS topic, p.id AS id, p.name AS name,"
        " p.variants AS variants, p.description AS description, e.id AS entity, h.id AS person",
        ids,
    ):
        own = dict(sorted(choices[row["id"]].items()))
        sets[row["topic"]].append(
            NameSet(
                id=row["id"],
                name=row["name"],
                variants=tuple(row["variants"]),
                mentions=tuple(own),
                entity=row["entity"],
                choices=tuple(own.values()),
                description=row["description"] or "",
                person=row["person"] or "",
            )
        )
    ties = defaultdict(list)
    for row in seek(
        store,
        f"UNWIND $ids AS id MATCH {_SETS}(p:NameSet)-[r:TIED_TO]->(q:NameSet)"
        " RETURN t.id AS topic, p.id AS one, r.kind AS kind, q.id AS other, r.sentence AS sentence",
        ids,
    ):
        ties[row["topic"]].append(Tie(row["one"], row["kind"], row["other"], row["sentence"]))
    return [
        replace(t, name_sets=tuple(sorted(sets[t.id], key=lambda s: s.mentions[:1])), ties=tuple(sorted(ties[t.id])))
        for t in topics
    ]


def erase(store: Store, topics: Sequence[str]) -> None:
    """Delete all that was derived for these topics, and mend the Persons of the others."""
    if topics:
        before, rewrite = persons.read_stored(store, topics), Rewrite(store, topics)
        rewrite.flush(PEOPLE)
        rewrite.flush(NAMES)
        persons.update(store, before, [])
        rewrite.prune()
