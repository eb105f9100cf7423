"""What is put right after the trees: cases that training text has too few of, and single occurrences."""

import numpy as np
from numpy.typing import NDArray

from notables.names.titles import HONORIFICS
from notables.people.finding.candidates import WINDOW
from notables.people.finding.features import Features
from notables.people.finding.runs import Kind, Tail

Odds = NDArray[np.float64]

HONORIFIC_BONUS = 3.0
COMMON_WORD = 1.5
"""The lower-case count, on the lexicon's scale, from which "Wall" alone needs a longer name to be a person."""
CLEAR_CONTEXT = 1.5
"""Enough for "Grace" or "Mark", which have a capital more often than not."""
UNVOUCHED = -3.0
VOUCHING = 1.0
"""The log-odds from which a longer or titled name speaks for its bare word."""
DOUBTFUL_CONTEXT = -3.0
CONTEXT_WEIGHT = 2.0
MIXED_USE = -1.0
"""The mean context of a rejected word, above which some of its occurrences may still be the person."""
TELLING_CONTEXT = 0.5
AS_A_PLACE = 0.2
"""The share of a word's uses that read as "in Florence", from which each other use must prove itself a person."""


def _bare(features: Features) -> NDArray[np.bool_]:
    return np.asarray((features.words.sizes == 1) & (features.kinds == Kind.PLAIN) & (features.tails == 0))


def _vouched(features: Features, odds: Odds, *sides: NDArray[np.intp]) -> NDArray[np.bool_]:
    """For each group, whether its last word is at one of these sides of a longer or titled name of a person."""
    marked = np.zeros(len(features.words.words), bool)
    for side in sides:
        marked[side[(odds > VOUCHING) & ~_bare(features)]] = True
    return marked[features.words.last]


def _only_words(features: Features, odds: Odds) -> NDArray[np.bool_]:
    """The groups that are English words, such as "Wall" and "Bill of Rights", with nothing to say otherwise."""
    words, columns = features.words, features.columns
    common, mostly_lower = np.asarray(columns["last_lower"]) >= COMMON_WORD, np.asarray(columns["last_commonness"]) > 0
    unclear = np.asarray(columns["context_sum"]) < CLEAR_CONTEXT
    alone = _bare(features) & (mostly_lower | unclear) & ~_vouched(features, odds, words.first, words.last)
    phrase = (features.tails == Tail.REALM) & (np.asarray(columns["tail_lower"]) >= COMMON_WORD)
    return np.asarray(common & (alone | (phrase & mostly_lower & (features.kinds == Kind.PLAIN))))


def _seats(features: Features, odds: Odds) -> NDArray[np.bool_]:
    """The groups that name a peer's seat, by which a text goes on to call the Marquis of Rockingham."""
    groups = features.candidates.groups
    peers = np.flatnonzero((features.tails >= Tail.PEERAGE) & (odds > 0))
    seats = {groups[at].name.rpartition(" ")[2] for at in peers}
    return np.array([piece.name in seats for piece in groups])


def _also_places(features: Features) -> NDArray[np.bool_]:
    found = features.candidates
    locating = np.array([token[::-1].lower() in ("in", "at", "near") for token in found.tokens])
    possessive = np.array([token in ("'", "’") for token in found.tokens])
    uses = np.bincount(found.group, locating[found.around[:, 0]] & ~possessive[found.around[:, WINDOW]])
    return np.asarray(_bare(features) & (uses > 1) & (uses >= AS_A_PLACE * features.counts))


def for_groups(features: Features, odds: Odds) -> Odds:
    groups = features.candidates.groups
    polite = [piece.title.rpartition(" ")[2].rstrip(".").lower() in HONORIFICS for piece in groups]
    odds = np.where(polite, odds + HONORIFIC_BONUS, odds)
    odds = np.where(_only_words(features, odds), np.minimum(odds, UNVOUCHED), odds)
    # Books set names in capitals, which otherwise mark an acronym.
    written = {piece.name.upper(): at for at, piece in enumerate(groups) if not piece.name.isupper()}
    for at, piece in enumerate(groups):
        if len(piece.name) > len("NATO") and piece.name in written:
            odds[at] = odds[written[piece.name]]
    return np.asarray(odds)


def for_occurrences(features: Features, odds: Odds) -> Odds:
    """Each occurrence's log-odds. They differ within a group only for a bare word, which may be a place as well."""
    group, context = features.candidates.group, features.context
    bare = _bare(features) & (features.counts > 1)
    each = odds[group] + CONTEXT_WEIGHT * np.minimum(context - DOUBTFUL_CONTEXT, 0) * bare[group]
    each = np.where(_also_places(features)[group], np.minimum(each, context - TELLING_CONTEXT), each)
    vouched = _bare(features) & (
        _vouched(features, odds, features.words.first, features.words.last) | _seats(features, odds)
    )
    mixed = vouched & (np.asarray(features.columns["context_mean"]) > MIXED_USE)
    return np.asarray(np.where(mixed[group], np.maximum(each, context - TELLING_CONTEXT), each))
