"""Judging each occurrence of a word that may be a person or something else: "Holland", "St. Helena"."""

import numpy as np

from notables.learn.forest import sigmoid
from notables.people.finding.candidates import Marks
from notables.people.finding.features import Features
from notables.people.finding.pieces import Kind, Tail
from notables.people.finding.rules import FAMOUS, MIXED_USE, UNVOUCHED, Odds, vouched
from notables.people.finding.runs import LISTS
from notables.people.finding.windows import LEFT, RIGHT

NEUTRAL_CONTEXT = -0.4
"""The log-odds of a context that says nothing."""
PRIOR_USES, MOST_PRIOR_ODDS = 2.0, 3.0
"""What the trees say of such a word counts as so many of its uses, and is never surer than this."""
ONE_SENSE = -1.0
"""The most log-odds of a word that the text uses for a place, if no fuller name and no fame offers a person."""
ROUNDS = 6
AS_A_PLACE = 0.375
"""On the lexicon's scale, about one use in six."""
FAR_FROM_A_PERSON, CONTEXT_WEIGHT = -3.0, 2.0
"""Any other bare word loses odds only in a context below this."""
_LOCATING = ("in", "at", "near", "In", "At", "Near")


def for_occurrences(features: Features, odds: Odds) -> Odds:
    """Each occurrence's log-odds, from those of the groups. They differ only for a bare word or a saint."""
    group, context = features.candidates.group, features.context
    repeated = features.bare & (features.counts > 1)
    each = odds[group] + CONTEXT_WEIGHT * np.minimum(context - FAR_FROM_A_PERSON, 0) * repeated[group]
    in_longer, seat = vouched(features, odds, features.words.first, features.words.last), _seats(features, odds)
    usual, fame = np.asarray(features.columns["context_mean"]), np.asarray(features.columns["last_fame"])
    # A country is often some duke's seat, and acts as a person does: "Austria declared war".
    has_bearer = ((in_longer | ((fame >= FAMOUS) & (odds > UNVOUCHED))) & (usual > MIXED_USE)) | (seat & (usual > 0))
    twofold = np.where(odds > 0, (features.bare & _places(features)) | _saints(features), features.bare & has_bearer)
    located = features.bare & _located(features)
    only_place = located & ~in_longer & ~seat & (fame < FAMOUS)
    shared = _by_share(features, np.where(only_place, np.minimum(odds, ONE_SENSE), odds))
    each = np.select([twofold[group], located[group]], [shared, np.minimum(each, shared)], each)
    things = _named_after_saints(features) | _named_things(features) | _eponyms(features, in_longer | seat)
    return np.asarray(np.where(things, np.minimum(each, UNVOUCHED), each))


def _by_share(features: Features, odds: Odds) -> Odds:
    """Estimate what share of a word's uses mean a person, and judge each use by that share and its own context.

    The two are found in turn (expectation maximisation). "War with Holland" thus goes with the text's other Hollands,
    and "to reinforce Essex" with its other Essexes.
    """
    group, telling = features.candidates.group, features.context - NEUTRAL_CONTEXT
    counted = ~np.roll(features.candidates.gap < 0, 1)  # Not the "Wellington" of "Duke of Wellington".
    uses = np.bincount(group, counted) + PRIOR_USES
    prior = share = sigmoid(odds.clip(-MOST_PRIOR_ODDS, MOST_PRIOR_ODDS))
    for _ in range(ROUNDS):
        each = np.log(share / (1 - share))[group] + telling
        share = (np.bincount(group, sigmoid(each) * counted) + PRIOR_USES * prior) / uses
    return np.asarray(each)


def _places(features: Features) -> Marks:
    """The groups whose word is a place's too, by the lexicon or by this text."""
    town, after_at = (np.asarray(features.columns[name]) for name in ("last_town", "last_after_at"))
    return np.asarray((town > 0) | (after_at >= AS_A_PLACE) | _located(features))


def _located(features: Features) -> Marks:
    """The groups that follow "in" or "at" in more than one use of ten."""
    found = features.candidates
    locating = found.has(LEFT, *_LOCATING) & ~found.has(RIGHT, "'", "’")
    return np.asarray(np.bincount(found.group, locating) > features.counts / 10)


def _seats(features: Features, odds: Odds) -> Marks:
    """The groups that name a peer's seat, by which a text goes on to call the Marquis of Rockingham."""
    groups = features.candidates.groups
    peers = np.flatnonzero((features.tails >= Tail.PEERAGE) & (odds > 0))
    seats = {groups[at].name.rpartition(" ")[2] for at in peers} | features.candidates.held
    return np.array([piece.name in seats for piece in groups])


def _saints(features: Features) -> Marks:
    """The groups such as "St. Helena", and "S. Marco" or "Santa Maria", in which "S." is no initial."""
    words = features.words
    second = words.flat[words.starts + (words.sizes > 1)]
    foreign = np.asarray(features.columns["saintly"]) & (features.known["given"] > features.known["family"])[second]
    return np.asarray((features.kinds == Kind.SAINT) | (foreign & (features.kinds == Kind.PLAIN)))


def _named_after_saints(features: Features) -> Marks:
    """The occurrences that are a church, a town or a day: "in St. Sophia", "the abbey of St. Denis", "St. Paul's"."""
    found = features.candidates
    saints = _saints(features)[found.group]
    if not saints.any():
        return np.asarray(saints)
    dedicated = [spelt for word in LISTS["dedicated"] for spelt in (word, word.title())]
    owned = found.has(RIGHT, "'", "’") & found.has(RIGHT + 2, *dedicated, *LISTS["at_a_place"], ",", ".", ";", "was")
    placed = found.has(LEFT, *_LOCATING) | (found.has(LEFT, "of") & found.has(LEFT + 1, *dedicated))
    return np.asarray(saints & (owned | placed))


def _named_things(features: Features) -> Marks:
    """The occurrences of one word that are a place or a family: "the Battle of Hastings", "the Medici family"."""
    found = features.candidates
    events = [spelt for word in LISTS["events_of"] for spelt in (word, word.title())]
    after_event = found.has(LEFT, "of") & found.has(LEFT + 1, *events, "House", "house")
    return np.asarray(features.bare[found.group] & (after_event | found.has(RIGHT, *LISTS["named_after"])))


def _eponyms(features: Features, named_in_full: Marks) -> Marks:
    """The occurrences such as "Graham's law" and "Lincoln's Inn", in a text that has nothing else of that person."""
    found = features.candidates
    things = [*LISTS["eponyms"], *map(str.title, LISTS["eponyms"] | LISTS["dedicated"])]
    owning = found.has(RIGHT, "'", "’") & (found.has(RIGHT + 2, *things) | found.has(RIGHT + 1, *things))
    acting = np.bincount(found.group, ~owning & (features.context > 0)) > 0
    return np.asarray(owning & (features.bare & ~named_in_full & ~acting)[found.group])
