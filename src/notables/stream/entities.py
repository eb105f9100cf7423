"""The entities that a user follows, from a table, a list of titles or a KBA topics file."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from os import PathLike
from string import capwords
from typing import NamedTuple
from urllib.parse import unquote

import orjson

from notables import files
from notables.errors import InputError
from notables.files import Source
from notables.knowledge import read_entity_table
from notables.tables import MAX_LINES_ABOVE_HEADER, read_table

MAX_NAME_LENGTH = 300

_WORD_COLUMNS = {
    **dict.fromkeys(("must_have", "require", "required", "include"), "must"),
    **dict.fromkeys(("must_not_have", "mustnot", "exclude", "excluded"), "must_not"),
}
_HEADER = re.compile(r'(?:^|[,;\t|]) *"?name"? *(?:[,;\t|]|$)', re.IGNORECASE)
_WORD_HEADER = re.compile("must|require|include|exclude", re.IGNORECASE)
_ADDRESS = re.compile(r"https?://[^/]*(?:wikipedia\.org/wiki|dbpedia\.org/(?:resource|page))/([^#?]+).*")
_TITLE = re.compile(r"(.+?) \(([^()]+)\)")
_BULLET = re.compile(r"[-*•] +")


class LinkText(NamedTuple):
    """A string that links to an entity, with the paper's equations 1 and 2."""

    text: str
    p_entity: float
    """Of the links with this text, the share that lead to the entity: P(URL|s)."""
    p_string: float
    """Of the links to the entity, the share that have this text: P(s|URL)."""


class Followed(NamedTuple):
    """An entity to filter for. ``names`` has the main name first.

    A document counts only if it has every entry of ``must`` and none of ``must_not``. ``anchors`` and ``related``
    come from a graph, as does a ``rival``: a namesake that competes for documents and gets no rows.
    """

    id: str
    names: tuple[str, ...]
    types: tuple[str, ...] = ()
    description: str = ""
    must: tuple[str, ...] = ()
    must_not: tuple[str, ...] = ()
    sitelinks: int | None = None
    wikidata: str = ""
    anchors: tuple[LinkText, ...] = ()
    related: tuple[str, ...] = ()
    rival: bool = False

    @classmethod
    def from_title(cls, title: str) -> "Followed":
        """For a title or its address: "Mercury_(planet)" is called "Mercury". Another site's page has its last part."""
        id = "_".join(title_of(title).split())
        page = unquote(id.rstrip("/").rpartition("/")[2]) if id.startswith(("http://", "https://")) else id
        name = split_title(page)[0]
        return cls(id, tuple(dict.fromkeys((name, capwords(name) if name.islower() else name))))

    @property
    def qualifier(self) -> str:
        """What tells the entity from its namesakes in its title: "planet"."""
        return split_title(self.id)[1]


Entities = Source | Iterable[Followed | str]
"""A file, or entities and Wikipedia titles."""


def title_of(id: str) -> str:
    """The title in a Wikipedia or DBpedia address. Anything else stays as it is."""
    address = _ADDRESS.fullmatch(id)
    return unquote(address[1]) if address else id


def split_title(title: str) -> tuple[str, str]:
    text = title.replace("_", " ")
    parts = _TITLE.fullmatch(text) if text.endswith(")") else None
    return (parts[1], parts[2]) if parts else (text, "")


def read_entities(given: Entities) -> list[Followed]:
    """The entities of a file or a list, each id once. Rows with one id add up their names, types and words."""
    if isinstance(given, str | PathLike):
        source, found = str(given), _from_file(given)
    else:
        source, found = "entities", (Followed.from_title(item) if isinstance(item, str) else item for item in given)
    entities: dict[str, Followed] = {}
    for entity in found:
        if not entity.names or max(map(len, entity.names)) > MAX_NAME_LENGTH or not all(entity.names):
            raise InputError(source, f"{entity.id[:40]!r} needs names of 1 to {MAX_NAME_LENGTH} characters")
        entities[entity.id] = _joined(entities[entity.id], entity) if entity.id in entities else entity
    if not entities:
        raise InputError(source, "names no entity")
    return list(entities.values())


def _joined(first: Followed, second: Followed) -> Followed:
    lists = ("names", "types", "must", "must_not")
    return first._replace(**{f: tuple(dict.fromkeys(getattr(first, f) + getattr(second, f))) for f in lists})  # type: ignore[arg-type]


def _from_file(source: Source) -> Iterator[Followed]:
    text = files.read_text(source)
    top = "\n".join(filter(_HEADER.search, text.split("\n", MAX_LINES_ABOVE_HEADER)[:MAX_LINES_ABOVE_HEADER]))
    separated = any(mark in text.strip() for mark in (",;\t" if files.suffix(source) in (".csv", ".tsv") else ""))
    if files.suffix(source) == ".json" or text.lstrip().startswith("{"):
        yield from map(Followed.from_title, _topics(source, text))
    elif top or separated:
        yield from _from_table(source, has_words=bool(_WORD_HEADER.search(top)))
    else:
        for number, line in enumerate(map(str.strip, text.split("\n")), 1):
            if "\t" in line:
                raise InputError(source, "a list has one title a line; a table needs a header with 'name'", number)
            if line and not line.startswith("#"):
                title = _BULLET.sub("", line, 1) if _BULLET.match(line) else line
                yield Followed.from_title(title[1:-1] if title[0] == title[-1] == '"' else title)


def _topics(source: Source, text: str) -> list[str]:
    """2012 has ``topic_names``; later years have ``targets`` with addresses."""
    try:
        content = orjson.loads(text)
        if isinstance(content, dict):
            content = content.get("topic_names") or [target["target_id"] for target in content["targets"]]
        if isinstance(content, list) and all(isinstance(title, str) for title in content):
            return content
    except orjson.JSONDecodeError as error:
        raise InputError(source, f"not JSON: {error.msg}", error.lineno) from None
    except (KeyError, TypeError):
        pass
    raise InputError(source, 'not a KBA topics file: it needs "topic_names", a list of Wikipedia titles')


def _from_table(source: Source, has_words: bool) -> Iterator[Followed]:
    rows = read_table(source, ["name"], _WORD_COLUMNS) if has_words else iter(())
    for entity in read_entity_table(source):
        words = {column: _entries(row.get(column, "")) for _, row in islice(rows, 1) for column in ("must", "must_not")}
        # A name may be a title, as in "Mercury (planet)", which no text writes out.
        names = (split_title(entity.name)[0] if entity.name.endswith(")") else entity.name, *entity.aliases)
        yield Followed(
            "_".join(entity.id.split()),
            tuple(dict.fromkeys(names)) if entity.aliases else names,
            entity.types,
            entity.description,
            words.get("must", ()),
            words.get("must_not", ()),
            entity.sitelinks,
            entity.wikidata,
        )


def _entries(cell: str) -> tuple[str, ...]:
    return tuple(entry.strip() for entry in re.split("[|;,]", cell) if any(map(str.isalnum, entry)))
