"""The ranker, or the user's own scores, that a stored topic was given, and keeps whenever it is derived again."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import orjson

from notables.ids import short_hash
from notables.learn.model_files import model_json
from notables.ranking.methods import RankerKind
from notables.ranking.ranker import SHIPPED_NAME, Ranker, load_ranker
from notables.ranking.scoring import ranking, score_topics
from notables.records import NameSet, Ranking, Topic
from notables.store import Store, seek

_EDGE = "Topic-RANKED_BY-Ranker"


class GivenKind(StrEnum):
    MODEL = "model"
    SCORES = "scores"
    FREQUENCY = "frequency"


class Given(NamedTuple):
    """A `Ranker` node. The graph holds the content, so the file may go."""

    name: str
    kind: str
    content: str = ""

    @classmethod
    def model(cls, model: str | Path) -> "Given | None":
        """None for the shipped ranker. Raises `ModelError` for what is no ranker."""
        load_ranker(model)
        if model == SHIPPED_NAME:
            return None
        if model == RankerKind.FREQUENCY:
            return cls(str(model), GivenKind.FREQUENCY)
        return cls(Path(model).name, GivenKind.MODEL, model_json(model).decode())

    @classmethod
    def scores(cls, name: str, people: Iterable[NameSet], scores: Iterable[float], threshold: float) -> "Given":
        """Each score is kept with the person's names, by which it finds them again after a correction or an edit."""
        rows = [
            {"id": person.id, "variants": person.variants, "score": score, "selected": score >= threshold}
            for person, score in zip(people, scores, strict=True)
        ]
        return cls(name, GivenKind.SCORES, orjson.dumps(rows).decode())


def give(store: Store, topics: Sequence[str], given: Given | None) -> None:
    """From now on these topics are scored by ``given``, or for None by the shipped ranker."""
    old = _ranker_ids(store, topics)
    store.unlink(_EDGE, [{"src": topic} for topic in old])
    if given and topics:
        id = short_hash(given)
        store.merge("Ranker", [{"id": id, "name": given.name, "kind": str(given.kind), "content": given.content}])
        store.link(_EDGE, [{"src": topic, "dst": id} for topic in topics])
    store.prune("Ranker", set(old.values()))


def given_to(store: Store, topics: Iterable[str]) -> dict[str, Given]:
    """What each topic was given, for those that were given anything."""
    ids = _ranker_ids(store, topics)
    query = (
        "UNWIND $ids AS id MATCH (r:Ranker {id: id})"
        " RETURN r.id AS id, r.name AS name, r.kind AS kind, r.content AS content"
    )
    rankers = {row.pop("id"): Given(**row) for row in seek(store, query, ids.values())}
    return {topic: rankers[id] for topic, id in ids.items()}


def score_as_given(store: Store, topics: Sequence[Topic]) -> list[Ranking]:
    """Rank each stored topic by what it was given, or else by the shipped ranker."""
    given = given_to(store, (topic.id for topic in topics))
    alike: dict[Given | None, list[Topic]] = defaultdict(list)
    for topic in topics:
        alike[given.get(topic.id)].append(topic)
    rankings = []
    for each, own in alike.items():
        if each and each.kind == GivenKind.SCORES:
            rankings += [by_own_scores(topic, each) for topic in own]
        else:
            rankings += score_topics(store, own, _ranker(each))
    by_id = {ranked.topic.id: ranked for ranked in rankings}
    return [by_id[topic.id] for topic in topics]


def by_own_scores(topic: Topic, given: Given) -> Ranking:
    """People who have been joined since take the higher score. Someone who is new since has none, and gets 0."""
    rows = orjson.loads(given.content)
    by_id, by_name = {row["id"]: row for row in rows}, defaultdict(list)
    present = {person.id for person in topic.name_sets}
    for row in rows:
        if row["id"] not in present:
            by_name[row["variants"][0]].append(row)
    scores, selected, why = [], [], []
    for person in topic.name_sets:
        own = [*filter(None, [by_id.get(person.id)]), *(row for name in person.variants for row in by_name[name])]
        scores.append(max((row["score"] for row in own), default=0.0))
        selected.append(any(row["selected"] for row in own))
        why.append((f"{'scored' if own else 'no score'} in {given.name}",))
    return ranking(topic, scores, scores, selected, why)


@lru_cache(maxsize=4)
def _ranker(given: Given | None) -> Ranker:
    if given and given.kind == GivenKind.MODEL:
        return Ranker.parse(given.content.encode(), given.name)
    return load_ranker(given.name if given else None)


def _ranker_ids(store: Store, topics: Iterable[str]) -> dict[str, str]:
    query = "UNWIND $ids AS id MATCH (t:Topic {id: id})-[:RANKED_BY]->(r:Ranker) RETURN t.id AS topic, r.id AS ranker"
    return {row["topic"]: row["ranker"] for row in seek(store, query, topics)}
