"""Timelines against those that people wrote, on topics that neither the ranker nor the event scorer has seen.

`python -m benchmarks.timeline_quality` prints the figures; with `--train` it also writes the shipped event scorer.
"""

import argparse
import random
from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

import numpy as np

from benchmarks.common import DATA
from notables.learn import statistics
from notables.output import write_rows
from notables.pages import read_timeline
from notables.pipeline.drafts import Draft, Method
from notables.pipeline.loading import store_drafts
from notables.ranking.alignment import overlooked
from notables.ranking.corpus import build_corpus, timeline_text
from notables.ranking.evaluation import held_out_rankers
from notables.ranking.manifest import read_manifest
from notables.ranking.scoring import score_topics
from notables.records import Ranking
from notables.store import open_store
from notables.timeline import timeline_of
from notables.timeline.candidates import Candidate, find_candidates
from notables.timeline.evidence import gather_evidence
from notables.timeline.scorer import SHIPPED, EventScorer

MANIFEST = DATA / "history" / "pairs.csv"
FOLDS = 5
DRAWS = 20
YEAR_SHARE = 1 / 3
"""A sentence is worth this much for a year of the human timeline, and the rest for a person in that year."""
BASELINES = ("first of each section", "random")


class Example(NamedTuple):
    """A topic beside its human timeline. ``listed`` gives the timeline's name for the id of a name set."""

    group: str
    ranking: Ranking
    candidates: list[Candidate]
    evidence: list[dict[str, float]]
    years: set[int]
    pairs: set[tuple[str, int]]
    listed: dict[str, str]

    def pairs_of(self, chosen):
        return {(self.listed.get(p.id, p.id), c.date.first) for c in chosen for p in c.people}

    def worth(self, candidate):
        has_pair = bool(self.pairs_of([candidate]) & self.pairs)
        return YEAR_SHARE * (candidate.date.first in self.years) + (1 - YEAR_SHARE) * has_pair

    def counts(self, chosen):
        """Right, chosen and wanted, for years and for pairs."""
        found = {candidate.date.first for candidate in chosen}, self.pairs_of(chosen)
        return [
            (len(ours & wanted), len(ours), len(wanted))
            for ours, wanted in zip(found, (self.years, self.pairs), strict=True)
        ]


def read_examples():
    with open_store(None, write=True) as store:
        corpus = build_corpus(MANIFEST, graph=store)
        rankers = held_out_rankers(corpus, store)
        by_group = {item.group: rankers[item.topic.name] for item in corpus if item.topic.name in rankers}
        # A group that shares too few people with its timelines is in no ranker's training, so any will do for it.
        anyone = next(iter(rankers.values()))
        rankings = [score_topics(store, [item.topic], by_group.get(item.group, anyone))[0] for item in corpus]
    for pair, item, ranking in zip(read_manifest(MANIFEST), corpus, rankings, strict=True):
        candidates, lives = find_candidates(ranking)
        listed = {s.id: match.name for s, match in zip(item.topic.name_sets, item.matches, strict=True) if match}
        evidence = gather_evidence(ranking, candidates, lives)
        yield Example(item.group, ranking, candidates, evidence, *human_timeline(pair, item.topic), listed)


def human_timeline(pair, article):
    """Its years, and each person whom an entry names with that entry's year."""
    entries = [read_timeline(path).entries for path in pair.timelines]
    with open_store(None, write=True) as store:
        [topic] = store_drafts(store, [Draft(tuple(map(timeline_text, pair.timelines)), Method(), pair.topic)])
    years = [entries[topic.sections[s.section].article][s.paragraph].year for s in topic.sentences]
    people = [*topic.name_sets, *overlooked(article, topic)]
    pairs = {(person.name, years[m.sentence]) for person in people for m in person.mentions if years[m.sentence]}
    return set(years) - {None}, pairs


def train(examples):
    evidence = [row for example in examples for row in example.evidence]
    return EventScorer.fit(evidence, [example.worth(c) for example in examples for c in example.candidates])


def first_of_each_section(example, length):
    """With too few sections their second dated sentences follow, and so on; too many are thinned out evenly."""
    sentences, rounds, chosen = example.ranking.topic.sentences, defaultdict(list), []
    for _, section in groupby(example.candidates, key=lambda candidate: sentences[candidate.sentence].section):
        for place, candidate in enumerate(section):
            rounds[place].append(candidate)
    for offered in rounds.values():
        room = min(length - len(chosen), len(offered))
        chosen += [offered[step * len(offered) // room] for step in range(room)]
    return chosen


def measure(example, scorer, draw):
    """For each system, its counts in each of its runs."""
    by_sentence = {candidate.sentence: candidate for candidate in example.candidates}
    ours = [by_sentence[event.sentence] for event in timeline_of(example.ranking, scorer=scorer).events]
    with_people = [candidate for candidate in example.candidates if candidate.named]
    systems = {
        "timeline": [ours],
        "first of each section": [first_of_each_section(example, len(ours))],
        "random": [draw.sample(example.candidates, len(ours)) for _ in range(DRAWS)],
        "random, naming someone": [draw.sample(with_people, min(len(ours), len(with_people))) for _ in range(DRAWS)],
    }
    return {name: np.mean([example.counts(run) for run in runs], axis=0) for name, runs in systems.items()}


def figures(examples):
    folds, draw, results = statistics.group_folds([e.group for e in examples], FOLDS), random.Random(0), []
    for fold in range(FOLDS):
        scorer = train([example for example, own in zip(examples, folds, strict=True) if own != fold])
        results += [measure(example, scorer, draw) for example, own in zip(examples, folds, strict=True) if own == fold]
    counts = {name: np.array([result[name] for result in results]) for name in results[0]}
    f1 = {name: statistics.micro_f1(table) for name, table in counts.items()}
    best = max(BASELINES, key=lambda name: f1[name][:, 1].mean())
    for name, table in counts.items():
        pairs = f1[name][:, 1]
        beside_best = np.column_stack([pairs, f1[best][:, 1]])
        low, high = statistics.bootstrap_interval(beside_best, lambda means: means[..., 0] / means[..., 1])
        yield {
            "system": name,
            "topics": len(table),
            "year F1": f1[name][:, 0].mean(),
            "pair precision": table[:, 1, 0].sum() / table[:, 1, 1].sum(),
            "pair F1": pairs.mean(),
            f"times {best}": f"{pairs.mean() / f1[best][:, 1].mean():.2f} ({low:.2f} to {high:.2f})",
            "p": statistics.paired_test(pairs, f1[best][:, 1]),
        }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--train", action="store_true", help="write the shipped event scorer, trained on all topics")
    wants_training, all_examples = parser.parse_args().train, list(read_examples())
    write_rows(figures(all_examples))
    if wants_training:
        train(all_examples).save(SHIPPED)
