"""A corpus of articles whose people are labelled by timelines (section 2)."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from notables import files, knowledge
from notables.errors import InputError
from notables.files import Source
from notables.pages import read_raw, read_timeline
from notables.pages.stored import Text
from notables.parallel import ordered_map
from notables.pipeline.drafts import Draft, Method, as_one_work, parse_batch
from notables.pipeline.loading import store_drafts
from notables.pipeline.topics import read_works
from notables.ranking import filters
from notables.ranking.alignment import Match, align
from notables.ranking.given import score_as_given
from notables.ranking.judged import Judgments, judge
from notables.ranking.manifest import Pair, read_manifest
from notables.ranking.run import refresh, write_scores
from notables.records import Page, Paragraph, Section, Topic
from notables.report import Report
from notables.store import Graph, Store, open_store

_PAIRS_AT_ONCE = 6


@dataclass(frozen=True)
class LabelledTopic:
    """``matches`` and ``judgments`` follow the topic's name sets. ``part`` is empty where a filter dropped the pair."""

    topic: Topic
    group: str
    matches: tuple[Match | None, ...]
    timeline_people: int
    judgments: Judgments | None = None
    part: str = ""

    @property
    def labels(self) -> list[bool]:
        return [match is not None for match in self.matches]

    @property
    def overlap(self) -> filters.Overlap:
        return filters.Overlap(len(self.matches), self.timeline_people, sum(self.labels))

    @property
    def dropped_by(self) -> tuple[str, ...]:
        return filters.failed_filters(self.overlap)


def build_corpus(
    manifest: Source,
    *,
    graph: Graph = None,
    labels: Source | None = None,
    seed: int = 0,
    finder: str | Path | None = None,
    paper: bool = False,
    workers: int | None = None,
    report: Report | None = None,
) -> list[LabelledTopic]:
    """Load a manifest's articles, label their people by its timelines, filter the pairs and split them.

    The graph keeps the articles and the labels. ``labels`` is a folder of judgments made apart from the finder,
    against which the automatic labels can be checked.
    Raises `InputError` for a bad manifest, article or timeline.
    """
    pairs, report = read_manifest(manifest), report or Report()
    if labels is not None and not Path(labels).is_dir():
        raise InputError(labels, "no such folder of labels")
    batches = [pairs[start : start + _PAIRS_AT_ONCE] for start in range(0, len(pairs), _PAIRS_AT_ONCE)]
    corpus = []
    with open_store(graph, write=True) as store:
        refresh(store, report)
        with closing(ordered_map(partial(_read, Method.of(finder, paper)), batches, workers=workers)) as results:
            for batch, (drafts, timelines) in zip(batches, results, strict=True):
                _refuse_other_articles(store, manifest, batch, drafts)
                corpus += store.atomically(partial(_store, store, batch, drafts, timelines, report))
                report.count("topics", len(batch))
        refresh(store, report)
    if labels is not None:
        corpus = [replace(item, judgments=judge(item.topic, labels)) for item in corpus]
        if all(item.judgments is None for item in corpus):
            raise InputError(labels, "has no file for any article; name each as its article, with the ending .tsv")
    kept = [item for item in corpus if not item.dropped_by]
    report.count("pairs kept", len(kept))
    parts = iter(filters.split([item.overlap for item in kept], [item.group for item in kept], seed))
    return [item if item.dropped_by else replace(item, part=next(parts)) for item in corpus]


def _read(method: Method, batch: Sequence[Pair]) -> tuple[list[Draft], list[Topic]]:
    """The articles, ready to store, and the timelines' name sets, derived in a graph that is then thrown away."""
    articles, timelines = [], []
    for pair in batch:
        chapters, problems = parse_batch(method, read_raw(pair.articles))
        if problems.failed or not chapters:
            raise problems.failed[0] if problems.failed else InputError(pair.articles[0], "holds no article")
        work = as_one_work(chapters, pair.topic, pair.articles)
        articles.append(work._replace(proposals=method.propose(work.texts)))
        timelines.append(Draft(tuple(map(timeline_text, files.walk(pair.timelines))), method, pair.topic))
    with open_store(None, write=True) as scratch:
        return articles, store_drafts(scratch, timelines, lasting=False)


def timeline_text(source: Source) -> Text:
    """Each entry with its year written after it, since names are told apart by their time."""
    timeline = read_timeline(source)
    paragraphs = tuple(
        Paragraph(f"{text.rstrip('.')}. In {abs(year)} {'BC' if year < 0 else 'AD'}." if year else text, links)
        for _, year, text, links in timeline.entries
    )
    return Text.of(Page(timeline.title, timeline.source, (Section("", 1, paragraphs),)))


def _refuse_other_articles(store: Store, manifest: Source, batch: Sequence[Pair], drafts: Sequence[Draft]) -> None:
    """Loading adds to a topic, so its labels would be of more than the manifest names."""
    stored = {work.name: work for work in read_works(store, [pair.topic for pair in batch])}
    for pair, draft in zip(batch, drafts, strict=True):
        titles, paths = {t.title for t in draft.texts}, {Path(t.source).resolve() for t in draft.texts}
        held = stored[pair.topic].articles if pair.topic in stored else []
        if any(article.text.title not in titles and article.file not in paths for article in held):
            problem = f"the graph's topic {pair.topic!r} has other articles; rename it here, or `notables remove` it"
            raise InputError(manifest, problem, pair.line)


def _store(
    store: Store, batch: Sequence[Pair], drafts: list[Draft], timelines: list[Topic], report: Report
) -> list[LabelledTopic]:
    topics = store_drafts(store, drafts, report)
    write_scores(store, score_as_given(store, topics))
    corpus = [
        LabelledTopic(topic, pair.group, tuple(align(topic, _known(store, timeline))), len(timeline.name_sets))
        for pair, topic, timeline in zip(batch, topics, timelines, strict=True)
    ]
    ids = [topic.id for topic in topics]
    store.delete("Timeline", ids)
    nodes = [{"id": t.id, "sources": [a.source for a in t.articles], "people": len(t.name_sets)} for t in timelines]
    store.create("Timeline", nodes)
    store.link("Timeline-COVERS-Topic", [{"src": id, "dst": id} for id in ids])
    edges = [
        {"src": name_set.id, "dst": item.topic.id, "listed": bool(match), **(match or Match("", ""))._asdict()}
        for item in corpus
        for name_set, match in zip(item.topic.name_sets, item.matches, strict=True)
    ]
    store.link("NameSet-LABELLED_BY-Timeline", edges)
    return corpus


def _known(store: Store, timeline: Topic) -> Topic:
    """The timeline with the entities that the graph's knowledge gives its people, by link or else by name."""
    if not knowledge.has_knowledge(store):
        return timeline
    linked = knowledge.resolve(store, (s.entity for s in timeline.name_sets if s.entity))
    meanings = knowledge.meanings(store, (name for s in timeline.name_sets for name in s.variants))
    entities = {id: entity for id, (entity, _) in knowledge.link_sets(store, timeline, meanings).items()}
    entities.update({s.id: linked[s.entity].entity for s in timeline.name_sets if s.entity in linked})
    sets = tuple(replace(s, entity=entities.get(s.id, s.entity)) for s in timeline.name_sets)
    return replace(timeline, name_sets=sets)
