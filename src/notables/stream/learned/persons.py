"""Which mentions of a story are a followed person's, and not those of another bearer of the surname."""

from collections import defaultdict
from functools import lru_cache
from itertools import pairwise

import numpy as np

from notables.names.forms import forms
from notables.names.parts import cannot_be_one, parse
from notables.names.sex import sex_of_title
from notables.names.titles import TITLES, split_title
from notables.records import Mention, Sentence
from notables.stream.learned.arrays import Flags, HashTable, Ints, joined, only
from notables.stream.learned.forms import FormKind
from notables.stream.learned.identity import could_mean, is_full_name
from notables.stream.learned.mentions import Matches, Mentions
from notables.stream.learned.profiles import SEXES, Profiles
from notables.stream.learned.reading import NewsBatch
from notables.stream.learned.words import hashes_of

MAX_GIVEN_NAMES = 3
MAX_CHOICES = 2000
"""How many occurrences of one surname in one document are given to their bearers."""
RARE_NAME = 6.0
"""Bits. A capitalised word before a surname is taken for a given name if it is known as one, or is rarer than this."""

_UNNAMED = "Zzyzx"
"""Stands for the given name that a story leaves out, so that its bearer is kept apart from those whom it names."""
_TITLES = sorted(filter(str.isalnum, TITLES))
_TITLE_NUMBERS = HashTable(hashes_of(_TITLES))
_TITLE_SEXES = np.array([*(SEXES[sex_of_title(title)] for title in _TITLES), 0])


def by_surname(reading: NewsBatch, profiles: Profiles, matches: Matches) -> Matches:
    """The matches with other spellings of people's names added, and without surnames that hardly mean their entity.

    "Donald J. Trump" is found by its surname, and is a spelling if `names.forms` says so.
    """
    entity = profiles.forms.entity[matches.form]
    surname = profiles.person[entity] & (profiles.forms.kind[matches.form] == FormKind.LAST_WORD)
    found, entity = only(matches, surname), entity[surname]
    first = found.first.copy()
    for distance in range(1, MAX_GIVEN_NAMES + 1):
        at = np.maximum(found.last - distance, 0)
        initial = (reading.hashes[at] == profiles.initial[entity]) & ~reading.is_name[at - 1]
        first = np.where(
            ((reading.hashes[at] == profiles.given_name[entity]) | initial) & reading.capitalised[at], at, first
        )
    plain = (found.last - first == 1) & (reading.lengths[first] > 1) & (profiles.features["words"][entity] == 2)
    rows = [
        row
        for row in np.flatnonzero((first < found.last) & ~plain).tolist()
        if _is_spelling(reading.written(first[row], found.last[row]), profiles.entities[entity[row]].names)
    ]
    spellings = Matches(profiles.other_spelling[entity[rows]], first[rows], found.last[rows])
    return joined(only(matches, ~surname), spellings, only(found, could_mean(reading, profiles, entity, found.first)))


@lru_cache(maxsize=1 << 14)
def _is_spelling(written: str, names: tuple[str, ...]) -> bool:
    """Whether it is the main name, or one of the two shortens the other, and no alias has other middle names."""
    if "," in written or " and " in written or "\n\n" in written:
        return False
    ours, theirs = ({form.id: form.whole for form in forms(text) if " " in form.id} for text in (written, names[0]))
    own = parse(written)
    longer = [parts for parts in map(parse, names) if parts.stems[2:] and parts.stems[:1] == own.stems[:1]]
    fits = not longer or not all(cannot_be_one(own, parts) for parts in longer)
    return fits and any(ours[id] or theirs[id] for id in ours.keys() & theirs.keys())


def choose(reading: NewsBatch, profiles: Profiles, m: Mentions) -> tuple[Mentions, Ints]:
    """The mentions without other people's, and the pairs in which the surname alone mostly means someone else.

    Where a story has one bearer of a surname, and brings them in by their full name, there is nothing to choose. The
    other stories go to `who_is_meant`, which chooses for `notables.rank` too.
    """
    (groups, firsts), person = m.groups(), profiles.person[m.entity]
    pair, full, surname = groups.of_rows, is_full_name(profiles, m), person & (m.kind == FormKind.LAST_WORD)
    titled, title = reading.follows_title(m.first), _TITLE_NUMBERS.find(reading.hashes[m.first - 1])
    other_sex = surname & titled & (_TITLE_SEXES[title] * profiles.sex[m.entity] == 2)
    lone = surname & ~m.forename & ~other_sex
    other = surname & m.forename & _is_given_name(reading, profiles, m.first - 1)
    other |= (
        lone & m.extended & profiles.people.given_names.has(reading.hashes[m.first]) & (reading.gap(m.last + 1) == 1)
    )
    has_full, has_other = groups.any(full), groups.any(other)
    unnamed = _opens_with_someone_else(reading, profiles, m, lone & m.clean, full, other)
    asked = (groups.any(lone & m.clean) & has_full & has_other) | unnamed
    theirs = ~other_sex & ~(lone & (has_other & ~has_full)[pair])
    stories: dict[tuple[int, int], list[int]] = defaultdict(list)
    for first in firsts[asked].tolist():
        stories[int(reading.document(m.first[first])), profiles.last_name[m.entity[first]]].append(pair[first])
    bounds = np.append(firsts, len(pair))
    for (document, word), pairs in stories.items():
        names = [profiles.entities[entity].names for entity in m.entity[firsts[pairs]]]
        meant = _meant(reading, profiles, document, word, names, bool(unnamed[pairs].any()))
        for own, (name, *_) in zip(pairs, names, strict=True):
            for row in bounds[own] + np.flatnonzero(lone[bounds[own] : bounds[own + 1]]):
                who = meant.get(m.first[row], name)
                theirs[row] = who == name if who is not None else not has_full[own]
    lost = groups.sum(lone & ~theirs) > groups.sum(lone & theirs)
    theirs &= ~(person & (m.kind == FormKind.WORD) & ~(has_full[pair] & reading.is_name[m.first]))
    return only(m, theirs), m.pair[firsts[lost]]


