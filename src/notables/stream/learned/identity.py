"""How likely it is that a story's person is the followed one, and not a namesake."""

import numpy as np

from notables.learn.forest import sigmoid
from notables.stream.learned.arrays import UNKNOWN, Flags, Floats, Ints
from notables.stream.learned.callings import calling_evidence
from notables.stream.learned.forms import FormKind
from notables.stream.learned.mentions import CandidatePairs, Mentions
from notables.stream.learned.profiles import Features, Profiles
from notables.stream.learned.reading import NewsBatch
from notables.stream.learned.words import word_set

MIN_CHANCE = 0.03
"""A surname alone makes no candidate of a bearer who is less likely than this."""
OWN_TITLE, LEAST_WITH_OWN_TITLE = 4.0, 1.5
"""What "Senator Smith" adds to the log odds of a Smith who is described as a senator, and the least that they get."""
SPEAKING = 2.5
"""What "Macron said" adds to the log odds that the word names a person."""
OTHER_SPELLING = 0.5
"""What a name loses by other middle names: John Baird may not be John Logie Baird."""
IN_A_LONGER_NAME = 0.3
"""The chance for a name that always runs on, as in "Theodore Roosevelt IV" or "Ronald Reagan Airport"."""
MOST_FROM_CALLING = 1.0
"""A story on politics suits every politician, so it adds no more than this to the log odds of a surname alone."""

_SPEAKING = word_set(("said", "says", "told", "tells"))


def is_full_name(profiles: Profiles, m: Mentions) -> Flags:
    """Whether each mention is a person's name of several words, and no nickname such as "The Black Cat"."""
    has_surname = profiles.forms.last_word[m.form] == profiles.last_name[m.entity]
    named = (m.kind == FormKind.NAME) | (m.kind == FormKind.VARIANT) | has_surname
    return np.asarray(profiles.person[m.entity] & (m.last > m.first) & named)


def could_mean(reading: NewsBatch, profiles: Profiles, entity: Ints, at: Ints) -> Flags:
    """Whether each surname is enough to make its bearer a candidate."""
    bearer, personal = profiles.surname_odds
    chance = sigmoid(bearer[entity])
    by_title = reading.follows_title(at) & ((chance >= MIN_CHANCE) | profiles.hold(entity, reading.hashes[at - 1]))
    chance *= sigmoid(personal[entity] + SPEAKING * _SPEAKING.has(reading.hashes[at + 1]))
    return by_title | (chance * _named(reading.is_name[at], profiles, entity) >= MIN_CHANCE)


def _named(is_name: Flags, profiles: Profiles, entity: Ints) -> Floats:
    """The chance that a capital marks a name. "Swift action" in a headline has it only by its place."""
    return np.where(is_name, 1, 1 - profiles.vocabulary.figures(profiles.last_name[entity]).lower)


def identity(reading: NewsBatch, profiles: Profiles, found: CandidatePairs) -> Features:
    """``person_trust`` is that chance for a full name or a surname alone; the trees judge the other pairs.

    ``calling`` is what the story's words add to the log odds, given the person's description.
    """
    m, groups, entity = found.mentions, found.groups, found.entity
    full = groups.any(is_full_name(profiles, m) & m.clean)
    alone = profiles.person[entity] & (m.kind[found.best] == FormKind.LAST_WORD)
    calling = profiles.people.calling_odds(calling_evidence(reading, profiles, found, full | alone))
    qualified = profiles.features["qualified"][entity]
    by_name = profiles.people.name_odds(profiles.given_name[entity], profiles.last_name[entity], qualified)
    by_name += calling - OTHER_SPELLING * (m.kind[found.best] == FormKind.VARIANT)
    titled = reading.follows_title(m.first) & m.clean
    own_title = groups.any(titled & profiles.hold(m.entity, reading.hashes[m.first - 1]))
    # Whoever needs no introduction is in stories on every subject.
    household = profiles.people.household_name(profiles.last_name[entity]) == profiles.given_name[entity]
    suits = np.clip(calling, np.where(household, 0, -np.inf), MOST_FROM_CALLING)
    bearer, personal = (odds[entity] + suits for odds in profiles.surname_odds)
    bearer = np.where(own_title, np.maximum(bearer + OWN_TITLE, LEAST_WITH_OWN_TITLE), bearer)
    personal += SPEAKING * groups.any(m.clean & _SPEAKING.has(reading.hashes[m.last + 1]))
    is_person = np.where(
        groups.any(titled), 1, sigmoid(personal) * _named(groups.any(reading.is_name[m.first]), profiles, entity)
    )
    inside = groups.any(is_full_name(profiles, m)) & ~groups.any(m.clean)
    trust = np.select([full, alone, inside], [sigmoid(by_name), is_person * sigmoid(bearer), IN_A_LONGER_NAME], UNKNOWN)
    return {"person_trust": trust, "calling": calling}
