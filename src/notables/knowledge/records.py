"""What the readers give: single facts, or a whole row of a table."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from notables.knowledge.keys import table_key, table_type
from notables.records import Page


class Says(StrEnum):
    """What a fact says of its subject. The comments tell what its ``value`` or ``number`` is."""

    NAME = "name"  # The main name.
    ALIAS = "alias"  # Another name.
    ANCHOR = "anchor"  # The text of links to it, and how many there are.
    LINK = "link"  # The text of one link to it, and the number of the page that has the link.
    DESCRIPTION = "description"
    PERSON = "person"  # 1 or 0.
    BORN = "born"  # A year, negative for BC.
    DIED = "died"
    SITELINKS = "sitelinks"
    SEX = "sex"  # "male" or "female".
    PARENT = "parent"  # The key of the subject's parent; and so for the next three.
    SPOUSE = "spouse"
    SIBLING = "sibling"
    SUCCESSOR = "successor"
    SAME = "same"  # Another key of the same entity.
    REDIRECT = "redirect"  # The key that has taken the subject's place.
    TYPE = "type"  # The key of a type.
    BROADER = "broader"  # The subject is a type, and this is the key of a broader one.
    TYPE_NAME = "type_name"  # The subject is a type and no entity, and this is its label.


class Fact(NamedTuple):
    """One statement. Dumps scatter an entity over lines and files, so this is what they are read into.

    ``subject`` is a key as `notables.knowledge.keys` writes it.
    """

    subject: str
    says: Says
    value: str = ""
    number: int = 0


class Facts(NamedTuple):
    """Many facts, as columns. Millions of `Fact`s would keep the garbage collector busier than the reader."""

    subject: list[str]
    says: list[Says]
    value: list[str]
    number: list[int]

    @classmethod
    def of(cls, facts: Iterable[Fact]) -> "Facts":
        subjects, kinds, values, numbers = columns = cls([], [], [], [])
        for subject, says, value, number in facts:
            subjects.append(subject)
            kinds.append(says)
            values.append(value)
            numbers.append(+number)  # The sign makes an integer of True.
        return columns


@dataclass(frozen=True, slots=True)
class Entity:
    """A row of an entity table. ``id`` is a Wikipedia title or address, a Wikidata id, an IRI or a code of your own."""

    id: str
    name: str
    aliases: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    description: str = ""
    wikidata: str = ""
    born: int | None = None
    died: int | None = None
    sitelinks: int | None = None
    sex: str = ""

    def facts(self, table: str) -> Iterator[Fact]:
        """The row as facts. ``table`` names its source, within which alone a row number is an id."""
        key = table_key(self.id, self.name, table)
        yield Fact(key, Says.NAME, self.name)
        yield from (Fact(key, Says.ALIAS, alias) for alias in self.aliases)
        yield from (Fact(key, Says.TYPE, table_type(name)) for name in self.types)
        if self.description:
            yield Fact(key, Says.DESCRIPTION, self.description)
        if self.sex:
            yield Fact(key, Says.SEX, self.sex)
        if self.wikidata:
            yield Fact(key, Says.SAME, self.wikidata)
        for says, number in ((Says.BORN, self.born), (Says.DIED, self.died), (Says.SITELINKS, self.sitelinks)):
            if number is not None:
                yield Fact(key, says, number=number)


class Records(NamedTuple):
    """Knowledge that is in no file, with the name of its source: ``Records("our catalogue", entities)``."""

    source: str
    records: Iterable[Fact | Facts | Entity | Page]
