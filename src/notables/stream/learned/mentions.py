"""Where documents mention entities, and which of those places are unlikely to mean something else."""

from typing import NamedTuple

import numpy as np

from notables.stream.learned.arrays import Flags, Groups, HashTable, Ints, distinct, joined, members, only, ranges
from notables.stream.learned.forms import FormKind
from notables.stream.learned.profiles import OPENING, Profiles
from notables.stream.learned.reading import JOINING_WORDS, TITLE_WORDS, NewsBatch

MAX_EXTENSION = 3


class Matches(NamedTuple):
    """The words from ``first`` to ``last`` are a ``form`` of an entity."""

    form: Ints
    first: Ints
    last: Ints


class Mentions(NamedTuple):
    """Sorted by ``pair``, which stands for the document and the entity, and then by place.

    A capitalised word before or after a mention may make it part of another name: "Michelle" is a ``forename`` of
    "Obama". A ``clean`` mention is no such part, or is a whole name of several words.
    """

    pair: Ints
    entity: Ints
    form: Ints
    kind: Ints
    first: Ints
    last: Ints
    forename: Flags
    extended: Flags
    clean: Flags

    def groups(self) -> tuple[Groups, Ints]:
        """The mentions by pair, and each pair's first mention."""
        new = np.diff(self.pair, prepend=-1) != 0
        return Groups(np.cumsum(new) - 1, int(new.sum())), np.flatnonzero(new)


class CandidatePairs:
    """The pairs of a document and an entity. ``best`` is each one's surest mention, and those ``kept`` go with it."""

    def __init__(self, reading: NewsBatch, profiles: Profiles, mentions: Mentions, lost_surname: Ints) -> None:
        forms = profiles.forms
        groups, _ = mentions.groups()
        # These make a candidate even inside a longer name: the "Australian Treasurer" is Australia's.
        enough = (mentions.kind <= FormKind.ALIAS) | (mentions.kind == FormKind.ADJECTIVE)
        sought = forms.sought[mentions.form] | (mentions.kind == FormKind.VARIANT)
        m = only(mentions, groups.any(enough | (mentions.clean & sought))[groups.of_rows])
        self.mentions, (self.groups, firsts) = m, m.groups()
        self.size, self.entity, self.document = self.groups.size, m.entity[firsts], reading.document(m.first[firsts])
        self.as_written = (reading.case(m.first) == forms.first_case[m.form]) & (
            reading.case(m.last) == forms.last_case[m.form]
        )
        self.capitalised = reading.capitalised[m.first] | reading.capitalised[m.last]
        doubt = 64 * (m.kind > FormKind.VARIANT) + 32 * ~m.clean + 2 * m.kind + ~self.as_written
        self.best = self.groups.first(doubt == self.groups.min(doubt)[self.groups.of_rows]).astype(int)
        self.like_best = m.form == m.form[self.best][self.groups.of_rows]
        self.kept = m.clean & (self.like_best | forms.stands_alone[m.form])
        self.kept[self.best[~self.groups.any(self.kept)]] = True
        self.first, self.last = m.first[self.best], m.last[self.best]
        self.lost_surname = HashTable(lost_surname).has(m.pair[firsts])


def find_matches(reading: NewsBatch, profiles: Profiles) -> Matches:
    """The forms that make their documents candidates."""
    return _fitting(reading, profiles, Matches(*profiles.phrases.find(reading)))


def find_mentions(reading: NewsBatch, profiles: Profiles, matches: Matches) -> Mentions:
    """The matches, and the single words of their entities' names. Of two that overlap the longer wins."""
    forms = profiles.forms
    candidates = distinct(reading.document(matches.first) * profiles.size + forms.entity[matches.form])
    pair, form = members(forms.entity, candidates % profiles.size)
    single = (forms.kind[form] >= FormKind.LAST_WORD) & (forms.size[form] == 1)
    which, places = reading.find(forms.last_word[form[single]], candidates[pair[single]] // profiles.size)
    every = joined(matches, _fitting(reading, profiles, Matches(form[single][which], places, places)))
    pair = reading.document(every.first) * profiles.size + forms.entity[every.form]
    order = np.lexsort((forms.kind[every.form], -every.last, every.first, pair))
    (form, first, last), pair = only(every, order), pair[order]
    offset = candidates.searchsorted(pair) * len(reading.starts)
    free = offset + first > np.r_[-1, np.maximum.accumulate(offset + last)[:-1]][: len(first)]
    form, first, last, pair = form[free], first[free], last[free], pair[free]
    entity, kind = forms.entity[form], forms.kind[form]
    forename, goes_on = (_extends(reading, profiles, entity, *side) for side in ((first, -1), (last, 1)))
    whole = ((kind <= FormKind.VARIANT) | (kind == FormKind.TURNED)) & (last > first)
    whole &= ~(goes_on & profiles.person[entity])  # Martin Luther is not in "Martin Luther King".
    clean = (whole | ~(forename | goes_on)) & ~_covered(reading, profiles, matches, first, last)
    return Mentions(pair, entity, form, kind, first, last, forename, forename | goes_on, clean)


def _fitting(reading: NewsBatch, profiles: Profiles, matches: Matches) -> Matches:
    """Those that the case allows: "us" is not "US", and a short form or a person's nickname keeps its capital."""
    form, first = only(profiles.forms, matches.form), matches.first
    case, person = reading.case(first), profiles.person[form.entity]
    title_case = (form.first_case == 1) & (form.last_case == 1)
    loose = (form.kind <= FormKind.PLURAL) & ~(person & (form.size == 1))
    loose |= ((form.kind == FormKind.TURNED) | (form.kind == FormKind.PART)) & ~title_case
    fits = np.where(form.acronym, case == 2, loose | (case > 0) | (form.first_case == 0))
    # "Apple" for "Apple Inc." is not meant by the headline of a text on apples.
    first_word = (form.kind == FormKind.VARIANT) | (form.kind == FormKind.WORD) | (person & (form.kind > FormKind.NAME))
    doubtful = np.flatnonzero(fits & first_word & (form.size == 1) & title_case)
    doubtful = doubtful[reading.explained[first[doubtful]]] if len(doubtful) else doubtful
    if len(doubtful):
        fits[doubtful] = ~reading.has_in_lower_case(first[doubtful])
    return only(matches, fits)


def _extends(reading: NewsBatch, profiles: Profiles, entity: Ints, places: Ints, step: int) -> Flags:
    """Whether the name goes on, one way from each word, with a word that is not the entity's."""
    extends, rows = np.zeros(len(places), bool), np.arange(len(places))
    for distance in range(1, MAX_EXTENSION + 1):
        rows = rows[reading.is_name[places[rows] + step * distance]]
        rows = rows[reading.in_one_name(places[rows] + step * distance + (step < 0))]
        at = places[rows] + step * distance
        own, word = profiles.spells(entity[rows], reading.openings(OPENING, at)), reading.hashes[at]
        other = ~JOINING_WORDS.has(word) | (reading.lengths[at] == 1)
        extends[rows] = ~own & other & ~(TITLE_WORDS.has(word) & (step < 0))
        rows = rows[own]
    return extends


def _covered(reading: NewsBatch, profiles: Profiles, matches: Matches, first: Ints, last: Ints) -> Flags:
    """Whether each span lies inside a longer followed name."""
    names = only(matches, profiles.forms.kind[matches.form] <= FormKind.ALIAS)
    which, places = ranges(names.first, names.last + 1)
    longest = np.zeros(len(reading.starts), np.int64)
    np.maximum.at(longest, places, (names.last - names.first)[which])
    return np.minimum(longest[first], longest[last]) > last - first
