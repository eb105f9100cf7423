"""The options that are ruled out however likely the networks find them."""

import numpy as np

from notables.names.sex import MALE, marital_title, sex_of_title
from notables.people.choosing.anchors import keys
from notables.people.choosing.options import Options
from notables.people.choosing.story import Numbers
from notables.people.components import Component

_KINDS = {MALE: 0, "married": 1, "unmarried": 2}
LIFETIME = 60
"""A peerage that is used more years than this from the middle of a holder's own mentions is another holder's."""


def without_the_excluded(options: Options, chances: Numbers) -> Numbers:
    """The chances, with almost none left for the rows that are ruled out."""
    chances[_in_another_holders_time(options) | _under_a_second_title(options, chances)] *= 1e-6
    return np.asarray(chances / np.add.reduceat(chances, options.starts)[options.question])


def _under_a_second_title(options: Options, chances: Numbers) -> Numbers:
    """Nobody is two of Mr., Mrs. and Miss Bronte, so each person keeps the one that fits them best."""
    kinds = np.array([_KINDS.get(marital_title(title) or sex_of_title(title), -1) for title in options.story.titles])
    kind, excluded = kinds[options.story.title[options.mention]], np.zeros(len(chances), dtype=bool)
    if kinds.max() > 0 and len(rows := np.flatnonzero((kind >= 0) & ~options.unnamed)):
        _, pair = np.unique(keys(options.doubt[rows], options.person[rows]), return_inverse=True)
        total, count = np.zeros((2, pair.max() + 1, len(_KINDS)))
        np.add.at(total, (pair, kind[rows]), chances[rows])
        np.add.at(count, (pair, kind[rows]), 1)
        excluded[rows] = kind[rows] != (total / np.sqrt(count + 1)).argmax(axis=1)[pair]
    return excluded


def _in_another_holders_time(options: Options) -> Numbers:
    """A peerage passes on, so the "Earl of Essex" or "Essex" of 1642 is not the earl who died in 1540."""
    excluded = np.zeros(len(options.person), dtype=bool)
    story = options.story
    for index, (short, fits, *_) in enumerate(options.doubts):
        for person in (person for person in fits if _is_their_peerage(short, person)):
            years = story.year[[story.number[mention] for mention in person.mentions]]
            if len(years := years[~np.isnan(years)]):
                rows = np.flatnonzero((options.doubt == index) & (options.person == options.people.index(person)))
                gaps = np.abs(story.year[options.mention[rows]] - np.median(years))
                excluded[rows[gaps > LIFETIME]] = True
    return excluded


def _is_their_peerage(short: Component, person: Component) -> bool:
    """Whether the short name is the rank or the seat of a named peer, and not his surname too."""
    parts = short.names[0].parts
    seat, theirs = parts.core or parts.realm, [name.parts for name in person.names]
    has_seat = any(own.rank and own.core and own.realm == seat for own in theirs)
    return has_seat and not any(own.core[-len(seat) :] == seat for own in theirs)
