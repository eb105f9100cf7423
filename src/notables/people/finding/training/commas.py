"""Teaching the `Cutter`: commas are taken out of real sentences, and it learns to put them back."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set

import numpy as np

from notables.learn.boosting import fit_forest
from notables.learn.forest import Forest
from notables.people.finding.candidates import plain_text
from notables.people.finding.cutting import Join, join_rows, joins
from notables.people.finding.evidence import Evidence
from notables.people.finding.pieces import Vocabulary
from notables.people.finding.runs import LISTS, find_runs
from notables.records import Sentence

FEWEST_EXAMPLES = 300
PASSAGES = (2, 5, 12, 40, 150, 1000, 5000)
"""Sentences that are read together, so that the trees meet texts of every length."""
OFFICE_SHARE = 0.04
"""Of the full names, the share that an office is put in front of."""
UNCUT_SHARE = 0.5
"""Of the spaces that had no comma, the share that is learnt from."""

_PREPOSITIONS = "|".join(sorted(LISTS["at_a_place"] | LISTS["at_a_time"] | LISTS["other_prepositions"]))
_NAME = r"[A-ZÀ-Þ][\w'’-]*+"
_FRONTED = re.compile(rf"(?:\n|[,;] | that | but | and | when )(?i:{_PREPOSITIONS}|\w+ing) [^,;:\n()]{{0,60}}\Z")
_VERB_NEXT = re.compile(r" (?!(?:and|or|in|of|on|to|at|for|with|from|the)\b)[a-z]")
_HEADS = "|".join(sorted(LISTS["heads"]))
_OFFICE = re.compile(rf" ((?i:{_HEADS}) (?:of|for|to) (?:the )?{_NAME}(?: (?:for )?{_NAME}){{0,2}}+)(?=[,.]| [a-z])")
_DESCRIBED = re.compile(rf"\b(?:[Tt]he|[Hh]is|[Hh]er|[Mm]y) (?:({_NAME}) )?([a-z]{{3,}}) \Z")
_ENDS_IN_NAME = re.compile(rf" {_NAME}, \Z")


def learn_cutting(
    texts: Sequence[tuple[Sequence[Sentence], Set[str]]], vocabulary: Vocabulary, evidence: Evidence
) -> Forest | None:
    """Each text comes with the names of its persons. None where the texts have too few commas to learn from."""
    chance = random.Random(0)
    offices = [office for sentences, _ in texts for office in _offices(plain_text(sentences), vocabulary)]
    offices = [office for office, count in Counter(offices).items() for _ in range(count - 1)]  # One use may be glued.
    ends = {office.rpartition(" ")[2] for office in offices}
    found: list[Join] = []
    labels = []
    for sentences, persons in texts:
        start = 0
        while start < len(sentences):
            end = start + chance.choices(PASSAGES, [1 / size for size in PASSAGES])[0]
            text, cuts = _glued(plain_text(sentences[start:end]), persons, offices, chance)
            for join in joins(text, find_runs(text), vocabulary):
                # Writers themselves leave the comma out of "Secretary of State Dulles", so it proves nothing.
                telling = not (join.in_office and join.words[0] in ends)
                if join.offset in cuts or (telling and chance.random() < UNCUT_SHARE):
                    found.append(join)
                    labels.append(join.offset in cuts)
            start = end
    if sum(labels) < FEWEST_EXAMPLES:
        return None
    settings = {"learning_rate": 0.15, "num_leaves": 32, "max_depth": 7, "feature_fraction": 0.5, "lambda_l2": 10}
    weights = np.where(labels, 1, 1 / UNCUT_SHARE)
    return fit_forest(join_rows(found, evidence), labels, weights=weights, trees=70, max_bin=63, **settings)


def _offices(text: str, vocabulary: Vocabulary) -> list[str]:
    """Such as "Minister of Finance" and "head of the CIA", unless a name seems to follow already."""
    return [office for office in _OFFICE.findall(text) if vocabulary.given_names.isdisjoint(office.split()[3:])]


def _glued(text: str, persons: Set[str], offices: Sequence[str], chance: random.Random) -> tuple[str, set[int]]:
    """The text with words glued to its names, and the offsets of the spaces at which they were glued."""
    parts: list[str] = []
    cuts, done, length = set(), 0, 0
    for start, end, glue in _edits(text, persons, offices, chance):
        if start >= done:
            parts += text[done:start], glue, " "
            length += start - done + len(glue) + 1
            cuts.add(length - 1)
            done = end
    return "".join(parts) + text[done:], cuts


def _edits(
    text: str, persons: Set[str], offices: Sequence[str], chance: random.Random
) -> Iterator[tuple[int, int, str]]:
    """Spans that end at a name, each with the words that take its place."""
    previous = ""
    for start, run in find_runs(text):
        behind = text[max(0, start - 90) : start]
        after_person, previous = previous in persons, run
        if run not in persons and not after_person:
            continue
        if _ENDS_IN_NAME.search(behind[-32:]):
            if _VERB_NEXT.match(text, start + len(run)) and _FRONTED.search(behind[:-2]):
                yield start - 2, start, ""
        elif run in persons and (described := _DESCRIBED.search(behind[-40:])):
            # "the Viennese painter Klimt" becomes "the Viennese Klimt", and "the poet Virgil" "the Poet Virgil".
            if described[1]:
                yield start - len(described[2]) - 2, start, ""
            elif chance.random() < 0.3:
                yield start - len(described[2]) - 1, start, described[2].title()
        elif run in persons and offices and chance.random() < OFFICE_SHARE * (1 if " " in run else 0.25):
            yield start, start, chance.choice(offices)
