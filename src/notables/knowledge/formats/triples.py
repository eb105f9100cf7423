"""What the triples of YAGO, Wikidata and DBpedia say about names and types."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING

from notables.knowledge.keys import WIKIDATA_ID, YAGO, entity_key, is_only_a_type, old_yago_key, page_key, type_key
from notables.knowledge.records import Fact, Says
from notables.knowledge.vocabulary import TIES, instance_of, predicates, read_languages, read_sex, tie

if TYPE_CHECKING:
    import rdflib

Triple = tuple[str, str, str, str | None]
"""Subject, predicate, object and language. The language is None if the object is an IRI, and may be empty."""

_TEXTS = {"name": Says.NAME, "alias": Says.ALIAS, "anchor": Says.ANCHOR, "description": Says.DESCRIPTION}
_YEARS = {"born": Says.BORN, "died": Says.DIED}
_YEAR = re.compile(r"[-+]?[0-9]{1,4}(?![0-9#])")
_CENTURY = re.compile(r"[-+]?0*[1-9][0-9]*0[01]-01-01T")
# Only YAGO 2 and 3 have these. YAGO 4.6 has predicates in the same namespace, and its ids are no titles.
_OLD_NAMES = (
    "isPreferredMeaningOf wasBornOnDate diedOnDate hasWikipediaUrl redirectedFrom hasGender hasChild isMarriedTo"
)
_OLD_PREDICATES = frozenset(YAGO + name for name in _OLD_NAMES.split())
_SISTERS = "wik(?:iquote|isource|ibooks|inews|ivoyage|iversity|imedia|tionary)"
_ELSEWHERE = re.compile(
    rf"https?://(?:(?!en\.|wikidata\.)[-a-z]+\.(?:db|wiki)pedia\.org|[-a-z]+\.{_SISTERS}\.org|rdf\.freebase\.com)/"
)
_ARTICLE = re.compile(r"https?://en\.wikipedia\.org/wiki/.")
_WIKIDATA = "http://www.wikidata.org/"
_NOT_ENTITIES = ("_:", _WIKIDATA, "https://www.wikidata.org/", "http://yago-knowledge.org/schema#")
# Wikidata writes "unknown value" as an IRI under `.well-known`.
_SAYS_NOTHING = (
    "http://www.w3.org/",
    "http://wikiba.se/",
    "_:",
    *(f"{_WIKIDATA}{p}/" for p in ("prop", ".well-known")),
)
# The types of Wikidata's record of an item and of a sitelink, whose keys are those of the item.
_OF_THE_PAGE = ("https://www.wikidata.org/wiki/Special:EntityData/", "https://en.wikipedia.org/wiki/")
_PAGE_TYPES = ("http://schema.org/Dataset", "http://schema.org/Article")


def read_triples(triples: Iterable[Triple], languages: Collection[str] = (), old_yago: bool = False) -> Iterator[Fact]:
    """The facts among these triples. Names in other ``languages`` than English become aliases.

    ``old_yago`` says that the source is YAGO 2 or 3, whose ids are titles. Most of its triples show that themselves.
    """
    rules, english = predicates(), read_languages()
    wanted = {*english, *languages}
    last, key = None, ""
    for subject, predicate, value, language in triples:
        if (rule := rules.get(predicate)) is None or (language and language not in wanted):
            continue
        if subject != last:
            last, key = subject, _subject_key(subject, old_yago)
            only_a_type = is_only_a_type(key)
        if not key:
            continue
        about = key
        if key.startswith("yago:") and (language == "eng" or predicate in _OLD_PREDICATES or _is_old_class(value)):
            about = old_yago_key(subject)
        if rule == "broader":
            if language is None and not value.startswith(_SAYS_NOTHING):
                yield Fact(type_key(subject), Says.BROADER, type_key(value))
        elif only_a_type:
            if rule == "name" and language in english:
                yield Fact(key, Says.TYPE_NAME, value)
        elif says := _TEXTS.get(rule):
            if language in english:
                yield Fact(about, says, value, 1 if says is Says.ANCHOR else 0)
            elif language and says is not Says.DESCRIPTION:
                yield Fact(about, Says.ALIAS, value)
        elif rule == "type":
            if value in _PAGE_TYPES and subject.startswith(_OF_THE_PAGE):
                continue
            if language is None and not value.startswith(_SAYS_NOTHING):
                yield Fact(about, Says.TYPE, type_key(value))
        elif says := _YEARS.get(rule):
            if (year := read_year(value, predicate)) and not may_be_a_century(value, predicate):
                yield Fact(about, says, "", year)
        elif rule in TIES:
            # Both ends are written in one way, so the other is a title if the subject is.
            other = _subject_key(value, old_yago or about != key)
            if other and language is None and not value.startswith(_SAYS_NOTHING):
                yield tie(about, rule, other)
        else:
            yield from _rarer_facts(about, rule, subject, value, language)


def graph_triples(graph: "rdflib.Graph") -> Iterator[Triple]:
    """The triples of an RDFLib graph that say something of names or types."""
    from rdflib import BNode, Literal, URIRef

    for predicate in predicates():
        for subject, value in graph.subject_objects(URIRef(predicate)):
            if not isinstance(subject, BNode) and not isinstance(value, BNode):
                language = (value.language or "").lower() if isinstance(value, Literal) else None
                yield str(subject), predicate, str(value), language


def _subject_key(iri: str, old_yago: bool) -> str:
    """Empty for what is no entity or type: a blank node, a property, a page in another language."""
    key = entity_key(iri)
    if ":" not in key:
        return key
    if key.startswith(_NOT_ENTITIES) or key.endswith("_generic_instance") or _ELSEWHERE.match(key):
        return ""
    if is_only_a_type(as_type := type_key(iri)):
        return as_type
    return old_yago_key(iri) if old_yago else key


def _is_old_class(iri: str) -> bool:
    return iri.startswith((YAGO + "wordnet_", YAGO + "wikicat"))


def _rarer_facts(key: str, rule: str, subject: str, value: str, language: str | None) -> Iterator[Fact]:
    if rule == "same":
        # DBpedia points to ids of YAGO 3, which must not meet those of YAGO 4.
        if language is None and not _ELSEWHERE.match(value) and not value.startswith(("_:", YAGO)):
            other = entity_key(value)
            merged_item = WIKIDATA_ID.fullmatch(other) and WIKIDATA_ID.fullmatch(key)
            yield Fact(key, Says.REDIRECT if merged_item else Says.SAME, other)
    elif rule == "instance_of":
        if WIKIDATA_ID.fullmatch(item := entity_key(value)):
            yield from instance_of(key, item)
    elif rule == "page":
        if _ARTICLE.match(value) or ("/" in value and WIKIDATA_ID.fullmatch(entity_key(value))):
            yield Fact(key, Says.SAME, entity_key(value))
    elif rule == "page_about":
        if _ARTICLE.match(subject) and language is None:
            yield Fact(entity_key(value), Says.SAME, key)
    elif rule == "redirects_to":
        if language is None:
            yield Fact(key, Says.REDIRECT, entity_key(value))
    elif rule == "redirected_from":
        if language in read_languages():
            yield Fact(page_key(value), Says.REDIRECT, key)
    elif rule == "sex":
        if sex := read_sex(value):
            yield Fact(key, Says.SEX, sex)
    elif rule == "sitelinks" and value.isdecimal() and len(value) < 10:
        yield Fact(key, Says.SITELINKS, "", int(value))


def may_be_a_century(date: str, predicate: str) -> bool:
    """Wikidata's plain triples lack a date's precision, and write "the 20th century" as 1 January of 2000 or 1901."""
    return predicate.startswith(_WIKIDATA) and bool(_CENTURY.match(date))


def read_year(date: str, predicate: str) -> int | None:
    """Wikidata and YAGO 4 follow XSD 1.1, whose year 0 is 1 BC. DBpedia and YAGO 3 write 100 BC as -100."""
    if (digits := _YEAR.match(date)) is None:
        return None
    year = int(digits[0])
    if year <= 0 and ("T" in date or not predicate.startswith((YAGO, "http://dbpedia.org/"))):
        return year - 1
    return year
