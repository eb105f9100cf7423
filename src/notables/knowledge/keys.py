"""One spelling for each id, so that sources meet.

A key is a Wikipedia title (``Louis_XIV``), a Wikidata id (``Q7742``), or anything else, which then starts with a
small letter as no title does: ``yago:Louis_XIV``, an IRI, or a table's own code.
"""

import re
from functools import lru_cache
from urllib.parse import unquote

from notables.text import title_key

YAGO = "http://yago-knowledge.org/resource/"
WIKIDATA_ID = re.compile(r"Q[1-9][0-9]*")

_TITLED = r"(?:dbpedia\.org/(?:resource|page)|en\.(?:m\.)?wikipedia\.org/wiki)/"
_ITEM = r"(?:www\.wikidata\.org/(?:entity|wiki|wiki/Special:EntityData)|wikidata\.dbpedia\.org/resource)/"
_KNOWN_IRI = re.compile(rf"https?://(?:{_TITLED}(.+)|{_ITEM}(Q[0-9]+)|yago-knowledge\.org/resource/(.+))")
_ROW_NUMBER = re.compile(r"([0-9]+)(?:[.,]0+)?")
_OTHER_LANGUAGE = re.compile(r"[a-z]{2,3}/")
_PREFIXES = {
    "http://dbpedia.org/ontology/": "dbo:",
    "http://schema.org/": "schema:",
    "https://schema.org/": "schema:",
    "http://xmlns.com/foaf/0.1/": "foaf:",
    "http://www.w3.org/2002/07/owl#": "owl:",
}
_DBPEDIA_YAGO = "http://dbpedia.org/class/yago/"
_SYNSET = re.compile(r"(.+)(1[0-9]{8})")
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z0-9])(?=[A-Z][a-z])")
_YAGO_CLASSES = ("wordnet_", "wikicat_", "wikicategory_")
_CLASSES = ("wordnet_", "wikicat_", "Category:", *_PREFIXES.values())
_SCHEMES = {
    "wordnet_": "wordnet",
    "wikicat_": "wikicategory",
    "Category:": "category",
    "dbo:": "dbpedia",
    "schema:": "schema",
    "yago:": "yago",
}


def page_key(title: str) -> str:
    """The key of a Wikipedia page. A few titles, such as "Q10", look like Wikidata ids and are kept apart."""
    key = title_key(title)
    return f"{key}_(page)" if WIKIDATA_ID.fullmatch(key) else key


@lru_cache(maxsize=1 << 12)
def entity_key(iri: str) -> str:
    """The title, for a DBpedia or Wikipedia address. YAGO 4's ids are not titles, so they keep a prefix."""
    if (known := _KNOWN_IRI.fullmatch(iri)) is None:
        return iri
    title, item, yago = known.groups()
    return page_key(unquote(title)) if title else item or f"yago:{yago}"


def old_yago_key(iri: str) -> str:
    """YAGO 2 and 3 name an entity by its Wikipedia title, after "de/" or the like if that is not the English one."""
    name = iri.removeprefix(YAGO)
    if name == iri or _OTHER_LANGUAGE.match(name) or name.startswith(("geoentity_", *_YAGO_CLASSES)):
        return entity_key(iri)
    return page_key(unquote(name))


@lru_cache(maxsize=1 << 14)
def type_key(iri: str) -> str:
    """The id of a type. YAGO's classes get one id, whether they come from YAGO 2, YAGO 3 or DBpedia."""
    if (name := iri.removeprefix(YAGO)).startswith(_YAGO_CLASSES):
        return name.replace("wikicategory_", "wikicat_", 1)
    if iri.startswith(_DBPEDIA_YAGO):
        name = unquote(iri.removeprefix(_DBPEDIA_YAGO))
        if synset := _SYNSET.fullmatch(name):
            return f"wordnet_{_WORD_START.sub('_', synset[1]).lower()}_{synset[2]}"
        if not name.startswith("Yago"):
            return f"wikicat_{_WORD_START.sub('_', name.removeprefix('Wikicat'))}"
    for namespace, prefix in _PREFIXES.items():
        if iri.startswith(namespace):
            return prefix + iri.removeprefix(namespace)
    return entity_key(iri)


def table_key(id: str, name: str, table: str) -> str:
    """The key for a cell of a table's ``id`` column."""
    if "://" in id:
        return entity_key(id)
    if (number := _ROW_NUMBER.fullmatch(id)) and id != name:
        return f"table:{table}:{number[1]}"
    if WIKIDATA_ID.fullmatch(item := id.removeprefix("wd:")):
        return item
    if "#" in id:  # No title has one, and `title_key` would cut "Box#1" and "Box#2" down to one.
        return f"table:{table}:{id}"
    return id if id.islower() and " " not in id else title_key(id) or f"table:{id}"


def table_type(cell: str) -> str:
    """The id for an entry of a table's ``types`` column: a plain word, or the id of another source's type."""
    if "://" in cell or cell.startswith(_YAGO_CLASSES):
        return type_key(cell)
    if WIKIDATA_ID.fullmatch(cell) or cell.startswith((*_CLASSES, "yago:")):
        return cell
    return " ".join(cell.lower().split())


def type_label(key: str) -> str:
    """A type's name as its id spells it, for when no source gives a label: "head of state"."""
    if key == "Q5":
        return "human"
    if key.startswith("wordnet_"):
        return " ".join(key.split("_")[1:-1])
    if key.startswith(("wikicat_", "Category:", "yago:")):
        return re.split("[_:]", key, maxsplit=1)[1].replace("_", " ")
    return _WORD_START.sub(" ", re.split("[/#:]", key)[-1]).replace("_", " ") if ":" in key else key


def is_only_a_type(key: str) -> bool:
    """Categories and the classes of an ontology are no entities. A Wikidata item can be both."""
    return key.startswith(_CLASSES)


def type_scheme(key: str) -> str:
    """Where a type is from. The first paper has a feature for each "wordnet" type, and none for a "wikicategory"."""
    if WIKIDATA_ID.fullmatch(key):
        return "wikidata"
    return next((name for start, name in _SCHEMES.items() if key.startswith(start)), "other" if ":" in key else "table")
