"""Whether a story's words suit a person's description: a professor's lecture does not suit a basketball player."""

import numpy as np

from notables.stream.learned.arrays import Flags, Floats, Groups, Ints, distinct, members, ranges
from notables.stream.learned.mentions import CandidatePairs
from notables.stream.learned.people_model import VECTOR_LENGTH
from notables.stream.learned.profiles import Profiles
from notables.stream.learned.reading import JOINING_WORDS, NewsBatch
from notables.stream.learned.words import word_set

CONTEXT = 120
"""Words around a person's surest mention."""
APPOSITION = 6
"""How many words after "Michael Jordan, a" may name a calling."""
FEW_WORDS = 10
"""A story with fewer words that have a subject gives less reason for doubt."""

_ARTICLES, _COPULAS = word_set(("a", "an", "the", "former")), word_set(("is", "was"))


def calling_evidence(reading: NewsBatch, profiles: Profiles, found: CandidatePairs, wanted: Flags) -> Floats:
    """For each pair, how like the person's description the story's words are; zeros where there is nothing to go by.

    The first three columns are about the story's subject: its size, and its words' mean and highest likeness. The last
    two say whether it gives a calling beside the name ("Michael Jordan, a professor"), and the likeness of that.
    """
    evidence, about, callings = np.zeros((found.size, 5)), profiles.about, profiles.people.callings
    pair, rows = members(about.entity, np.where(wanted, found.entity, -1))
    table, vectors = profiles.people.vectors
    word = table.find(about.word[rows])
    pair, word, weight = pair[word >= 0], word[word >= 0], 1 + callings.has(about.word[rows[word >= 0]])
    if not len(pair):
        return evidence
    described = distinct(pair)
    subjects = np.add.reduceat(vectors[word] * weight[:, None].astype(np.float32), pair.searchsorted(described))
    subjects /= np.linalg.norm(subjects, axis=1, keepdims=True) * VECTOR_LENGTH + 1e-6
    start, end = reading.start[found.document[described]], reading.end[found.document[described]]
    low = np.maximum(np.minimum(found.first[described] - CONTEXT // 2, end - CONTEXT), start)
    owner, places = ranges(low, np.minimum(low + CONTEXT, end))
    hashes, entity = reading.hashes[places], found.entity[described][owner]
    seen = table.find(hashes)
    kept = (seen >= 0) & (hashes != profiles.last_name[entity]) & (hashes != profiles.given_name[entity])
    likeness = np.einsum(
        "ij,ij->i", vectors.take(seen[kept], axis=0).astype(np.float32), subjects.take(owner[kept], axis=0)
    )
    story = Groups(owner[kept], len(described))
    subject = np.minimum(story.sum() / FEW_WORDS, 1), story.sum(likeness) / (story.sum() + 3), story.max(likeness, 0)
    owner, places = _stated(reading, profiles, found, described)
    which, rows = members(pair, described[owner])
    stated = table.find(reading.hashes[places[which]])
    likeness = np.einsum("ij,ij->i", vectors[stated] / VECTOR_LENGTH, vectors[word[rows]] / VECTOR_LENGTH)[stated >= 0]
    best = Groups(owner[which][stated >= 0], len(described)).max(likeness)
    evidence[described] = np.column_stack([*subject, ~np.isnan(best), np.nan_to_num(best)])
    return evidence


def _stated(reading: NewsBatch, profiles: Profiles, found: CandidatePairs, pairs: Ints) -> tuple[Ints, Ints]:
    """The callings that a story gives its people: which of the pairs each is of, and its place.

    The word before a calling comes too, as "basketball" does in "basketball coach". Callings stand as in
    "the actor Ida Brandt", "the actor, Ida Brandt", "Ida Brandt, 34, a film actor" and "is an actor".
    """
    m, hashes = found.mentions, reading.hashes
    owner, rows = members(found.groups.of_rows, pairs)
    owner, rows = owner[m.clean[rows]], rows[m.clean[rows]]
    first, after, last_word = m.first[rows], m.last[rows] + 1, len(hashes) - 1
    in_front = ~reading.opens[first] & ((reading.gap(first) == 1) | (reading.before(after) == ord(",")))
    comma = reading.before(after) == ord(",")
    after = np.minimum(
        after + (_COPULAS.has(hashes[after]) | (comma & (reading.letters[reading.starts[after]] <= ord("9")))),
        last_word,
    )
    introduced = (comma | _COPULAS.has(hashes[m.last[rows] + 1])) & (
        _ARTICLES.has(hashes[after]) | profiles.people.callings.has(hashes[after])
    )
    window = np.minimum(after[:, None] + np.arange(APPOSITION), last_word).ravel()
    ends = reading.opens[window] | (JOINING_WORDS.has(hashes[window]) & (window > after.repeat(APPOSITION)))
    inside = (~ends).reshape(-1, APPOSITION).cumprod(axis=1).astype(bool) & introduced[:, None]
    owner = np.r_[owner[in_front], owner.repeat(APPOSITION)[inside.ravel()]]
    places = np.r_[first[in_front] - 1, window[inside.ravel()]]
    is_calling = profiles.people.callings.has(hashes[places])
    return np.tile(owner[is_calling], 2), np.r_[places[is_calling], places[is_calling] - 1]
