"""The order of training: seeds, then rounds of self-training, then the trees that are kept."""

import random
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import replace
from itertools import compress, cycle
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from notables.errors import ModelError
from notables.people.finding.candidates import Candidates, find_candidates
from notables.people.finding.evidence import Evidence
from notables.people.finding.features import Features
from notables.people.finding.hashing import Floats
from notables.people.finding.model import TrainedFinder
from notables.people.finding.pieces import Kind, Piece, Vocabulary
from notables.people.finding.rules import Odds
from notables.people.finding.training.commas import learn_cutting
from notables.people.finding.training.counting import KnownPerson, WordCounts
from notables.people.finding.training.learning import Sample, learn_evidence
from notables.people.finding.training.seeds import seed_labels
from notables.people.finding.training.trees import Example, learn_passes
from notables.people.finding.training.vectors import Vectors
from notables.records import Sentence
from notables.report import Report

ROUNDS = 2
FOLDS = 2
BACKGROUND_SENTENCES = 200
"""Later sentences of a page add few new names."""
SURE = 1.5
"""The log-odds, either way, from which the finder's own judgement serves as a label."""
OWN_WEIGHT = 0.07
"""What such a label counts for beside a given one, when the trees are learnt."""
EXCERPT_EVERY, EXCERPT_SENTENCES = 15, (1, 2, 3, 4, 6)
"""Short passages of each studied text, from which the trees learn what to make of little evidence."""
DISGUISED_WEIGHT = 0.3
"""What a one-word name counts for when it is given another's spelling: see `Lesson.disguised`."""


class Text(NamedTuple):
    """A topic to learn from. The trees learn only from ``studied`` ones; ``persons`` are all its persons' names."""

    sentences: Sequence[Sentence]
    studied: bool = False
    persons: frozenset[str] | None = None


def entry(piece: Piece) -> str:
    """A group as ``persons.txt`` and ``others.txt`` write it."""
    return ("", "+", "St+")[piece.kind] + piece.name


def listed_labels() -> dict[str, float]:
    return {
        line: label
        for name, label in (("persons.txt", 1.0), ("others.txt", 0.0))
        for line in Path(__file__).with_name(name).read_text("utf-8").splitlines()
        if not line.startswith("#")
    }


class Lesson:
    """A text with its candidates. ``labels`` change from round to round; ``given`` ones, where not NaN, never do."""

    def __init__(self, text: Text, found: Candidates, seeds: Floats, listed: dict[str, float], pages: Set[str]) -> None:
        self.text, self.found, self.sample = text, found, Sample.of(found)
        if text.persons is None:
            given = [listed.get(entry(piece), np.nan) if text.studied else np.nan for piece in found.groups]
            # A word that was a ship where it was labelled may be someone's surname in this text.
            surnames = {piece.core.rpartition(" ")[2] for piece in compress(found.groups, seeds == 1)}
            given = [
                np.nan if label == 0 and piece.name in surnames else label
                for piece, label in zip(found.groups, given, strict=True)
            ]
        else:
            given = [not text.persons.isdisjoint((piece.name, piece.core)) for piece in found.groups]
        self.given = np.array(given, np.float32)
        self.linked = [found.group[at] for at, target in found.links.items() if target.replace("_", " ") in pages]
        self._label(seeds)

    def relabel(self, odds: Odds) -> None:
        self._label(np.where(np.abs(odds) > SURE, odds > 0, np.nan))

    def _label(self, own: NDArray[np.floating]) -> None:
        own[self.linked] = 1
        self.labels = np.where(np.isnan(self.given), own, self.given).astype(np.float32)

    def example(self, evidence: Evidence) -> Example:
        weights = np.where(np.isnan(self.given), OWN_WEIGHT * ~np.isnan(self.labels), 1)
        return Example(Features(self.found, evidence), np.nan_to_num(self.labels), weights.astype(np.float32))

    def disguised(self, whole: Example) -> Example:
        """The text with its one-word names exchanged at random, so that only their sentences can tell what they are.

        Without it the trees trust a word's usual meaning too far, and a general called Ludlow stays a town.
        """
        groups = self.found.groups
        plain = [piece.name.isalpha() and piece.name.istitle() and piece.kind == Kind.PLAIN for piece in groups]
        chosen = np.array(plain) & (np.asarray(whole.features.columns["last_commonness"]) <= 0)
        words = [groups[at].name for at in np.flatnonzero(chosen)]
        other = dict(zip(words, random.Random(0).sample(words, len(words)), strict=True))

        def renamed(name: str) -> str:
            return " ".join(other.get(word, word) for word in name.split(" "))

        groups = [piece._replace(name=renamed(piece.name), core=renamed(piece.core)) for piece in groups]
        features = Features(replace(self.found, groups=groups, links={}), whole.features.evidence)
        repeated = np.minimum(features.counts - 1, 6) / 3
        return Example(features, whole.labels, whole.weights * chosen * repeated * DISGUISED_WEIGHT)

    def persons(self) -> set[str]:
        return {piece.name for piece, label in zip(self.found.groups, self.labels, strict=True) if label == 1}

    def excerpts(self, whole: Example, vocabulary: Vocabulary) -> Iterator[Example]:
        """Passages read alone and without links, with the labels that their names have in the whole text."""
        numbers = {entry(piece): at for at, piece in enumerate(self.found.groups)}
        sentences = self.text.sentences
        for start, size in zip(range(0, len(sentences), EXCERPT_EVERY), cycle(EXCERPT_SENTENCES)):
            passage = [Sentence(sentence.text) for sentence in sentences[start : start + size]]
            found = find_candidates(passage, vocabulary)
            if found.groups:
                at = np.array([numbers.get(entry(piece), -1) for piece in found.groups])
                yield Example(Features(found, whole.features.evidence), whole.labels[at], whole.weights[at] * (at >= 0))


