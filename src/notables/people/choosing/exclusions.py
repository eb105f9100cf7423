"""The options that are ruled out however likely the networks find them."""

import numpy as np

from notables.names.parts import parse
from notables.names.sex import MALE, marital_title, sex_of_title
from notables.names.spelling import GIVEN_NAMES
from notables.people.choosing.anchors import keys
from notables.people.choosing.cues import is_of_kind, last_title
from notables.people.choosing.fame import fame
from notables.people.choosing.options import Options
from notables.people.choosing.story import Numbers
from notables.people.components import Component

_KINDS = {MALE: 0, "married": 1, "unmarried": 2}
_MANY_USES, _FEW_NAMINGS, _NEAR = 8, 2, 30
LIFETIME = 60
"""A peerage that is used more years than this from the middle of a holder's own mentions is another holder's."""


def without_the_excluded(options: Options, chances: Numbers) -> Numbers:
    """The chances, with almost none left for the rows that are ruled out."""
    chances[_in_another_holders_time(options) | _only_passing(options)] *= 1e-6
    chances[_under_a_second_title(options, chances)] *= 1e-6
    return np.asarray(chances / np.add.reduceat(chances, options.starts)[options.question])


def _only_passing(options: Options) -> Numbers:
    """Someone who is named once or twice does not have a much used given name, except near those places.

    That holds for a stranger to the work, and for a count or a princess where the name is also a sovereign's.
    The sovereign's title is not theirs even there.
    """
    excluded, story = np.zeros(len(options.person), dtype=bool), options.story
    for index, (short, fits, *_) in enumerate(options.doubts):
        if len(short.mentions) < _MANY_USES or short.size != 1 or not short.names[0].parts.core:
            continue
        word = short.names[0].parts.stems[0]
        is_crowned = sum(_is_a_throne(mention.title) for mention in short.mentions) > 1
        for person in fits:
            if person is options.subject or len(person.mentions) > len(short.mentions):
                continue
            named = [mention.sentence for mention in person.mentions if parse(mention.name).stems[:1] == (word,)]
            if not 0 < len(named) <= _FEW_NAMINGS or any(name.parts.numbers for name in person.names):
                continue
            is_lesser = is_crowned and _is_no_sovereign(person)
            if is_lesser or _is_a_stranger(person, word, options):
                rows = np.flatnonzero((options.doubt == index) & (options.person == options.people.index(person)))
                excluded[rows] = np.abs(story.sentence[options.mention[rows], None] - named).min(axis=1) > _NEAR
                thrones = np.array([is_lesser and _is_a_throne(title) for title in story.titles])
                excluded[rows] |= thrones[story.title[options.mention[rows]]]
    return excluded


def _is_a_throne(title: str) -> bool:
    return bool(title) and is_of_kind(last_title(title), "thrones")


def _is_no_sovereign(person: Component) -> bool:
    """True for a count or a princess who is never called more."""
    titles = {mention.title for mention in person.mentions} | {name.parts.rank for name in person.names}
    return any(titles) and not any(map(_is_a_throne, titles))


def _is_a_stranger(person: Component, word: str, options: Options) -> bool:
    """Whether the word is a common given name, and the person has a surname that the work has nowhere else."""
    surnames = {name.parts.stems[-1] for name in person.names if len(name.parts.stems) > 1}
    uses = sum(options.story.surnames[surname] for surname in surnames)
    return word in GIVEN_NAMES and 0 < uses <= len(person.mentions) and not fame([person])[0]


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
