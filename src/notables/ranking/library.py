"""Who matters across all the topics of a graph."""

from typing import Any, NamedTuple

from notables.store import Graph, open_store, seek

_BEST = """
    MATCH (s:NameSet)-[:IS]->(p:Person)
    WITH p.id AS person, sum(coalesce(s.score, 0.0) * sqrt(s.mentions)) AS score, sum(s.mentions) AS mentions
    RETURN person, round(score * 1000000, 0) AS millionths, mentions ORDER BY millionths DESC, mentions DESC, person"""
_DETAILS = """
    UNWIND $ids AS id MATCH (p:Person {id: id})<-[:IS]-(s:NameSet) OPTIONAL MATCH (p)-[:REFERS_TO]->(e:Entity)
    RETURN p.id AS person, p.name AS name, p.description AS description, e.id AS entity, s.topic AS topic,
           s.variants AS variants, s.score AS score"""


class Notable(NamedTuple):
    """A row of the ranking over all topics.

    ``score`` is the sum of the person's scores, each times the square root of their mentions in that topic.
    ``topics`` are those that name them, where they matter most first.
    """

    rank: int
    name: str
    description: str
    score: float
    mentions: int
    topics: tuple[str, ...]
    variants: tuple[str, ...]
    entity: str | None
    person: str


def rank_library(*, graph: Graph, top: int | None = None) -> list[Notable]:
    """The Persons of a graph, best first; with ``top``, only so many. Raises `StoreError` if there is no such graph."""
    with open_store(graph) as store:
        best = store.read(_BEST + (f" LIMIT {int(top)}" if top else ""))
        sets: dict[str, list[dict[str, Any]]] = {row["person"]: [] for row in best}
        for row in sorted(seek(store, _DETAILS, sets), key=lambda row: (-(row["score"] or 0), row["topic"])):
            sets[row["person"]].append(row)
    people = []
    for rank, row in enumerate(best, 1):
        first, *_ = own = sets[row["person"]]
        people.append(
            Notable(
                rank=rank,
                name=first["name"],
                description=first["description"] or "",
                score=row["millionths"] / 1_000_000,
                mentions=int(row["mentions"]),
                topics=tuple(dict.fromkeys(each["topic"] for each in own)),
                variants=tuple(dict.fromkeys([first["name"], *(name for each in own for name in each["variants"])])),
                entity=first["entity"],
                person=row["person"],
            )
        )
    return people
