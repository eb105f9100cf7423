"""The order of training: seeds, then rounds of self-training, then the trees that are kept."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from notables.errors import ModelError
from notables.people.finding.candidates import Candidates, find_candidates
from notables.people.finding.evidence import Evidence
from notables.people.finding.features import Features
from notables.people.finding.hashing import Floats
from notables.people.finding.model import TrainedFinder
from notables.people.finding.rules import Odds
from notables.people.finding.runs import Piece, Vocabulary
from notables.people.finding.training.counting import WordCounts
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
OWN_WEIGHT = 0.1
"""What such a label counts for beside a given one, when the trees are learnt."""
EXCERPTS, EXCERPT_SENTENCES = 12, 4
"""Short passages of each studied text, from which the trees learn what to make of little evidence."""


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

    def __init__(self, text: Text, found: Candidates, seeds: Floats, listed: dict[str, float]) -> None:
        self.text, self.found, self.sample = text, found, Sample.of(found)
        if text.persons is None:
            given = [listed.get(entry(piece), np.nan) if text.studied else np.nan for piece in found.groups]
        else:
            given = [not text.persons.isdisjoint((piece.name, piece.core)) for piece in found.groups]
        self.given = np.array(given, np.float32)
        self.labels = np.where(np.isnan(self.given), seeds, self.given)

    def relabel(self, odds: Odds) -> None:
        own = np.where(np.abs(odds) > SURE, odds > 0, np.nan)
        self.labels = np.where(np.isnan(self.given), own, self.given).astype(np.float32)

    def example(self, evidence: Evidence) -> Example:
        weights = np.where(np.isnan(self.given), OWN_WEIGHT * ~np.isnan(self.labels), 1)
        return Example(Features(self.found, evidence), np.nan_to_num(self.labels), weights.astype(np.float32))

    def excerpts(self, whole: Example, vocabulary: Vocabulary) -> Iterator[Example]:
        """Passages read alone and without links, with the labels that their names have in the whole text."""
        numbers = {entry(piece): at for at, piece in enumerate(self.found.groups)}
        sentences = self.text.sentences
        for start in range(0, len(sentences), max(5 * EXCERPT_SENTENCES, len(sentences) // EXCERPTS)):
            passage = [Sentence(sentence.text) for sentence in sentences[start : start + EXCERPT_SENTENCES]]
            found = find_candidates(passage, vocabulary)
            if found.groups:
                at = np.array([numbers.get(entry(piece), -1) for piece in found.groups])
                yield Example(Features(found, whole.features.evidence), whole.labels[at], whole.weights[at] * (at >= 0))


def train(texts: Sequence[Text], people: Iterable[str], vectors: Vectors, report: Report) -> TrainedFinder:
    """A finder from unlabelled texts, the names of known people, and word vectors; the same on every run."""
    counts, known, listed = WordCounts(), frozenset(people), listed_labels()
    counts.add_people(sorted(known))
    for text in texts:
        counts.add_text(text.sentences)
    vocabulary = counts.vocabulary()
    lessons = []
    for text in texts:
        read = text.sentences if text.studied else text.sentences[:BACKGROUND_SENTENCES]
        if (found := find_candidates(read, vocabulary)).groups:
            lessons.append(Lesson(text, found, seed_labels(found, counts, known), listed))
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
        examples = [
            lesson.example(own)
            for half, own in zip(halves, evidence, strict=True)
            for lesson in half
            if lesson.text.studied
        ]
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
                examples += whole, *lesson.excerpts(whole, self.vocabulary)
        return TrainedFinder(self.vocabulary, self.evidence(self.lessons), *learn_passes(examples))

    def evidence(self, lessons: Sequence[Lesson]) -> Evidence:
        samples, labels = [lesson.sample for lesson in lessons], [lesson.labels for lesson in lessons]
        return learn_evidence(samples, labels, self.counts, self.vectors)
