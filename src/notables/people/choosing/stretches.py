"""What a whole stretch of the work says for each option. A chapter that keeps using a bare name is about one bearer."""

import numpy as np

from notables.names.parts import regnal_number
from notables.people.choosing.anchors import STRIDE, Anchors, Features, best, damped, keys, share
from notables.people.choosing.options import Options
from notables.people.choosing.story import Numbers

_SILENCE = 80
"""A stretch ends where its name goes unused for more sentences than this."""
_MARGIN = 15
"""Someone who is named within so many sentences of a stretch's ends is named in it."""
_LIFETIME, _AGE = 45, 90
"""Years between a stretch and a person, from which they begin to count against the person, and count in full."""


def stretch_of(options: Options) -> Numbers:
    """For each mention in doubt, the number of its stretch."""
    uses = keys(options.doubt[options.starts], options.story.sentence[options.mention[options.starts]])
    return np.cumsum(np.diff(uses, prepend=-STRIDE) > _SILENCE) - 1


def stretches(options: Options, anchors: Anchors) -> Features:
    story, asked, number = options.story, options.mention[options.starts], stretch_of(options)
    uses = np.bincount(number)
    stops, stretch = np.cumsum(uses), number[options.question]
    first, last = story.sentence[asked[stops - uses]][stretch], story.sentence[asked[stops - 1]][stretch]
    length, named = damped(uses - 1)[stretch], ~options.unnamed

    places = keys(anchors.person, story.sentence[anchors.mention])
    start = places.searchsorted(keys(options.person, first - _MARGIN))
    stop = places.searchsorted(keys(options.person, last + _MARGIN), "right")
    is_one_of_several = np.bincount(options.question, named)[options.question] > 1
    acting = np.concatenate([[0], np.cumsum(story.cues["subject"][anchors.mention])])
    yield "length of the stretch", length
    yield "share of the stretch", share(options, stop - start)
    yield "acts in the stretch", damped(acting[stop] - acting[start])
    _, pair, count = np.unique(keys(options.doubt, options.person), return_inverse=True, return_counts=True)
    yield "named amid its uses", (np.bincount(pair, stop > start) / count * damped(count))[pair] * (1 - is_one_of_several)
    yield "absent from the stretch", named * (stop == start) * length
    yield "named only after the stretch", named * (stop == start) * (anchors.earlier == 0) * length

    eras = story.era[asked]
    middle = eras[np.lexsort((eras, number))][stops - uses + (uses - 1) // 2][stretch]
    gap = _years_from(options, anchors, middle)
    yield "an age from the stretch", named * (stop == start) * length * np.clip((gap - _LIFETIME) / (_AGE - _LIFETIME), 0, 1)


def _years_from(options: Options, anchors: Anchors, years: Numbers) -> Numbers:
    """For each row, how far its year is from the nearest in which the person is named; 0 if either has no year."""
    story = options.story
    theirs = np.concatenate([story.era[anchors.mention], story.year[anchors.mention]])
    known = ~np.isnan(theirs)
    own = np.sort(keys(np.tile(anchors.person, 2)[known], theirs[known].astype(int)))
    own = np.concatenate([[-STRIDE], own, [STRIDE * (len(options.people) + 1)]])
    wanted = keys(options.person, np.nan_to_num(years).astype(int))
    at = own.searchsorted(wanted)
    gap = np.minimum(wanted - own[at - 1], own[at] - wanted)
    return np.asarray(gap * (gap < STRIDE // 2) * ~np.isnan(years))


def succession(options: Options, anchors: Anchors) -> Features:
    """Earlier rulers of a name are recalled by their numbers, so the bare name is usually the latest one's."""
    story = options.story
    numbers = np.array([max(regnal_number(name.parts) for name in person.names) for person in options.people])
    number = numbers[options.person] * ~options.unnamed
    soon = (anchors.later > 0) & (story.sentence[anchors.next] - story.sentence[options.mention] <= _MARGIN)
    known = number * ((anchors.earlier > 0) | soon)
    direct = best(options, known) - number
    yield "the latest of the name", (known > 0) & (direct == 0) & (np.bincount(options.question, number > 0) > 1)[options.question]
    yield "has a successor", (number > 0) & (direct > 0) & (direct <= 2)
    ahead = (anchors.earlier == 0) & ~soon
    yield "a later ruler, not yet named", ahead * (number > 1)
    yield "the first ruler, not yet named", ahead * (number == 1)
