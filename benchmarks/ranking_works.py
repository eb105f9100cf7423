"""What the shipped ranker learns from biographies and books, which have no timelines, and how well it does on them.

A biography's label is its subject. A book's labels are the numbers of pages in its printed index.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp
from scipy.stats import spearmanr

from benchmarks import score_index
from benchmarks.common import DATA
from notables import pages
from notables.features import Recipe, subject
from notables.features.groups import KNOWLEDGE_GROUPS, describe_topics
from notables.features.vectors import Vector, dense, vectors
from notables.pipeline.drafts import Method, draft_batch
from notables.pipeline.loading import store_drafts
from notables.pipeline.placing import without_repeats
from notables.ranking.ranker import Ranker
from notables.records import NameSet, Topic
from notables.store import open_store
from notables.text import fold

BIOGRAPHIES = DATA / "wikipedia/biographies.txt.gz"
BOOKS = sorted((DATA / "books").glob("*.htm"))
_LEARNT_FROM = 7
"""Every seventh biography is learnt from, and the others are scored."""
_SUBJECT_COLUMNS = [f"subject.{name}" for name in subject.FEATURES]
_HELD_BACK = 0.5
_BOOK_SHARES = (0, 0.25, 0.5, 0.75, 0.9)
"""Below 1, so that the timelines' model still orders those whom a book names equally."""
_AT_ONCE = 16


class Work(NamedTuple):
    topic: Topic
    vectors: list[Vector]

    @property
    def counts(self) -> np.ndarray:
        return np.array([len(person.mentions) for person in self.topic.name_sets])

    def scores(self, ranker: Ranker) -> np.ndarray:
        return ranker.raw_scores(self.topic, self.vectors)

    def untitled(self) -> "Work":
        """As the ranker sees the same name sets in a file whose title says nothing."""
        if not self.vectors:
            return self
        hidden = subject.describe(replace(self.topic, concept="")).sets
        changes = ({f"subject.{name}": value for name, value in values.items()} for values in hidden)
        return Work(self.topic, [v._replace(values=v.values | c) for v, c in zip(self.vectors, changes, strict=True)])


def read_works(raws: Iterable[pages.RawPage], recipe: Recipe) -> Iterator[Work]:
    """Each text with its feature vectors, as `rank` has them without knowledge."""
    raws = iter(raws)
    recipe = recipe._replace(groups=tuple(group for group in recipe.groups if group not in KNOWLEDGE_GROUPS))
    while batch := list(islice(raws, _AT_ONCE)):
        for drafts in without_repeats(draft_batch(Method(), batch)[0]):
            with open_store(None, write=True) as store:
                topics = store_drafts(store, drafts, lasting=False)
                for topic, description in zip(topics, describe_topics(store, topics, recipe), strict=True):
                    yield Work(topic, vectors(topic, description, recipe.level, recipe.aggregate))


def biographies(recipe: Recipe, *, learnt_from: bool) -> Iterator[Work]:
    raws = enumerate(pages.read_raw([BIOGRAPHIES]))
    return read_works((raw for number, raw in raws if (number % _LEARNT_FROM == 0) == learnt_from), recipe)


def subjects(topic: Topic) -> list[int]:
    """The name sets that are a biography's subject: those that have its title as a name, and the one that opens it."""

    def opens(person: NameSet) -> bool:
        first = person.mentions[0]
        return first.sentence == 0 and first.start <= len(first.title) + 1

    title = fold(topic.concept)
    return [at for at, person in enumerate(topic.name_sets) if opens(person) or title in map(fold, person.variants)]


def with_subject_weights(ranker: Ranker, works: Sequence[Work]) -> Ranker:
    """Fit them so that the subject is the likeliest of a biography's people, with its title shown and hidden."""
    examples = [
        (seen.scores(replace(ranker, subject={})), dense((v.values for v in seen.vectors), _SUBJECT_COLUMNS), right)
        for work in works
        if (right := subjects(work.topic))
        for seen in (work, work.untitled())
    ]

    def loss(weights: np.ndarray) -> float:
        lifted = ((scores + features @ weights, right) for scores, features, right in examples)
        return sum(logsumexp(scores) - logsumexp(scores[right]) for scores, right in lifted) + _HELD_BACK * (
            weights @ weights
        )

    weights = minimize(loss, np.ones(len(_SUBJECT_COLUMNS)), bounds=[(0, None)] * len(_SUBJECT_COLUMNS)).x
    return replace(ranker, subject=dict(zip(_SUBJECT_COLUMNS, weights.round(3).tolist(), strict=True)))


def subject_figures(ranker: Ranker, works: Iterable[Work]) -> dict[str, float]:
    """The share of the biographies whose subject ranks first."""
    ways = {
        "counting": lambda work: work.counts,
        "without the subject's weights": lambda work: work.scores(replace(ranker, subject={})),
        "title hidden": lambda work: work.untitled().scores(ranker),
        "shipped": lambda work: work.scores(ranker),
    }
    hits = [[bool(w.vectors) and way(w).argmax() in subjects(w.topic) for way in ways.values()] for w in works]
    return {"biographies": len(hits), **dict(zip(ways, np.mean(hits, axis=0).tolist(), strict=True))}


class Book(NamedTuple):
    """``indexed`` has for each name set the number of pages that the printed index gives it, or 0."""

    work: Work
    indexed: np.ndarray

    def agreement(self, scores: np.ndarray) -> float:
        """Spearman's correlation of rank and pages, over those in the index. Ties go to whoever is named first."""
        ranks = np.argsort(np.argsort(-scores, kind="stable"))
        return spearmanr(-ranks[self.indexed > 0], self.indexed[self.indexed > 0]).statistic


def books(recipe: Recipe) -> Iterator[Book]:
    for path in BOOKS:
        [work] = read_works(pages.read_raw([path]), recipe)
        people = [
            score_index.Person(list(map(score_index.parse, (s.name, *s.variants))), set(), len(s.mentions))
            for s in work.topic.name_sets
        ]
        matches = score_index.match(score_index.read_labels(path.with_suffix(".index.tsv")), people)
        indexed = {person: len(label.pages) for label, person in matches.items()}
        yield Book(work, np.array([indexed.get(person, 0) for person in people]))


def fit_book_share(ranker: Ranker, books: Sequence[Book]) -> tuple[Ranker, dict[str, float]]:
    """The ranker with the best share, and mean agreements in which each book gets the best share of the others."""
    rankers = [replace(ranker, book_share=share) for share in _BOOK_SHARES]
    table = np.array([[book.agreement(book.work.scores(each)) for each in rankers] for book in books])
    held_out = np.array([row[(table.sum(axis=0) - row).argmax()] for row in table])
    counting = np.array([book.agreement(book.work.counts) for book in books])
    return rankers[table.sum(axis=0).argmax()], {
        "books": len(books),
        "counting": counting.mean(),
        "as an article": table[:, 0].mean(),
        "shipped": held_out.mean(),
        "books better than counting": int((held_out > counting).sum()),
    }