def _opens_with_someone_else(
    reading: NewsBatch, profiles: Profiles, m: Mentions, lone: Flags, full: Flags, other: Flags
) -> Flags:
    """For each pair, whether the surname comes before any full name, and means none of those who are named later.

    News brings people in by their full name, unless an office or their fame says who they are. So a text that has
    "President Obama", or just "Obama", and only then "Michelle Obama", speaks of two people.
    """
    groups, _ = m.groups()
    pair, before = groups.of_rows, reading.hashes[m.first - 1]
    first_named = groups.where(full | other).min(m.first[full | other], 0)
    early = lone & (m.first >= reading.body[reading.document(m.first)]) & (m.first < first_named[pair])
    household = profiles.people.household_name(profiles.last_name[m.entity])
    is_household = (full & (profiles.given_name[m.entity] == household)) | (other & (before == household))
    office = reading.follows_title(m.first) & (_TITLE_SEXES[_TITLE_NUMBERS.find(before)] == 0)
    best_known = (profiles.surname_odds[0][m.entity] > 0) & profiles.famous[m.entity]
    may_hold_it = groups.any(full & (office | best_known))[pair] | (
        groups.any(full)[pair] & profiles.hold(m.entity, before)
    )
    return groups.any(early & ((office & ~may_hold_it) | (household != 0))) & ~groups.any(is_household)


def _is_given_name(reading: NewsBatch, profiles: Profiles, at: Ints) -> Flags:
    """So "Republican Trump" and "Monday Obama" are no further bearers."""
    word = reading.hashes[at]
    rare = reading.vocabulary.figures(word).rarity > RARE_NAME
    return np.asarray(
        reading.capitalised[at] & (profiles.people.given_names.has(word) | rare | (reading.lengths[at] == 1))
    )


def _meant(
    reading: NewsBatch, profiles: Profiles, document: int, surname: int, followed: list[tuple[str, ...]], unnamed: bool
) -> dict[int, str | None]:
    """For each place of a surname, the main name of the followed person who is meant.

    It is empty for another bearer, and None for someone whom the story calls by the surname only. ``unnamed``
    says that the story opens with such a person. Whoever the text brings in first is taken for its subject.
    """
    from notables.people.meant import KnownPerson, who_is_meant

    lasts = reading.find(np.array([surname]), np.array([document]))[1]
    lasts = lasts[reading.capitalised[lasts]][:MAX_CHOICES]
    start, end = reading.start[document], reading.end[document]
    openings = reading.opening_places[slice(*reading.opening_places.searchsorted([start, end]))]
    edges = [*reading.starts[openings].tolist(), int(reading.offsets[2 * document + 2])]
    untitled = [Sentence("")] * int(start == reading.body[document])
    sentences = untitled + [Sentence(reading.text[low:high].rstrip(), paragraph=1) for low, high in pairwise(edges)]
    before = np.maximum(lasts[:, None] - np.arange(MAX_GIVEN_NAMES + 1), 1).ravel()
    in_name = reading.in_one_name(before) & _is_given_name(reading, profiles, before - 1)
    joins = (reading.follows_title(before) | in_name) & ~reading.opens[before]
    firsts = lasts - joins.reshape(len(lasts), -1).cumprod(axis=1).sum(axis=1)
    places: dict[Mention, int] = {}
    subject, numbers = "", (openings.searchsorted(lasts, "right") - 1).tolist()
    for first, last, number in zip(firsts.tolist(), lasts.tolist(), numbers, strict=True):
        title, name = split_title(reading.written(first, last))
        high = int(reading.ends[last]) - edges[number]
        low = high - len(name)
        if not subject and last >= reading.body[document]:
            subject = name = f"{_UNNAMED} {name}" if unnamed and " " not in name else name
        places[Mention(number + len(untitled), low, high, name, title)] = last
    known = list({names[0]: KnownPerson(names[0], names) for names in followed}.values())
    return {
        places[mention]: (person.entity or "")
        if any(" " in name and _UNNAMED not in name for name in person.variants)
        else None
        for person in who_is_meant(sentences, list(places), title=subject, known=known)
        for mention in person.mentions
    }
