"""Names joined into components, one edge at a time, without ever joining two people."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from notables.names.parts import Parts, cannot_be_one, parse
from notables.people.context import Presence
from notables.people.reigns import YEARS_APART
from notables.records import Mention


class Name(NamedTuple):
    """A string of a topic. ``entity`` is where its links lead; ``candidates`` are the people known by that string.

    ``redirect`` says that ``entity`` is the title of a redirect to an unknown page, and so tells it from nobody.
    ``reign`` is a year of the ruler meant, where the text has several who are written alike.
    """

    id: str
    text: str
    mentions: tuple[Mention, ...]
    entity: str | None = None
    candidates: frozenset[str] = frozenset()
    redirect: bool = False
    reign: int | None = None

    @property
    def identity(self) -> str | None:
        return None if self.redirect else self.entity

    @property
    def parts(self) -> Parts:
        return parse(self.text)


class Edge(NamedTuple):
    """``name`` may be a way to write ``other``. ``how`` is the rule of the form of ``other`` that it matched."""

    name: str
    other: str
    rule: str
    how: str = ""


class Component:
    def __init__(self, name: Name) -> None:
        self.names = [name]
        self.size = name.parts.size
        self.presence = Presence(name.mentions)

    @property
    def key(self) -> tuple[int, tuple[int, int]]:
        """Fuller names first, then by first mention: an order that depends on the text alone."""
        return -self.size, self.presence.named[0]

    @property
    def mentions(self) -> list[Mention]:
        return sorted(mention for name in self.names for mention in name.mentions)


class Components:
    """``apart`` holds the pairs of name ids that a user has said are different people."""

    def __init__(self, names: Sequence[Name], apart: Iterable[tuple[str, str]] = ()) -> None:
        self.of = {name.id: Component(name) for name in names}
        self.edges: list[Edge] = []
        self._apart = {frozenset(pair) for pair in apart}

    def all(self) -> list[Component]:
        return sorted(dict.fromkeys(self.of.values()), key=lambda component: component.key)

    def clash(self, first: Component, second: Component, *, whatever_the_names: bool = False) -> bool:
        """Whether they cannot be one person. Where links say that they are, the names' wording does not count."""
        for ours, theirs in product(first.names, second.names):
            if frozenset((ours.id, theirs.id)) in self._apart:
                return True
            if ours.identity and theirs.identity and ours.identity != theirs.identity:
                return True
            if ours.reign and theirs.reign and abs(ours.reign - theirs.reign) > YEARS_APART:
                return True
            if not whatever_the_names and _names_clash(ours, theirs):
                return True
        return False

    def join(self, edge: Edge) -> None:
        """Keep the edge, unless its names are joined already."""
        kept, gone = self.of[edge.other], self.of[edge.name]
        if kept is not gone:
            self.edges.append(edge)
            kept.names += gone.names
            kept.size = max(kept.size, gone.size)
            kept.presence.absorb(gone.presence)
            self.of.update((name.id, kept) for name in gone.names)


def _names_clash(first: Name, second: Name) -> bool:
    """Where both are names of known people, that decides: "Bill Clinton" may be "William Clinton"."""
    if first.candidates and second.candidates:
        if first.candidates.isdisjoint(second.candidates):
            return first.parts.size > 1 and second.parts.size > 1
        if len(first.candidates | second.candidates) == 1:
            return False
    return cannot_be_one(first.parts, second.parts)
