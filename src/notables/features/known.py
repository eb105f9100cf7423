"""What the knowledge's short description says of a person, and whether that belongs to the topic.

A history of Chile names Napoleon and O'Higgins, and its timeline keeps the one who is described as Chilean.
"""

import re
from collections.abc import Sequence

from notables.features.concept import adjective
from notables.features.values import Described, Values
from notables.records import Topic
from notables.store import Store

_DESCRIPTIONS = """MATCH (t:Topic) WHERE t.id IN $topics
MATCH (t)-[:HAS_SET]->(p:NameSet)-[:REFERS_TO]->(e:Entity)
RETURN p.id AS id, coalesce(e.description, '') AS description, coalesce(e.sitelinks, 0) AS sitelinks"""
_WORD = re.compile(r"[a-z]{3,}")
_LONGEST = 300
"""Characters of a description that count. Some sources give a whole paragraph."""


def describe(store: Store, topics: Sequence[Topic]) -> list[Described]:
    """The features of each topic. People without an entity have none."""
    known = {row["id"]: row for row in store.read(_DESCRIPTIONS, topics=[topic.id for topic in topics])}

    def of_topic(topic: Topic) -> Described:
        if not any(person.id in known for person in topic.name_sets):
            return Described()
        words = "|".join(map(re.escape, filter(None, (topic.concept, adjective(topic)))))
        own = re.compile(rf"(?<!\w)(?:{words})(?!\w)", re.IGNORECASE)
        rows = (known.get(person.id) for person in topic.name_sets)
        return Described([_values(row["description"][:_LONGEST], row["sitelinks"], own) if row else {} for row in rows])

    return list(map(of_topic, topics))


def _values(description: str, sitelinks: int, own: re.Pattern[str]) -> Values:
    of_topic = bool(own.search(description))
    words: Values = {f"word={word}": 1 for word in _WORD.findall(description.lower())}
    return {"of_topic": of_topic, "fame_elsewhere": 0 if of_topic else sitelinks, **words}
