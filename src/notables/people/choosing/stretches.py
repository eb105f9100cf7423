"""What a whole stretch of the work says for each option. A chapter that keeps using a bare name is about one bearer."""

import numpy as np

from notables.names.parts import regnal_number
from notables.people.choosing.anchors import STRIDE, Anchors, Features, best, damped, keys
from notables.people.choosing.options import Options
from notables.people.choosing.story import Numbers

_SILENCE = 80
"""A stretch ends where its name goes unused for more sentences than this."""
_MARGIN = 15
"""Someone who is named within so many sentences of a stretch's ends is named in it."""
_MINORITY = 20
"""A ruler is seldom named, without his number, so many years before the text brings him in."""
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
    yield "length of the stretch", length
    _, pair, count = np.unique(keys(options.doubt, options.person), return_inverse=True, return_counts=True)
    yield (
        "named amid its uses",
        (np.bincount(pair, stop > start) / count * damped(count))[pair] * (1 - is_one_of_several),
    )

    absent = named * (stop == start) * length
    yield "an age from the stretch", absent * _distance(options, anchors, number) if absent.any() else absent


def _distance(options: Options, anchors: Anchors, number: Numbers) -> Numbers:
    """From 0 to 1, how far the middle year of each row's stretch is from any in which the person is named."""
    story, uses = options.story, np.bincount(number)
    eras = story.era[options.mention[options.starts]]
    middle = eras[np.lexsort((eras, number))][np.cumsum(uses) - uses + (uses - 1) // 2][number[options.question]]
    gap = np.minimum.reduce([*anchors.years_around(story.era, middle), *anchors.years_around(story.year, middle)])
    return np.asarray((gap < STRIDE // 2) * np.clip((gap - _LIFETIME) / (_AGE - _LIFETIME), 0, 1))


def succession(options: Options, anchors: Anchors) -> Features:
    """Earlier rulers of a name are recalled by their numbers, so the bare name is usually the latest one's."""
    story = options.story
    numbers = np.array([max(regnal_number(name.parts) for name in person.names) for person in options.people])
    number = numbers[options.person] * ~options.unnamed
    soon = (anchors.later > 0) & (story.sentence[anchors.next] - story.sentence[options.mention] <= _MARGIN)
    known = number * ((anchors.earlier > 0) | soon)
    reigns_since = best(options, known) - number
    has_a_line = np.bincount(options.question, number > 0)[options.question] > 1
    yield "the latest of the name", (known > 0) & (reigns_since == 0) & has_a_line
    yield "has a successor", (number > 0) & (reigns_since > 0) & (reigns_since <= 2)
    ahead = (anchors.earlier == 0) & ~soon
    yield "a later ruler, not yet named", ahead * (number > 1)
    too_early = np.nan_to_num(story.year[anchors.first] - story.year[options.mention]) > _MINORITY
    is_ahead = (anchors.earlier == 0) & (number > 1) & too_early & (story.dated[options.mention] == 1)
    yield "a later ruler, ahead of his years", 2 * is_ahead * story.dated[anchors.first]
    yield "the founder of the line", ahead * (number == 1) * (best(options, known) == 0) * (best(options, number) > 1)
