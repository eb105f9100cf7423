"""Distant supervision: labels that rules can give with little doubt, from which the first evidence is learnt."""

from collections.abc import Set

import numpy as np

from notables.people.finding.candidates import Candidates
from notables.people.finding.hashing import Floats
from notables.people.finding.pieces import Kind, Piece, Tail
from notables.people.finding.training.counting import WordCounts
from notables.people.finding.windows import LEFT


def share_after(found: Candidates, *words: str) -> Floats:
    """For each group, the share of its occurrences that follow one of these words."""
    follows = found.has(LEFT, *words, *map(str.title, words))
    return np.asarray(np.bincount(found.group, follows) / np.bincount(found.group), np.float32)


def seed_labels(found: Candidates, counts: WordCounts, people: Set[str]) -> Floats:
    """1 for a person, 0 for none and NaN for unknown, for each group."""
    the, inside = share_after(found, "the"), share_after(found, "in", "at", "near")
    labels = np.full(len(found.groups), np.nan, np.float32)
    for at, piece in enumerate(found.groups):
        if the[at] + inside[at] < 0.3 and _reads_as_person(piece, counts, people):
            labels[at] = 1
        elif the[at] >= 0.6 or inside[at] >= 0.3 or _reads_as_thing(piece, counts):
            labels[at] = 0
    surnames = {piece.core.split()[-1] for piece, label in zip(found.groups, labels, strict=True) if label == 1}
    for at, piece in enumerate(found.groups):
        if piece.name in surnames and labels[at] != 1:
            labels[at] = 1 if the[at] + inside[at] < 0.3 else np.nan
    return labels


def _is_common(word: str, counts: WordCounts) -> bool:
    return counts.inner[word.lower()] > 20 and counts.bearers(word) < 1


def _reads_as_person(piece: Piece, counts: WordCounts, people: Set[str]) -> bool:
    words = piece.core.split()
    if len(words) > 1 and piece.name in people:
        return True
    if piece.kind == Kind.SAINT or any(_is_common(word, counts) for word in words if word.istitle() and len(word) > 2):
        return False
    has_given_name = counts.given[words[0]] > 2 and counts.bearers(words[0]) > 2
    return piece.kind == Kind.TITLED or (has_given_name and (len(words) > 1 or piece.tail != Tail.NONE))


def _reads_as_thing(piece: Piece, counts: WordCounts) -> bool:
    last = piece.core.split()[-1]
    is_place = counts.beside["in"][last] > max(2, counts.inner[last] / 20) and counts.bearers(last) < 1
    is_word = piece.name == last and piece.kind == Kind.PLAIN and counts.inner[last.lower()] > counts.inner[last]
    return len(last) > 2 and last.istitle() and (is_place or is_word or _is_common(last, counts))