def train(
    texts: Sequence[Text],
    people: Sequence[KnownPerson],
    towns: Iterable[tuple[str, int]],
    vectors: Vectors,
    report: Report,
) -> TrainedFinder:
    """A finder from unlabelled texts, known people, towns with their populations, and word vectors.

    It is the same on every run.
    """
    counts, listed = WordCounts(), listed_labels()
    pages = {person.name for person in people}
    known = pages.union(*(person.aliases for person in people))
    counts.add_people(people)
    counts.add_towns(towns)
    for text in texts:
        counts.add_text(text.sentences)
    vocabulary = counts.vocabulary()
    lessons = []
    for text in texts:
        read = text.sentences if text.studied else text.sentences[:BACKGROUND_SENTENCES]
        if (found := find_candidates(read, vocabulary)).groups:
            lessons.append(Lesson(text, found, seed_labels(found, counts, known), listed, pages))
            report.count("candidates", len(found.group))
    if sum(lesson.text.studied for lesson in lessons) < 2 * FOLDS:
        raise ModelError(f"at least {2 * FOLDS} articles with names in them are needed to train a finder")
    course = Course(lessons, counts, vocabulary, vectors)
    for _ in range(ROUNDS):
        course.relabel()
        report.count("rounds of self-training")
    return course.finder()


class Course(NamedTuple):
    """A text is always judged by evidence that was learnt without it, as a user's text will be."""

    lessons: Sequence[Lesson]
    counts: WordCounts
    vocabulary: Vocabulary
    vectors: Vectors

    def relabel(self) -> None:
        """Have each half of the texts labelled by what the other half teaches."""
        halves = self.lessons[0::2], self.lessons[1::2]
        evidence = [self.evidence(half) for half in reversed(halves)]
        examples: list[Example] = []
        for half, own in zip(halves, evidence, strict=True):
            for lesson in half:
                if lesson.text.studied:
                    whole = lesson.example(own)
                    examples += whole, lesson.disguised(whole)
        passes = learn_passes(examples)
        for half, own in zip(halves, evidence, strict=True):
            finder = TrainedFinder(self.vocabulary, own, *passes)
            for lesson in half:
                lesson.relabel(finder.judge(Features(lesson.found, own)))

    def finder(self) -> TrainedFinder:
        studied = [lesson for lesson in self.lessons if lesson.text.studied]
        examples: list[Example] = []
        for fold in range(FOLDS):
            held_out = studied[fold::FOLDS]
            evidence = self.evidence([lesson for lesson in self.lessons if lesson not in held_out])
            for lesson in held_out:
                whole = lesson.example(evidence)
                examples += whole, lesson.disguised(whole), *lesson.excerpts(whole, self.vocabulary)
        evidence = self.evidence(self.lessons)
        texts = [(lesson.text.sentences, lesson.persons()) for lesson in self.lessons]
        cutting = learn_cutting(texts, self.vocabulary, evidence)
        return TrainedFinder(self.vocabulary, evidence, *learn_passes(examples), cutting)

    def evidence(self, lessons: Sequence[Lesson]) -> Evidence:
        samples, labels = [lesson.sample for lesson in lessons], [lesson.labels for lesson in lessons]
        return learn_evidence(samples, labels, self.counts, self.vectors)
