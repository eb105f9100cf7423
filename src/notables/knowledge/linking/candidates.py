"""The known people whom a name set might be, and how their names meet."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from notables.knowledge.vocabulary import looks_like_a_thing
from notables.names.forms import forms
from notables.names.parts import cannot_be_one, parse
from notables.records import Meaning
from notables.text import fold

Bearers = Mapping[str, Sequence[Meaning]]
"""Entities by the id of a Form."""


class Match(StrEnum):
    """How a name in the text meets an entity, from the surest way to the least sure."""

    MAIN = "main name"
    ALIAS = "alias"  # Or a redirect, or the text of links.
    RESPELT = "respelt"  # The text's name is the entity's once both are normalised.
    SHORTENED = "shortened"  # The text has a shorter name than the knowledge.
    EXTENDED = "extended"  # The text has a longer one.


_UNSURE = {Match.RESPELT: 1, Match.SHORTENED: 2, Match.EXTENDED: 3}
"""The matches that no source states."""


class Candidate(NamedTuple):
    """``name`` is the set's variant that meets the entity best, and ``names`` are all that meet it."""

    meaning: Meaning
    name: str
    match: Match
    names: frozenset[str]


class Known(NamedTuple):
    """Who is ``called`` by a form in some source, and who ``may_be_called`` so by the rules of names."""

    called: Bearers
    may_be_called: Bearers


def sought_forms(variants: Sequence[str]) -> set[str]:
    """The ids of the Forms under which the candidates of a name set are found."""
    return {form for name in variants for form, _ in _spellings(name)}


def candidates(variants: Sequence[str], known: Known) -> list[Candidate]:
    """Each entity once, under its best match. Things, and people whose names contradict the set's, are left out."""
    ordered = sorted(variants, key=lambda name: (-parse(name).size, name))
    full_names = [name for name in ordered if parse(name).size > 1]
    numbered = any(set(parse(name).numbers) - {"i"} for name in full_names)
    met: dict[str, list[tuple[Meaning, str, Match]]] = defaultdict(list)
    for name in ordered:
        for meaning, match in _matches(name, known):
            # A bare name says nothing of someone who also has a full one, unless it is a whole name: "Charlemagne".
            if name in full_names or (meaning.person and (not full_names or (match is Match.MAIN and not numbered))):
                met[meaning.entity].append((meaning, name, match))

    found = []
    for own in met.values():
        # A full name that a source gives is surer than a fuller one that the rules of names make fit.
        meaning, name, match = min(own, key=lambda one: (one[1] not in full_names, _UNSURE.get(one[2], 0)))
        # A name that the entity is known by is its own, however unlike its main one: "Octavian" for "Augustus".
        given = {name for _, name, match in own if match not in _UNSURE}
        if not is_thing(meaning) and not any(
            _differ(other, meaning.name) for other in full_names if other not in given
        ):
            found.append(Candidate(meaning, name, match, frozenset(name for _, name, _ in own)))
    return found


def _differ(written: str, known: str) -> bool:
    """Philip of Anjou became Philip V of Spain, so a realm contradicts only beside a number."""
    ours = parse(written)
    return cannot_be_one(ours if ours.numbers else ours._replace(realm=()), parse(known))


def is_thing(meaning: Meaning) -> bool:
    """By what a source says, or else by a title such as "Richard_III_(play)"."""
    return not meaning.person and (meaning.person is False or looks_like_a_thing(meaning.entity))


def _matches(name: str, known: Known) -> Iterable[tuple[Meaning, Match]]:
    """The surest first."""
    for form, match in _spellings(name):
        for meaning in known.called.get(form, ()):
            main = fold(meaning.name) == form
            if main or " " in form or match is not Match.EXTENDED:  # "Qutuz of Egypt" is Qutuz, and not just any.
                yield meaning, Match.MAIN if main and match is Match.ALIAS else match
        if match is not Match.EXTENDED:
            for meaning in known.may_be_called.get(form, ()):
                yield meaning, Match.SHORTENED if parse(meaning.name).size > parse(name).size else Match.RESPELT


@lru_cache(maxsize=1 << 14)
def _spellings(name: str) -> tuple[tuple[str, Match], ...]:
    return tuple(_each_spelling(name))


def _each_spelling(name: str) -> Iterator[tuple[str, Match]]:
    """The name as it is written, its other spellings, and what it can be cut to, short of a surname."""
    yield fold(name), Match.ALIAS
    for form in forms(name):
        words = form.id.split()
        if form.id == fold(name):
            continue
        if form.whole:
            yield form.id, Match.RESPELT
        elif (len(words) > 1 and len(words[0]) > 1) or (parse(name).stems == (form.id,) and not parse(name).numbers):
            yield form.id, Match.EXTENDED
