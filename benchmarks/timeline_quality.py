"""Timelines against model-labelled key events and against timelines that people wrote.

`python -m benchmarks.timeline_quality` prints the figures; with `--train` it also writes the shipped event scorer.
"""

import argparse
import random
from collections import Counter, defaultdict
from itertools import groupby
from statistics import fmean
from types import SimpleNamespace

import notables
from benchmarks.common import DATA
from benchmarks.key_events import held_out_texts, training_texts
from notables.dates import dates_of
from notables.dates.events import stems_of
from notables.learn import statistics
from notables.output import write_rows
from notables.ranking.manifest import read_manifest
from notables.timeline import DEFAULT_LENGTH, timeline_of
from notables.timeline.candidates import find_candidates
from notables.timeline.evidence import gather_evidence
from notables.timeline.scorer import SHIPPED, EventScorer

FOLDS = 5
DRAWS = 10
BOOK_WEIGHT = 2
"""Books are few among the labelled texts, so each counts as so many articles."""
OVERLAPPING = (
    ("History_of_Russia", "book-russia", "History_of_the_Soviet_Union_1982_91"),
    ("History_of_the_United_States", "book-united-states", "Technological_and_industrial_history_of_the_United_States"),
    ("Ancient_Rome", "Augustus", "book-pennell"),
    ("book-herschels", "book-astronomy"),
)
"""Texts on one subject, which share a fold."""


def examples_of(text, ranking):
    """The evidence, label and weight of each dated clause.

    A label's expression often matches several clauses. They share its weight, and most goes to the one that stands
    alone and has the words of the key event's name.
    """
    candidates = find_candidates(ranking)
    evidence, subjects = gather_evidence(ranking, candidates, dates_of(ranking.topic))
    fits, totals = [], Counter()
    for candidate, row, subject in zip(candidates, evidence, subjects, strict=True):
        told = (key for key in text.key_events if key.is_told(candidate.date.first, f"{subject} {candidate.text}"))
        fits.append({key: (row["stands_alone"] * (1 + 3 * share_of_name(key, candidate))) ** 2 for key in told})
        totals.update(fits[-1])
    weight = BOOK_WEIGHT if text.is_book else 1
    return [
        (row, bool(own), weight * max((fit / totals[key] for key, fit in own.items()), default=1) ** 0.8)
        for row, own in zip(evidence, fits, strict=True)
    ]


def share_of_name(key, candidate):
    name = stems_of(key.name)
    return len(name & candidate.telling.stems) / (len(name) or 1)


def train(examples):
    return EventScorer.fit(*zip(*(example for own in examples for example in own), strict=True))


def first_of_each_section(ranking, candidates):
    """With too few sections their second dated sentences follow, and so on; too many are thinned out evenly."""
    rounds, chosen = defaultdict(list), []
    for _, section in groupby(candidates, key=lambda candidate: ranking.topic.sentences[candidate.sentence].section):
        for place, candidate in enumerate(section):
            rounds[place].append(candidate)
    for offered in rounds.values():
        room = min(DEFAULT_LENGTH - len(chosen), len(offered))
        chosen += [offered[step * len(offered) // room] for step in range(room)]
    return chosen


def commonest_years(candidates):
    """The first sentence of each of the years that are told most often."""
    first = {candidate.date.first: candidate for candidate in reversed(candidates)}
    return [first[year] for year, _ in Counter(c.date.first for c in candidates).most_common(DEFAULT_LENGTH)]


def timelines(ranking, scorer):
    """For each system, the events of each of its runs."""
    candidates, draw = find_candidates(ranking), random.Random(0)
    baselines = {
        "commonest years": [commonest_years(candidates)],
        "first of each section": [first_of_each_section(ranking, candidates)],
        "random": [draw.sample(candidates, min(DEFAULT_LENGTH, len(candidates))) for _ in range(DRAWS)],
    }
    return {"timeline": [timeline_of(ranking, scorer=scorer).events]} | {
        name: [[SimpleNamespace(year=c.date.first, title="", text=c.text) for c in run] for run in runs]
        for name, runs in baselines.items()
    }


def key_event_recall(text, runs):
    return fmean(1 - len(text.missed(events)) / len(text.key_events) for events in runs)


def year_f1(years, runs):
    return fmean(2 * len(ours & years) / (len(ours) + len(years)) for ours in ({e.year for e in run} for run in runs))


def figures(texts, rankings, examples, shipped):
    groups = [next((group[0] for group in OVERLAPPING if text.name in group), text.name) for text in texts]
    folds = statistics.group_folds(groups, FOLDS)
    scorers = [train(own for own, at in zip(examples, folds, strict=True) if at != fold) for fold in range(FOLDS)]
    results = defaultdict(lambda: defaultdict(list))
    for text in held_out_texts():
        for system, runs in timelines(text.ranking(), shipped).items():
            results["key events, held-out articles"][system].append(key_event_recall(text, runs))
    for text, ranking, fold in zip(texts, rankings, folds, strict=True):
        kind = "books" if text.is_book else "articles"
        for system, runs in timelines(ranking, scorers[fold]).items():
            results[f"key events, cross-validated {kind}"][system].append(key_event_recall(text, runs))
    unseen_by = {text.file: scorers[fold] for text, fold in zip(texts, folds, strict=True)}
    for pair in read_manifest(DATA / "history" / "pairs.csv"):
        years = {entry.year for path in pair.timelines for entry in notables.read_timeline(path).entries} - {None}
        [ranking] = notables.rank_sources(pair.articles, topic=pair.topic, workers=1)
        for system, runs in timelines(ranking, unseen_by.get(pair.articles[0], shipped)).items():
            results["year F1, human timelines"][system].append(year_f1(years, runs))
    for measure, systems in results.items():
        yield {"measure": measure, "texts": len(systems["timeline"])} | {s: fmean(own) for s, own in systems.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--train", action="store_true", help="write the shipped event scorer")
    wants_training, labelled = parser.parse_args().train, training_texts()
    ranked = [text.ranking() for text in labelled]
    all_examples = list(map(examples_of, labelled, ranked))
    whole = train(all_examples)
    if wants_training:
        whole.save(SHIPPED)
    write_rows(figures(labelled, ranked, all_examples, whole))
