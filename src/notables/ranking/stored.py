"""The ranking of a topic that a graph already holds."""

from difflib import get_close_matches

from notables.errors import NotablesError
from notables.pipeline.derive import read_topics
from notables.records import Person, Ranking
from notables.store import Store, topic_names


def read_ranking(store: Store, topic: str | None = None) -> Ranking:
    """A stored topic with its people as they were last ranked. Without a name, it is the graph's only topic.

    Raises `NotablesError` if the graph has no such topic, or if its loading was cut off.
    """
    name = stored_topic_name(store, topic)
    rows = store.read(
        "MATCH (t:Topic {id: $id})-[:HAS_SET]->(p:NameSet)"
        " RETURN p.id AS id, p.rank AS rank, p.score AS score, p.selected AS selected, p.reasons AS reasons",
        id=name,
    )
    found = read_topics(store, [name])
    if not found or any(row["rank"] is None for row in rows):
        raise NotablesError(f"the topic {name!r} was not loaded to the end; load it again")
    sets = {name_set.id: name_set for name_set in found[0].name_sets}
    people = (
        Person(
            source=found[0].articles[0].source,
            topic=name,
            rank=row["rank"],
            name=(own := sets[row["id"]]).name,
            variants=own.variants,
            mentions=len(own.mentions),
            score=row["score"],
            selected=row["selected"],
            entity=own.entity,
            reasons=tuple(row["reasons"] or ()),
            id=own.id,
            person=own.person,
            description=own.description,
        )
        for row in sorted(rows, key=lambda row: row["rank"])
    )
    return Ranking(found[0], tuple(people))


def stored_topic_name(store: Store, topic: str | None) -> str:
    """The graph's own name for a topic that a user typed, or for its only topic."""
    names = topic_names(store)
    if topic in names or (not topic and len(names) == 1):
        return topic or names[0]
    if not topic:
        some = f", such as {names[0]!r}; choose one with --topic" if names else ""
        raise NotablesError(f"the graph has {len(names)} topics{some}")
    near = "".join(f"; did you mean {name!r}?" for name in get_close_matches(topic, names, 1, 0.5))
    raise NotablesError(f"the graph has no topic {topic!r}{near}")
