"""Wikidata's JSON: a dump with an entity a line, or an answer of its API."""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from typing import Any

import orjson

from notables import files
from notables.errors import InputError
from notables.knowledge.formats.lines import Block
from notables.knowledge.keys import WIKIDATA_ID, page_key
from notables.knowledge.records import Fact, Says
from notables.knowledge.vocabulary import (
    TIES,
    expand,
    instance_of,
    is_person_type,
    predicates,
    read_languages,
    read_sex,
    tie,
)
from notables.report import Report

_DUMP_START = re.compile(r'\s*+(?:\[[ \t\r]*+\n\s*+)?\{ ?"(?!entities)')
_YEAR = re.compile(r"[-+]?[0-9]{1,16}")
_DECADE = 8  # Of Wikidata's precisions; a coarser date gives no year.
_MALFORMED = (KeyError, TypeError, AttributeError, ValueError)


def is_dump(head: str) -> bool:
    """Whether the file has an entity a line, and is not one document."""
    return bool(_DUMP_START.match(head))


def read_dump(block: Block, report: Report, languages: Collection[str], people_only: bool) -> Iterator[Fact]:
    """``people_only`` passes over what is neither a person nor a class, which is nine tenths of a dump."""
    for number, line in block.lines(report):
        if (text := line.strip().rstrip(",]")) in ("", "["):
            continue
        try:
            facts = list(item_facts(orjson.loads(text), languages))
        except orjson.JSONDecodeError as error:
            block.skip(number, f"not whole JSON: {error.msg}", report)
        except _MALFORMED:
            block.skip(number, "not a Wikidata entity", report)
        else:
            if not people_only or any(map(_is_wanted_for_people, facts)):
                yield from facts
            else:
                report.count("entities left out")


def read_document(source: str, languages: Collection[str]) -> Iterator[Fact]:
    """One entity, a list of them, or an answer of ``wbgetentities`` or ``Special:EntityData``."""
    try:
        document = orjson.loads(files.read_text(source))
        if isinstance(document, dict):
            document = document.get("entities", [document])
        for item in document.values() if isinstance(document, dict) else document:
            yield from item_facts(item, languages)
    except orjson.JSONDecodeError as error:
        raise InputError(source, f"not whole JSON: {error.msg}", error.lineno) from None
    except _MALFORMED:
        raise InputError(source, "not Wikidata's entities") from None


def item_facts(item: Mapping[str, Any], languages: Collection[str] = ()) -> Iterator[Fact]:
    """The facts of one entity. Properties, lexemes and missing items have none."""
    key = item["id"].upper()
    if "missing" in item or not WIKIDATA_ID.fullmatch(key):
        return
    if redirect := item.get("redirects"):
        yield Fact(redirect["from"], Says.REDIRECT, key)
    # An empty map is written `[]`.
    labels, aliases, descriptions, sitelinks, claims = (
        item.get(part) or {} for part in ("labels", "aliases", "descriptions", "sitelinks", "claims")
    )
    english = ["en", *sorted(read_languages() - {"en"})]
    names = [labels[language]["value"] for language in english if language in labels]
    yield from (Fact(key, Says.NAME, str(name)) for name in names[:1])
    names += [labels[language]["value"] for language in languages if language in labels]
    names += [alias["value"] for language in (*english, *languages) for alias in aliases.get(language, ())]
    yield from (Fact(key, Says.ALIAS, str(name)) for name in names)
    if "en" in descriptions:
        yield Fact(key, Says.DESCRIPTION, str(descriptions["en"]["value"]))
    if "enwiki" in sitelinks:
        yield Fact(key, Says.SAME, page_key(sitelinks["enwiki"]["title"]))
    if "sitelinks" in item:
        yield Fact(key, Says.SITELINKS, number=len(sitelinks))
    for value in _values(claims, "P31"):
        yield from instance_of(key, _item(value))
    yield from (Fact(key, Says.TYPE, _item(value)) for value in _values(claims, "P106"))
    yield from (Fact(key, Says.BROADER, _item(value)) for value in _values(claims, "P279"))
    yield from (Fact(key, Says.SEX, sex) for value in _values(claims, "P21", True) if (sex := read_sex(_item(value))))
    yield from _ties(key, claims)
    for says, name in ((Says.BORN, "P569"), (Says.DIED, "P570")):
        for value in _values(claims, name, best=True):
            # Unlike Wikidata's RDF, its JSON has no year 0: -0100 is 100 BC.
            year = _YEAR.match(value["time"])
            if year and int(year[0]) and value.get("precision", _DECADE) >= _DECADE:
                yield Fact(key, says, number=int(year[0]))


def _ties(key: str, claims: Mapping[str, Any]) -> Iterator[Fact]:
    """Relatives are claims of their own. Who came before and after stands as a qualifier on an office held (P39)."""
    offices = [claim.get("qualifiers") or {} for claim in claims.get("P39", ()) if claim.get("rank") != "deprecated"]
    for name, rule in _tie_properties().items():
        values = _values(claims, name) if name in claims else []
        values += (q["datavalue"]["value"] for office in offices for q in office.get(name, ()) if "datavalue" in q)
        yield from (tie(key, rule, _item(value)) for value in values)


@cache
def _tie_properties() -> dict[str, str]:
    direct = expand("wdt:")
    return {iri.removeprefix(direct): rule for iri, rule in predicates().items() if rule in TIES and direct in iri}


def _values(claims: Mapping[str, Any], name: str, best: bool = False) -> list[Any]:
    """Without deprecated claims, "unknown value" and "no value". With ``best``, the preferred ones if there are any."""
    known = [c for c in claims.get(name, ()) if c.get("rank") != "deprecated" and "datavalue" in c["mainsnak"]]
    preferred = [claim for claim in known if best and claim.get("rank") == "preferred"]
    return [claim["mainsnak"]["datavalue"]["value"] for claim in preferred or known]


def _item(value: Mapping[str, Any]) -> str:
    return str(value.get("id") or f"Q{value['numeric-id']}")


def _is_wanted_for_people(fact: Fact) -> bool:
    return fact.says is Says.BROADER or (fact.says is Says.TYPE and bool(is_person_type(fact.value)))
