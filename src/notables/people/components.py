"""Names joined into components, one edge at a time, without ever joining two people."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from notables.names.parts import Parts, cannot_be_one, parse
from notables.names.rules import SHORTENINGS, FormRule, Shortening
from notables.names.sex import FEMALE, MALE, sex_of
from notables.records import Mention
from notables.text import fold

YEARS_APART = 110
"""Nobody reigns at both ends of so long a silence."""


class Sense(NamedTuple):
    """What parts people who are written alike.

    ``reign`` is a year of the ruler meant, and ``realm`` a realm that the text gives beside the name. ``wife`` marks a
    woman who is called by her husband's name, as "Mrs. George Austen" is. ``wording`` is the fuller name that the words
    around it give, as "Pitt the Younger" for "the younger Pitt". ``born`` is the first known year of a namesake who is
    told apart by dates.
    """

    reign: int | None = None
    realm: str = ""
    wife: bool = False
    wording: str = ""
    born: int | None = None


class Name(NamedTuple):
    """A string of a topic. ``entity`` is where its links lead; ``candidates`` are the people known by that string.

    ``redirect`` says that ``entity`` is the title of a redirect to an unknown page, and so tells it from nobody.
    ``life`` has the years of birth and death, where the knowledge knows who is meant.
    """

    id: str
    text: str
    mentions: tuple[Mention, ...]
    entity: str | None = None
    candidates: frozenset[str] = frozenset()
    redirect: bool = False
    sense: Sense = Sense()
    life: tuple[int | None, int | None] = (None, None)

    @property
    def identity(self) -> str | None:
        return None if self.redirect else self.entity

    @property
    def wording(self) -> str:
        """The string, or the fuller name that its sense gives. The name's parts and forms are made from this."""
        return self.sense.wording or self.text

    @property
    def parts(self) -> Parts:
        parts = parse(self.sense.wording or self.text)
        return parts._replace(realm=tuple(self.sense.realm.split())) if self.sense.realm else parts


class Edge(NamedTuple):
    """``name`` may be a way to write ``other``. ``how`` is the rule of the form of ``other`` that it matched."""

    name: str
    other: str
    rule: str
    how: str = ""

    @property
    def shortening(self) -> Shortening:
        return SHORTENINGS[FormRule(self.how or FormRule.SAME_NAME)]


class Component:
    """Names that are one person's, with the mentions that are that person's so far, in order of the text."""

    def __init__(self, names: Sequence[Name], mentions: Iterable[Mention]) -> None:
        self.names = list(names)
        self.mentions = sorted(mentions)
        self.size = max([name.parts.size for name in names], default=1)

    @property
    def linked(self) -> bool:
        return any(name.entity for name in self.names)


class Components:
    """``apart`` holds the pairs of name ids that a user has said are different people."""

    def __init__(self, names: Sequence[Name], apart: Iterable[tuple[str, str]] = ()) -> None:
        self.of = {name.id: Component([name], name.mentions) for name in names}
        self.edges: list[Edge] = []
        self._apart = {frozenset(pair) for pair in apart}

    def all(self) -> list[Component]:
        """Those with mentions: fuller names first, then by first mention, an order that depends on the text alone."""
        return sorted(
            (c for c in dict.fromkeys(self.of.values()) if c.mentions), key=lambda c: (-c.size, c.mentions[0])
        )

    def clash(self, first: Component, second: Component, *, whatever_the_names: bool = False) -> bool:
        """Whether they cannot be one person. Where links say that they are, the names' wording does not count."""
        for ours, theirs in product(first.names, second.names):
            if self._apart and frozenset((ours.id, theirs.id)) in self._apart:
                return True
            if ours.identity and theirs.identity and ours.identity != theirs.identity:
                return True
            if ours.sense.reign and theirs.sense.reign and abs(ours.sense.reign - theirs.sense.reign) > YEARS_APART:
                return True
            if ours.sense != theirs.sense and _are_relatives(ours, theirs):
                return True
            if (
                not whatever_the_names
                and _names_clash(ours, theirs)
                and not (_is_run_together(ours, first) or _is_run_together(theirs, second))
            ):
                return True
        return False

    def join(self, edge: Edge) -> None:
        """Keep the edge, unless its names are joined already."""
        kept, gone = self.of[edge.other], self.of[edge.name]
        if kept is not gone:
            self.edges.append(edge)
            kept.names += gone.names
            # "Abd ar-Rahman" is as bare a name as "Abd-ar-Rahman".
            is_respaced = kept.size != gone.size and len({(fold(n.wording), n.sense.realm) for n in kept.names}) == 1
            kept.size = min(kept.size, gone.size) if is_respaced else max(kept.size, gone.size)
            kept.mentions, gone.mentions = sorted(kept.mentions + gone.mentions), []
            self.of.update((name.id, kept) for name in gone.names)


def _is_run_together(name: Name, person: Component) -> bool:
    """ "Gianfrancesco Gonzaga" need not fit a name, since "Gian Francesco Gonzaga" answers for it."""
    parts = name.parts
    apart = (own for own in (other.parts for other in person.names) if len(own.core) > len(parts.core))
    return name.sense == Sense() and any(
        "".join(own.core) == "".join(parts.core) and own[1:] == parts[1:] for own in apart
    )


def _are_relatives(first: Name, second: Name) -> bool:
    births = first.sense.born, second.sense.born
    return (all(births) and births[0] != births[1]) or {first.parts.age, second.parts.age} == {"elder", "younger"}


def _names_clash(first: Name, second: Name) -> bool:
    """Where both are names of known people, that decides: "Bill Clinton" may be "William Clinton"."""
    if first.sense.wife != second.sense.wife:
        wife, other = (first, second) if first.sense.wife else (second, first)
        if other.parts.size > 1 or other.parts.core[-1:] != wife.parts.core[-1:]:
            return sex_of(other.text) != FEMALE
    if first.parts.rank and second.parts.rank and {sex_of(first.text), sex_of(second.text)} == {FEMALE, MALE}:
        return True
    if first.candidates and second.candidates and not (first.sense.realm or second.sense.realm):
        if first.candidates.isdisjoint(second.candidates):
            return first.parts.size > 1 and second.parts.size > 1
        if len(first.candidates | second.candidates) == 1:
            return False
    return cannot_be_one(first.parts, second.parts)
