"""The known people whom a name set might be, and how their names meet."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from notables.knowledge.vocabulary import looks_like_a_thing
from notables.names.forms import forms
from notables.names.parts import Parts, cannot_be_one, parse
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


class Candidate(NamedTuple):
    """``name`` is the set's fullest variant that meets the entity."""

    meaning: Meaning
    name: str
    match: Match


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
    has_full_name = parse(ordered[0]).size > 1
    found: dict[str, Candidate] = {}
    own_names: set[tuple[str, str]] = set()
    for name in ordered:
        bare = parse(name).size < 2
        for meaning, match in _matches(name, known):
            if match in (Match.MAIN, Match.ALIAS):
                own_names.add((meaning.entity, name))
            # A bare name says nothing of someone who also has a full one, unless it is a whole name: "Charlemagne".
            if not (bare and (not meaning.person or (has_full_name and match is not Match.MAIN))):
                found.setdefault(meaning.entity, Candidate(meaning, name, match))

    def contradicts(meaning: Meaning) -> bool:
        """A name that the entity is known by is its own, however unlike its main one: "Octavian" for "Augustus"."""
        others = (name for name in ordered if (meaning.entity, name) not in own_names)
        return has_full_name and any(_differ(parse(name), parse(meaning.name)) for name in others)

    return [c for c in found.values() if not is_thing(c.meaning) and not contradicts(c.meaning)]


def _differ(ours: Parts, theirs: Parts) -> bool:
    """The Duke of Gloucester became Richard III of England, so the realms of two ranks are not compared."""
    return cannot_be_one(
        ours._replace(realm=()) if ours.rank and ours.rank != theirs.rank and not ours.numbers else ours, theirs
    )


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
