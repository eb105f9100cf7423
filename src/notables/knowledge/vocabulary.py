"""The terms of ``vocabulary.toml``, and which types make their members persons."""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from notables.knowledge.records import Fact, Says

# WordNet 3.0 numbers its nouns by kind: first the most general ones, and all persons in one stretch.
_GENERAL_SYNSETS = range(100_000_000, 100_034_479)
_PERSON_SYNSETS = range(109_483_738, 111_408_559)


@cache
def _terms() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


@cache
def read_languages() -> frozenset[str]:
    """The language tags that count as English."""
    return frozenset(_terms()["languages"])


def expand(name: str) -> str:
    """The IRI of "rdfs:label". A name with another prefix stays as it is."""
    prefix, _, rest = name.partition(":")
    return _terms()["prefixes"][prefix] + rest if prefix in _terms()["prefixes"] else name


@cache
def predicates() -> dict[str, str]:
    """The rule for each predicate that is read, by IRI."""
    return {expand(name): rule for rule, names in _terms()["predicates"].items() for name in names}


@cache
def _roots() -> dict[str, bool]:
    return dict.fromkeys(_terms()["types"]["other"], False) | dict.fromkeys(_terms()["types"]["person"], True)


def is_person_type(key: str) -> bool | None:
    """Whether a type's members are persons, as far as its id tells without the hierarchy."""
    if key not in _roots() and key.startswith("wordnet_") and (synset := key[-9:]).isdecimal():
        return None if int(synset) in _GENERAL_SYNSETS else int(synset) in _PERSON_SYNSETS
    return _roots().get(key)


@cache
def nouns(kind: str) -> frozenset[str]:
    """The words for a "person" or a "thing" in a page's first sentence."""
    return frozenset(_terms()["nouns"][kind].split())


def instance_of(key: str, item: str) -> Iterator[Fact]:
    """Wikidata's P31. Every person there is an instance of "human" itself, so any other class speaks against."""
    yield Fact(key, Says.TYPE, item)
    if not _roots().get(item):
        yield Fact(key, Says.PERSON, "", 0)
