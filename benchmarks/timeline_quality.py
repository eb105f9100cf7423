"""Timelines against model-labelled key events and against timelines that people wrote.

`python -m benchmarks.timeline_quality` prints the figures; with `--train` it also writes the shipped scorer and judge.
"""

import argparse
import random
from collections import Counter, defaultdict
from itertools import chain, groupby
from statistics import fmean
from types import SimpleNamespace
from typing import NamedTuple
from unittest.mock import patch

import notables
from benchmarks.common import DATA
from benchmarks.key_events import (
    books_with_only_key_clauses,
    graded_events,
    held_out_texts,
    key_clauses,
    training_texts,
)
from benchmarks.titles import unseen_by_text
from notables.dates.events import gather_events, stems_of, titles_of
from notables.learn import statistics
from notables.output import write_rows
from notables.pipeline.chronicle import Chronicle
from notables.ranking.manifest import read_manifest
from notables.timeline import DEFAULT_LENGTH, timeline_of
from notables.timeline.candidates import find_candidates
from notables.timeline.evidence import gather_evidence, with_title
from notables.timeline.scorer import SHIPPED, SHIPPED_JUDGE, EventScorer

FOLDS = 5
DRAWS = 10
BOOK_WEIGHT = 2
"""Books are few among the labelled texts, so each counts as so many articles."""
WORTH = (0, 0.6, 1)
"""What the judge should say of a clear telling of each grade."""
OVERLAPPING = (
    ("History_of_Russia", "book-russia", "History_of_the_Soviet_Union_1982_91"),
    ("History_of_the_United_States", "book-united-states", "Technological_and_industrial_history_of_the_United_States"),
    ("Ancient_Rome", "Augustus", "book-pennell", "book-rome", "book-gracchi"),
    ("History_of_Islam", "book-mahomet"),
    ("History_of_physics", "book-science"),
    ("book-herschels", "book-astronomy"),
)
"""Texts on one subject, which share a fold."""
ON_HELD_OUT_TOPICS = ("book-england", "book-france", "book-japan")
"""Their labels teach nothing, since the held-out articles are on the same countries."""


class Examples(NamedTuple):
    """The evidence, label and weight of each clause: for the scorer of key events, and for the judge of tellings."""

    scorer: list
    judge: list


def examples_of(text, ranking, titles):
    """``titles`` are the weights of a model of titles that has not seen the text.

    A label's expression often matches several clauses. They share its weight, and most goes to the one that stands
    alone and has the words of the key event's name. A book's key clauses, where it has such labels, need no sharing.
    """
    chronicle = Chronicle(ranking.topic)
    candidates = find_candidates(ranking, chronicle.events, chronicle.referents)
    evidence, grades = gather_evidence(ranking, chronicle, candidates), graded_events().get(text.name, {})
    fits, totals, judged = [], Counter(), []
    for candidate, row in zip(candidates, evidence, strict=True):
        words = f"{chronicle.subject(candidate.telling)} {candidate.text}"
        told = (key for key in text.key_events if key.is_told(candidate.date.first, words))
        fits.append({key: (row["stands_alone"] * (1 + 3 * share_of_name(key, candidate))) ** 2 for key in told})
        totals.update(fits[-1])
        if graded := grades.get(candidate.telling.id(ranking.topic)):
            [title] = titles_of([chronicle.clause(candidate.telling)], titles)
            is_clear = graded.stands_alone or bool(candidate.refers_to)
            worth = WORTH[graded.grade] * is_clear
            judged += [
                (with_title(row, title), label, worth if label else 1 - worth) for label in {worth > 0, worth == 1}
            ]
    weight = BOOK_WEIGHT if text.is_book else 1
    if text.name in key_clauses():
        _, keys = key_clauses()[text.name]
        scored = [
            (row, c.telling.id(ranking.topic) in keys, weight) for row, c in zip(evidence, candidates, strict=True)
        ]
    else:
        scored = [
            (row, bool(own), weight * max((fit / totals[key] for key, fit in own.items()), default=1) ** 0.8)
            for row, own in zip(evidence, fits, strict=True)
        ]
    return Examples([] if text.name in ON_HELD_OUT_TOPICS else scored, judged)


def share_of_name(key, candidate):
    name = stems_of(key.name)
    return len(name & candidate.telling.stems) / (len(name) or 1)


def train(examples):
    """The scorer and the judge."""
    return [EventScorer.fit(*zip(*chain(*own), strict=True)) for own in zip(*examples, strict=True)]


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


def timelines(ranking, models):
    """For each system, the events of each of its runs. ``models`` are a scorer and a judge."""
    candidates, draw = find_candidates(ranking, gather_events(ranking.topic)), random.Random(0)
    with patch("notables.timeline.weighing.shipped_judge", return_value=models[1]):
        ours = timeline_of(ranking, scorer=models[0]).events
    baselines = {
        "commonest years": [commonest_years(candidates)],
        "first of each section": [first_of_each_section(ranking, candidates)],
        "random": [draw.sample(candidates, min(DEFAULT_LENGTH, len(candidates))) for _ in range(DRAWS)],
    }
    return {"timeline": [ours]} | {
        name: [[SimpleNamespace(id=c.event.id, year=c.date.first, title="", text=c.text) for c in run] for run in runs]
        for name, runs in baselines.items()
    }


def key_event_recall(text, runs):
    return fmean(1 - len(text.missed(events)) / len(text.key_events) for events in runs)


def key_clause_share(text, topic, runs):
    """The share of the places on the timeline, or of the key events if those are fewer, that key events get."""
    _, keys = key_clauses()[text.name]
    wanted = {event.id for event in gather_events(topic) if any(each.id(topic) in keys for each in event.tellings)}
    return fmean(sum(event.id in wanted for event in run) / min(len(wanted), DEFAULT_LENGTH) for run in runs)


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
            if text.key_events:
                results[f"key events, cross-validated {kind}"][system].append(key_event_recall(text, runs))
            if text.name in key_clauses():
                results["key clauses, cross-validated books"][system].append(
                    key_clause_share(text, ranking.topic, runs)
                )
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
    parser.add_argument("--train", action="store_true", help="write the shipped scorer and judge")
    wants_training, labelled = parser.parse_args().train, [*training_texts(), *books_with_only_key_clauses()]
    ranked = [text.ranking() for text in labelled]
    title_models = unseen_by_text({text.name: own.topic for text, own in zip(labelled, ranked, strict=True)})
    all_examples = [examples_of(text, own, title_models[text.name]) for text, own in zip(labelled, ranked, strict=True)]
    whole = train(all_examples)
    if wants_training:
        whole[0].save(SHIPPED)
        whole[1].save(SHIPPED_JUDGE)
    write_rows(figures(labelled, ranked, all_examples, whole))
