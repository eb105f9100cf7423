"""For a user who brings a model of their own: features out of the graph, and its scores back in."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import median_high

from notables import files
from notables.errors import InputError, NotablesError
from notables.features.groups import checked
from notables.features.queries import read_queries
from notables.features.table import FeatureTable, tabulate
from notables.features.values import Aggregate, Level, Recipe
from notables.files import Source
from notables.pipeline import load_topics, read_topics
from notables.pipeline.topics import TOPICS_AT_ONCE
from notables.ranking.corpus import build_corpus
from notables.ranking.given import Given, by_own_scores, give
from notables.ranking.run import rank_sources, write_scores
from notables.records import Ranking, Topic
from notables.report import Report
from notables.store import Graph, Store, open_store, seek, topic_names
from notables.tables import read_table

_OWNERS = (
    "UNWIND $ids AS id MATCH (p:NameSet {id: id}) RETURN p.id AS id, p.id AS person, p.topic AS topic",
    "UNWIND $ids AS id MATCH (m:Mention {id: id})-[:RESOLVES_TO]->(p:NameSet)"
    " RETURN m.id AS id, p.id AS person, p.topic AS topic",
)


def feature_table(
    sources: Source | Iterable[Source] = (),
    *,
    manifest: Source | None = None,
    graph: Graph = None,
    topic: str | None = None,
    groups: Iterable[str] = ("all",),
    level: Level | str = Level.SET,
    aggregate: Aggregate | str = Aggregate.MEAN,
    queries: Source | None = None,
    pipeline: str | None = None,
    finder: str | Path | None = None,
    paper: bool = False,
    workers: int | None = None,
    report: Report | None = None,
) -> FeatureTable:
    """The features of articles, of a manifest's topics with their labels, or else of the topics in ``graph``.

    ``topic`` reads the articles as one work, or picks one topic of the graph. ``queries`` is a folder of ``.cypher``
    files that add features.
    Raises `NotablesError` for an unknown group or topic, and `InputError` for a bad source.
    """
    sources = files.listed(sources)
    own = read_queries(queries) if queries else {}
    recipe = Recipe(checked(groups), Level(level), Aggregate(aggregate), own, pipeline)
    if manifest and (sources or topic):
        raise NotablesError("give either articles or a manifest, which names its own articles and topics")
    if not (sources or manifest) and graph is None:
        raise NotablesError("give articles, a manifest, or a graph that holds some")
    with open_store(graph, write=bool(sources or manifest)) as store:
        if manifest:
            corpus = build_corpus(manifest, graph=store, finder=finder, paper=paper, workers=workers, report=report)
            names = [item.topic.id for item in corpus]
        elif sources and graph is None:  # Nobody will see a throwaway graph's scores, so they are not worked out.
            batches = load_topics(store, sources, topic, finder, paper, workers=workers, report=report)
            topics = list({loaded.id: loaded for batch in batches for loaded in batch}.values())
            parts = (topics[at : at + TOPICS_AT_ONCE] for at in range(0, len(topics), TOPICS_AT_ONCE))
            return tabulate(store, parts, recipe, report)
        elif sources:
            loaded = rank_sources(
                sources, graph=store, topic=topic, finder=finder, paper=paper, workers=workers, report=report
            )
            names = list(dict.fromkeys(ranked.topic.id for ranked in loaded))
        elif not (names := [name for name in topic_names(store) if topic in (None, name)]):
            raise NotablesError(f"the graph has no topic {topic!r}" if topic else "the graph has no articles")
        return tabulate(store, _batches(store, names), recipe, report)


def load_scores(source: Source, *, graph: Graph, threshold: float = 0.5) -> list[Ranking]:
    """Rank stored topics by a table with the columns ``id``, from `feature_table`, and ``score``.

    Where the rows are mentions or names, a person gets the highest score that half of theirs reach, as in the paper.
    A topic must be scored whole or not at all, and nothing is written unless every row is good.
    The topics keep these scores through later loads and corrections.
    Gives the topics as they are now ranked. Raises `InputError`, with the line, for a bad row.
    """
    rows = _read_scores(source)
    with open_store(graph, write=True) as store:
        owners = {row["id"]: row for query in _OWNERS for row in seek(store, query, map(_node, rows))}
        scores: dict[str, list[float]] = defaultdict(list)
        for id, (line, score) in rows.items():
            if _node(id) not in owners:
                raise InputError(source, f"the graph has no id {id!r}; export the features from this graph", line)
            scores[owners[_node(id)]["person"]].append(score)
        names = sorted({owner["topic"] for owner in owners.values()})
        given = [(t, _given(t, scores, threshold, source)) for batch in _batches(store, names) for t in batch]
        rankings = [by_own_scores(topic, own) for topic, own in given]

        def keep() -> None:
            for topic, own in given:
                give(store, [topic.id], own)
            write_scores(store, rankings)

        store.atomically(keep)
    return rankings


def _given(topic: Topic, scores: dict[str, list[float]], threshold: float, source: Source) -> Given:
    if missing := [name_set.name for name_set in topic.name_sets if name_set.id not in scores]:
        raise InputError(source, f"no score for {missing[0]} of {topic.name!r}; score all of a topic's people")
    own = [median_high(scores[name_set.id]) for name_set in topic.name_sets]
    return Given.scores(Path(source).name, topic.name_sets, own, threshold)


def _batches(store: Store, names: Sequence[str]) -> Iterator[list[Topic]]:
    return (read_topics(store, names[at : at + TOPICS_AT_ONCE]) for at in range(0, len(names), TOPICS_AT_ONCE))


def _node(id: str) -> str:
    """A name's row has its set's id, then "#" and the name."""
    return id.partition("#")[0]


def _read_scores(source: Source) -> dict[str, tuple[int, float]]:
    rows: dict[str, tuple[int, float]] = {}
    for line, row in read_table(source, ("id", "score")):
        try:
            score = float(row["score"].replace(",", "."))  # A score from 0 to 1 has no thousands.
        except ValueError:
            score = math.nan
        if not 0 <= score <= 1:
            raise InputError(source, f"the score {row['score']!r} is not a number from 0 to 1", line)
        if rows.setdefault(row["id"], (line, score))[1] != score:
            raise InputError(source, f"the id {row['id']!r} has another score on line {rows[row['id']][0]}", line)
    if not rows:
        raise InputError(source, "no scores")
    return rows
