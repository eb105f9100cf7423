"""The terms of ``vocabulary.toml``, and which types make their members persons."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from notables.errors import NotablesError
from notables.knowledge.records import Fact, Says

TIES = ("parent", "child", "spouse", "sibling", "successor", "predecessor")
"""The rules of ``[predicates]`` that tie two people."""

# WordNet 3.0 numbers its nouns by kind: first the most general ones, and all persons in one stretch.
_GENERAL_SYNSETS = range(100_000_000, 100_034_479)
_PERSON_SYNSETS = range(109_483_738, 111_408_559)
_LIFE_CATEGORY = re.compile(r"(?:Category:|wikicat_)(?:Living_[Pp]eople|[0-9]+s?(?:_BC)?_(?:births|deaths))")
_AFTER_THE_HEAD = re.compile(r" (?:of|in|from|to|at|by|for|on|with|who|\w+ed (?:in|to|by|at|for|on|with)) | \(")


@cache
def _terms() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


@cache
def read_languages() -> frozenset[str]:
    """The language tags that count as English."""
    return frozenset(_terms()["languages"])


def language_codes(languages: Iterable[str]) -> list[str]:
    """The codes that a user gave, in small letters. "German" is refused, since it would match nothing."""
    codes = sorted({code.lower() for code in ([languages] if isinstance(languages, str) else languages)})
    if bad := [code for code in codes if not re.fullmatch(r"[a-z]{2,3}(?:-[a-z0-9]{1,8})*", code)]:
        raise NotablesError(f"{bad[0]!r} is not a language code, such as de or pt-br")
    return codes


def expand(name: str) -> str:
    """The IRI of "rdfs:label". A name with another prefix stays as it is."""
    prefix, _, rest = name.partition(":")
    return _terms()["prefixes"][prefix] + rest if prefix in _terms()["prefixes"] else name


@cache
def predicates() -> dict[str, str]:
    """The rule for each predicate that is read, by IRI."""
    rules = {expand(name): rule for rule, names in _terms()["predicates"].items() for name in names}
    return rules | {iri.replace("http://schema.org/", "https://schema.org/"): rule for iri, rule in rules.items()}


def predicates_of(rules: Iterable[str]) -> list[str]:
    """The predicates of these rules, with their prefixes, as a query writes them."""
    return [name for rule in rules for name in _terms()["predicates"][rule]]


@cache
def _roots() -> dict[str, bool]:
    return dict.fromkeys(_terms()["types"]["other"], False) | dict.fromkeys(_terms()["types"]["person"], True)


def is_person_type(key: str) -> bool | None:
    """Whether a type's members are persons, as far as its id tells without the hierarchy."""
    if key in _roots():
        return _roots()[key]
    if key.startswith("wordnet_") and (synset := key[-9:]).isdecimal():
        return None if int(synset) in _GENERAL_SYNSETS else int(synset) in _PERSON_SYNSETS
    if _LIFE_CATEGORY.fullmatch(key):
        return True
    if key.startswith("wikicat_"):
        # A head in capitals is part of a name: "Sacramento Kings".
        words = _AFTER_THE_HEAD.split(key.removeprefix("wikicat_").replace("_", " "))[0].split() or [""]
        doubtful = not nouns("of_things_too").isdisjoint(word.lower() for word in words)
        return (not doubtful and _names_persons(words[-1] if words[1:] else words[-1].lower())) or None
    if ":" not in key and (words := _AFTER_THE_HEAD.split(key)[0].split()):
        return _names_persons(words[-1]) or _roots().get(words[-1])
    return None


def _names_persons(noun: str) -> bool:
    singular = {noun, noun.removesuffix("s"), noun.removesuffix("es"), re.sub("men$", "man", noun)}
    return not (singular.isdisjoint(nouns("person")) and singular.isdisjoint(nouns("occupation")))


def looks_like_a_thing(title: str) -> bool:
    """Whether a title shows that it is no person's: "Operation_Barbarossa", "Napoleon_(film)", "Treaty_of_Verdun"."""
    name, _, qualifier = title.replace("_", " ").removesuffix(")").partition(" (")
    words = _AFTER_THE_HEAD.split(name.partition(",")[0])[0].split() or [""]
    if last := qualifier.split()[-1:]:
        return last[0].lower() in nouns("thing") or last[0].lower() in nouns("in_titles")
    common = len(words) > 1 and words[-1].isalpha() and words[-1].islower()
    return common or words[0].isdecimal() or not nouns("in_titles").isdisjoint({words[0].lower(), words[-1].lower()})


@cache
def types_of_names() -> frozenset[str]:
    """The types of what is about a name itself, such as a disambiguation page."""
    return frozenset(_terms()["types"]["names"])


@cache
def nouns(kind: str) -> frozenset[str]:
    """One of the lists under ``[nouns]``, such as "person" or "thing"."""
    return frozenset(_terms()["nouns"][kind].split())


@lru_cache(maxsize=256)
def read_sex(value: str) -> str:
    """Gives "male" or "female" for a word, a letter, a Wikidata item or an IRI that ends in one; else ""."""
    word = re.split("[/#]", value.lower())[-1].partition("_")[0]
    return next((sex for sex, words in _terms()["sexes"].items() if word in words), "")


def tie(key: str, rule: str, other: str) -> Fact:
    """The fact for one of the `TIES`. A child and a predecessor are stored from the other end."""
    turned = {"child": Says.PARENT, "predecessor": Says.SUCCESSOR}.get(rule)
    return Fact(other, turned, key) if turned else Fact(key, Says(rule), other)


def instance_of(key: str, item: str) -> Iterator[Fact]:
    """Wikidata's P31. Every person there is an instance of "human" itself, so any other class speaks against."""
    yield Fact(key, Says.TYPE, item)
    if not _roots().get(item):
        yield Fact(key, Says.PERSON, "", 0)
