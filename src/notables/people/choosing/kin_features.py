"""A surname stays with whoever had it first. A relative gets it only by succeeding them, or after their death."""

from itertools import pairwise

import numpy as np

from notables.names.rules import Likeness
from notables.names.sex import FEMALE
from notables.people.choosing.anchors import Anchors, Features, best, keys
from notables.people.choosing.options import Options
from notables.people.choosing.passage_features import PAUSE, is_a_ruler
from notables.people.choosing.story import Numbers, Story

_MOURNED = 2
"""An heir who acts within so many sentences after a death goes on with the story."""


def kin(options: Options, anchors: Anchors) -> Features:
    story, cues, previous = options.story, options.story.cues, anchors.previous
    named, takes_over = anchors.earlier > 0, _takes_over(story)
    since = story.sentence[options.mention] - story.sentence[previous]

    is_heir = named * cues["heir"][previous] * np.maximum(takes_over[previous], is_a_ruler(options))
    is_last = (previous == best(options, named * previous)) & (since <= 2)
    yield "an heir takes the stage", 2 * is_heir * is_last * (options.subject is None)

    comes_later = _comes_later(options, anchors)
    is_later_kin = _brought_in_as_kin(options, anchors) * comes_later
    in_passing, by_surname = is_later_kin * (anchors.total(takes_over) == 0), options.are(Likeness.SURNAME)
    yield "a relative in passing", 2 * in_passing * by_surname
    yield "a relative named once", 2 * in_passing * ~by_surname * (anchors.count == 1)
    yield "an heir still to come", 2 * is_later_kin * by_surname * ~named

    is_a_woman = np.array([profile.sex == FEMALE for profile in options.profiles])[options.person]
    is_untitled = story.title[options.mention] == 0
    yield "a woman after a namesake", 2 * is_a_woman * by_surname * is_untitled * comes_later

    has_died = named * (cues["dies"] * cues["subject"])[previous] * (since > 0)
    yield "acts after their death", 2 * has_died * cues["subject"][options.mention]
    yield "dies before their deeds", 3 * _dies_too_early(options, anchors)


def _dies_too_early(options: Options, anchors: Anchors) -> Numbers:
    """Whether the mention dates a death, and the person is the subject of a sentence of a later year."""
    story = options.story
    acts = (story.dated == 1) * story.cues["subject"] > 0
    last = np.full(len(options.people), np.nan)
    np.fmax.at(last, anchors.person, np.where(acts & (story.cues["dies"] == 0), story.year, np.nan)[anchors.mention])
    dies = (acts * story.cues["dies"])[options.mention]
    return np.asarray(dies * (last[options.person] > story.year[options.mention] + 1))


def _takes_over(story: Story) -> Numbers:
    """For each mention, whether the person succeeds to something, or is an heir who acts just after a death."""
    deaths = story.sentence[story.cues["dies"] > 0]
    after_a_death = deaths.searchsorted(story.sentence) > deaths.searchsorted(story.sentence - _MOURNED)
    return np.asarray(np.maximum(story.cues["succeeds"], after_a_death * story.cues["heir"]))


def _brought_in_as_kin(options: Options, anchors: Anchors) -> Numbers:
    """ "Karl Holm, a son of Edwin Holm" explains a newcomer by a known man, who may well be an earlier "Holm"."""
    mentions, cues = options.story.mentions, options.story.cues
    after_a_full_name = [False, *(a.sentence == b.sentence and " " in a.name for a, b in pairwise(mentions))]
    explains = (cues["forebear"] * after_a_full_name)[anchors.first] * (anchors.earlier == 0)
    return np.asarray(np.maximum(cues["relative"], cues["forebear"])[anchors.first] * (1 - explains))


def _comes_later(options: Options, anchors: Anchors) -> Numbers:
    """Whether a namesake was named before the person, or the bare name was a subject shortly before."""
    story, asked = options.story, options.mention[options.starts]
    acts = keys(options.doubt[options.starts], story.sentence[asked])[story.cues["subject"][asked] > 0]
    brought_in = keys(options.doubt, story.sentence[anchors.first])
    was_in_use = acts.searchsorted(brought_in) > acts.searchsorted(brought_in - PAUSE)
    earliness = (anchors.count > 0) / (1 + anchors.first)
    return np.asarray((anchors.count > 0) & (was_in_use | (earliness < best(options, earliness))))
