"""What is put right after the trees: cases that training text has too few of, and single occurrences."""

import numpy as np
from numpy.typing import NDArray

from notables.names.titles import HONORIFICS
from notables.people.finding.candidates import LEFT, RIGHT
from notables.people.finding.features import Features
from notables.people.finding.pieces import Kind, Tail
from notables.people.finding.runs import LISTS

Odds = NDArray[np.float64]

HONORIFIC_BONUS = 3.0
UNCLEAR_CONTEXT, PLAIN_CONTEXT_WEIGHT = (-1.5, -0.3), 0.7
"""A context outside this range adds to the odds. The trees learn mostly from names that are what they seem to be, and
so make too little of "Colonel Pride" or of "..., who died"."""
FAME_BONUS = 2.5
FAMOUS, SELDOM = 1.0, 0.375
"""On the lexicon's scales: pages in about 45 Wikipedias, and about one use in six."""
CERTAIN = 4.0
"""The log-odds of a biography's subject, and of "the Cid" and the few others who are called so."""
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
FEW_USES = 3
"""Of so few uses, one is enough."""
SAINT_AS_A_PLACE = -2.0
"""The context below which "St. Helena" is no person."""
_KINSHIP = {word.title() for word in LISTS["kinship"]}
_LOCATING = ("in", "at", "near", "In", "At", "Near")


def _vouched(features: Features, odds: Odds, *sides: NDArray[np.intp]) -> NDArray[np.bool_]:
    """For each group, whether its last word is at one of these sides of a longer or titled name of a person."""
    marked = np.zeros(len(features.words.words), bool)
    for side in sides:
        marked[side[(odds > VOUCHING) & ~features.bare]] = True
    return marked[features.words.last]


def _only_words(features: Features, odds: Odds) -> NDArray[np.bool_]:
    """The groups that are English words, such as "Wall" and "Bill of Rights", with nothing to say otherwise."""
    words, columns = features.words, features.columns
    common, mostly_lower = np.asarray(columns["last_lower"]) >= COMMON_WORD, np.asarray(columns["last_commonness"]) > 0
    unclear = np.asarray(columns["context_sum"]) < CLEAR_CONTEXT
    alone = features.bare & (mostly_lower | unclear) & ~_vouched(features, odds, words.first, words.last)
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
    locating = found.has(LEFT, *_LOCATING) & ~found.has(RIGHT, "'", "’")
    uses = np.bincount(found.group, locating)
    return np.asarray(features.bare & (uses > (features.counts > FEW_USES)) & (uses >= AS_A_PLACE * features.counts))


def _named_after_saints(features: Features) -> NDArray[np.bool_]:
    """The occurrences that are a church, a town or a day: "in St. Sophia", "the abbey of St. Denis", "St. Paul's"."""
    found = features.candidates
    saints = (features.kinds == Kind.SAINT)[found.group]
    if not saints.any():
        return np.asarray(saints)
    dedicated = [spelt for word in LISTS["dedicated"] for spelt in (word, word.title())]
    owned = found.has(RIGHT, "'", "’") & found.has(RIGHT + 2, *dedicated, *LISTS["at_a_place"], ",", ".", ";", "was")
    placed = found.has(LEFT, *_LOCATING) | (found.has(LEFT, "of") & found.has(LEFT + 1, *dedicated))
    return np.asarray(saints & (owned | placed | (features.context < SAINT_AS_A_PLACE)))


def _named_things(features: Features) -> NDArray[np.bool_]:
    """The occurrences of one word that are a place or a family: "the Battle of Hastings", "the Medici family"."""
    found = features.candidates
    events = [spelt for word in LISTS["events_of"] for spelt in (word, word.title())]
    after_event = found.has(LEFT, "of") & found.has(LEFT + 1, *events, "House")
    return np.asarray(features.bare[found.group] & (after_event | found.has(RIGHT, *LISTS["named_after"])))


def _abbreviations(features: Features) -> NDArray[np.bool_]:
    """The groups that always end in a full stop, as "Nat." does in a list of galleries."""
    stops = np.bincount(features.candidates.group, features.candidates.has(RIGHT, "."))
    short = np.asarray(features.columns["letters"]) <= len("Acad")
    return np.asarray(features.bare & short & (stops >= np.maximum(0.95 * features.counts, 2 * FEW_USES)))


