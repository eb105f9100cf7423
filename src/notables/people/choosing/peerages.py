"""A peerage passes on, so the "Earl of Essex" or "Essex" of 1642 is not the earl who died in 1540."""

import numpy as np

from notables.people.choosing.options import Options
from notables.people.choosing.story import Numbers
from notables.people.components import Component

LIFETIME = 60
"""A peerage that is used more years than this from the middle of a holder's own mentions is another holder's."""


def without_other_holders(options: Options, chances: Numbers) -> Numbers:
    """The chances, with almost none left for a holder in whose time the mention does not stand."""
    story = options.story
    for index, (short, fits, *_) in enumerate(options.doubts):
        for person in (person for person in fits if _is_their_peerage(short, person)):
            years = story.year[[story.number[mention] for mention in person.mentions]]
            if len(years := years[~np.isnan(years)]):
                rows = np.flatnonzero((options.doubt == index) & (options.person == options.people.index(person)))
                gaps = np.abs(story.year[options.mention[rows]] - np.median(years))
                chances[rows[gaps > LIFETIME]] *= 1e-6
    return np.asarray(chances / np.add.reduceat(chances, options.starts)[options.question])


def _is_their_peerage(short: Component, person: Component) -> bool:
    """Whether the short name is the rank or the seat of a named peer, and not his surname too."""
    parts = short.names[0].parts
    seat, theirs = parts.core or parts.realm, [name.parts for name in person.names]
    has_seat = any(own.rank and own.core and own.realm == seat for own in theirs)
    return has_seat and not any(own.core[-len(seat) :] == seat for own in theirs)
