"""From name sets to a ranking with reasons."""

from collections.abc import Sequence
from pathlib import Path

from notables.errors import ModelError
from notables.records import Person, Ranking, Topic
from notables.store.base import Store

THRESHOLD = 0.1


def score_topics(store: Store, topics: Sequence[Topic], model: str | Path | None = None) -> list[Ranking]:
    """Rank the people of topics that are in the graph. Ties go to whoever is named first."""
    if model not in (None, "frequency"):
        raise ModelError(f"{model}: no such model")
    return [_by_frequency(topic) for topic in topics]


def _by_frequency(topic: Topic) -> Ranking:
    ordered = sorted(topic.name_sets, key=lambda name_set: -len(name_set.mentions))
    people = []
    for rank, name_set in enumerate(ordered, 1):
        count = len(name_set.mentions)
        score = count / len(ordered[0].mentions)
        people.append(
            Person(
                source=topic.articles[0].source,
                topic=topic.name,
                rank=rank,
                name=name_set.name,
                variants=name_set.variants,
                mentions=count,
                score=score,
                selected=score >= THRESHOLD,
                entity=name_set.entity,
                reasons=("named once" if count == 1 else f"named {count} times",),
                id=name_set.id,
            )
        )
    return Ranking(topic, tuple(people))
