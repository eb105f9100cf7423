"""From name sets to a ranking with reasons."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from notables import knowledge
from notables.features.groups import KNOWLEDGE_GROUPS, describe_topics
from notables.features.vectors import Vector, vectors
from notables.ranking.methods import RankerKind
from notables.ranking.ranker import Ranker, load_ranker
from notables.ranking.reasons import Involvements, read_involvements, reasons
from notables.records import Person, Ranking, Topic
from notables.store import Store


def score_topics(store: Store, topics: Sequence[Topic], model: str | Path | Ranker | None = None) -> list[Ranking]:
    """Rank the people of topics that are in the graph, with the shipped ranker, "frequency", or a user's model."""
    ranker = model if isinstance(model, Ranker) else load_ranker(model)
    recipe = ranker.recipe
    if ranker.method == RankerKind.BLEND and not knowledge.has_knowledge(store):
        ranker = replace(ranker, knowledge={})
        recipe = recipe._replace(groups=tuple(group for group in recipe.groups if group not in KNOWLEDGE_GROUPS))
    events = read_involvements(store, topics) if "events" in recipe.groups and topics else {}
    return [
        rank_topic(ranker, topic, vectors(topic, description, recipe.level, recipe.aggregate), events)
        for topic, description in zip(topics, describe_topics(store, topics, recipe), strict=True)
    ]


def rank_topic(ranker: Ranker, topic: Topic, found: Sequence[Vector], events: Involvements) -> Ranking:
    raw = ranker.raw_scores(topic, found)
    scores = ranker.calibrated(raw)
    values = {vector.person: vector.values for vector in found}
    why = reasons(topic, list(values.values()), np.argsort(-raw, kind="stable").tolist(), events)
    return ranking(topic, raw.tolist(), scores.tolist(), (scores >= ranker.threshold).tolist(), why)


def ranking(
    topic: Topic,
    order: Sequence[float],
    scores: Sequence[float],
    selected: Sequence[bool],
    why: Sequence[tuple[str, ...]],
) -> Ranking:
    """The topic's people by ``order``, highest first. Ties go to whoever is named first."""
    people = []
    for rank, person in enumerate(np.argsort(np.negative(order), kind="stable").tolist(), 1):
        name_set = topic.name_sets[person]
        people.append(
            Person(
                source=topic.articles[0].source,
                topic=topic.name,
                rank=rank,
                name=name_set.name,
                variants=tuple(dict.fromkeys((name_set.name, *name_set.variants))),
                mentions=len(name_set.mentions),
                score=round(scores[person], 6),
                selected=selected[person],
                entity=name_set.entity,
                reasons=why[person],
                id=name_set.id,
                person=name_set.person,
                description=name_set.description,
            )
        )
    return Ranking(topic, tuple(people))