def _families(features: Features) -> NDArray[np.bool_]:
    """The groups such as "the Frank Austens", in a text that has an Austen."""
    words = features.words
    known = set(words.words)
    plural = np.array([word[-1] == "s" and word[:-1] in known for word in words.words])
    return np.asarray(plural[words.last] & (np.asarray(features.columns["the"]) > 0.5) & (features.kinds == Kind.PLAIN))


def _adjectives(features: Features, odds: Odds) -> NDArray[np.bool_]:
    """The words that only ever stand between "the" and a noun: "the Justinian code"."""
    the, noun, verb = (np.asarray(features.columns[name]) for name in ("the", "right_noun", "right_verb"))
    alone = features.bare & ~_vouched(features, odds, features.words.first, features.words.last)
    return np.asarray(alone & (the == 1) & (noun >= SELDOM) & (noun > verb))


def _of_subject(features: Features) -> NDArray[np.bool_]:
    """The name that a biography opens with, and its last word alone."""
    subject, last = features.candidates.subject, features.words.last
    if subject is None:
        return np.zeros(len(last), bool)
    return np.asarray((np.arange(len(last)) == subject) | (features.bare & (last == last[subject])))


def _famous(features: Features) -> NDArray[np.bool_]:
    """The groups that are what a very well-known person is called, and seldom a place or a thing: "Dante"."""
    fame, place, thing, commonness = (
        np.asarray(features.columns[f"last_{name}"]) for name in ("fame", "after_at", "after_the", "commonness")
    )
    likely = np.asarray(features.columns["context_mean"]) > MIXED_USE
    return np.asarray(
        features.bare & (fame >= FAMOUS) & (place <= SELDOM) & (thing <= SELDOM) & (commonness < 0) & likely
    )


def _addressed(features: Features) -> NDArray[np.bool_]:
    """The groups with "Mr." or the like before them, or "Ibn" at their start."""
    titles = [piece.title.rpartition(" ")[2].rstrip(".").lower() for piece in features.candidates.groups]
    kin = np.array([word.partition("-")[0] in _KINSHIP for word in features.words.words])
    return np.asarray(kin[features.words.first] | [title in HONORIFICS for title in titles])


def for_groups(features: Features, odds: Odds) -> Odds:
    """Each group's log-odds, from those of the trees."""
    groups = features.candidates.groups
    odds = odds + HONORIFIC_BONUS * _addressed(features)
    no_names = _only_words(features, odds) | _adjectives(features, odds)
    no_names |= _abbreviations(features) | _families(features)
    odds = np.where(no_names, np.minimum(odds, UNVOUCHED), odds)
    context = np.asarray(features.columns["context_mean"])
    odds = odds + FAME_BONUS * _famous(features) + PLAIN_CONTEXT_WEIGHT * (context - context.clip(*UNCLEAR_CONTEXT))
    with_article = [piece.name.lower() in LISTS["with_article"] for piece in groups]
    odds = np.where(with_article | _of_subject(features), np.maximum(odds, CERTAIN), odds)
    # Books set names in capitals, which otherwise mark an acronym.
    written = {piece.name.upper(): at for at, piece in enumerate(groups) if not piece.name.isupper()}
    for at, piece in enumerate(groups):
        if len(piece.name) > len("NATO") and piece.name in written:
            odds[at] = odds[written[piece.name]]
    return np.asarray(odds)


def for_occurrences(features: Features, odds: Odds) -> Odds:
    """Each occurrence's log-odds. They differ within a group only for a bare word or a saint, which may be a place."""
    group, context = features.candidates.group, features.context
    bare = features.bare & (features.counts > 1)
    each = odds[group] + CONTEXT_WEIGHT * np.minimum(context - DOUBTFUL_CONTEXT, 0) * bare[group]
    each = np.where(_also_places(features)[group], np.minimum(each, context - TELLING_CONTEXT), each)
    vouched = features.bare & (
        _vouched(features, odds, features.words.first, features.words.last) | _seats(features, odds)
    )
    mixed = vouched & (np.asarray(features.columns["context_mean"]) > MIXED_USE)
    each = np.where(mixed[group], np.maximum(each, context - TELLING_CONTEXT), each)
    things = _named_after_saints(features) | _named_things(features)
    return np.asarray(np.where(things, np.minimum(each, UNVOUCHED), each))
