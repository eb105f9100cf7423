"""What a user can put right, and which later corrections overrule which earlier ones."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from notables.errors import NotablesError
from notables.ids import short_hash
from notables.names.sex import marital_title
from notables.names.titles import split_title
from notables.text import fold, title_key

IN_PLACE = " @ "
"""Tells one of several namesakes by a place where they are named: "Charles II @ died at Madrid"."""


class Kind(StrEnum):
    SAME = "same"
    DIFFERENT = "different"
    NOT_A_PERSON = "not-a-person"
    PERSON = "person"
    MEANS = "means"
    SHOW = "show"
    ENTITY = "entity"
    NOT_ENTITY = "not-entity"
    DROP_EVENT = "drop-event"
    PIN_EVENT = "pin-event"
    ADD_EVENT = "add-event"
    RETITLE_EVENT = "retitle-event"
    REDATE_EVENT = "redate-event"

    @property
    def is_about_an_event(self) -> bool:
        return self.endswith("-event")


_VALUES = {
    Kind.MEANS: "the person meant",
    Kind.SHOW: "the name to show",
    Kind.ENTITY: "the entity",
    Kind.NOT_ENTITY: "the entity",
    Kind.ADD_EVENT: "its date",
    Kind.RETITLE_EVENT: "the title",
    Kind.REDATE_EVENT: "the date",
}
"""The kinds that take one name or event, and then a value."""
_ABOUT_PAIRS = (Kind.SAME, Kind.DIFFERENT)
_OPPOSITES = ({Kind.PERSON, Kind.NOT_A_PERSON}, {Kind.DROP_EVENT, Kind.PIN_EVENT}, {Kind.ENTITY, Kind.NOT_ENTITY})


class Correction(NamedTuple):
    """Something that a user put right. Make one with `make_correction`.

    ``names`` are people's names, or one event. ``value`` is the person meant, the name to show, the entity, or an
    event's title or date. Without a ``topic``, it holds for all. ``at`` is the place to which it is confined: a
    heading, a quotation, or "first words ... last words".
    """

    kind: Kind
    names: tuple[str, ...]
    value: str = ""
    topic: str = ""
    at: str = ""

    @property
    def id(self) -> str:
        """Equal for two corrections if the later simply takes the place of the earlier, as a second shown name does."""
        return _id(self)

    def __str__(self) -> str:
        words = [*self.names, self.value] if self.value else self.names
        return f"{self.kind} {', '.join(map(repr, words))}" + (f" at {self.at!r}" if self.at else "")


def name_and_place(name: str) -> tuple[str, str]:
    """ "Charles II @ Madrid" gives ("Charles II", "Madrid"), and a plain name an empty place."""
    name, _, place = name.partition(IN_PLACE)
    return name, place


@lru_cache(maxsize=1 << 14)
def name_key(text: str) -> str:
    """What a correction compares, so that "king olaf" finds "Olaf"."""
    name, place = name_and_place(text)
    return fold(split_title(name)[1]) + (f"@{place.lower()}" if place else "")


def marital_state(name: str) -> str:
    """The one kind of title that a correction heeds, since it tells Mrs. Tarleton from Mr. and from Miss Tarleton."""
    return marital_title(split_title(name_and_place(name)[0])[0])


def make_correction(kind: str, names: Sequence[str], value: str = "", topic: str = "", at: str = "") -> Correction:
    """A checked `Correction`: ``make_correction("means", ["Cromwell", "Richard Cromwell"], at="resigned in 1659")``.

    The value of a kind that takes one may come as a second name. Raises `NotablesError` for an unknown kind, or for
    too few or too many names.
    """
    try:
        kind = Kind(fold(kind).replace(" ", "-"))
    except ValueError:
        raise NotablesError(f"{kind!r} is no kind of correction; use one of {', '.join(Kind)}") from None
    names, at = [" ".join(name.split()) for name in (*names, value) if name.strip()], " ".join(at.split())
    value = ""
    if kind in _VALUES:
        if len(names) != 2:
            subject = "an event" if kind.is_about_an_event else "a name"
            raise NotablesError(f"'{kind}' takes {subject} and then {_VALUES[kind]}")
        value = title_key(names.pop()) if kind in (Kind.ENTITY, Kind.NOT_ENTITY) else names.pop()
    if len(set(names)) < (needed := 2 if kind in _ABOUT_PAIRS else 1):
        least = "two names" if needed == 2 else "one event" if kind.is_about_an_event else "one name"
        raise NotablesError(f"'{kind}' takes at least {least}")
    if at and kind in _ABOUT_PAIRS:
        raise NotablesError(f"'{kind}' takes a place after each name that needs one, as in 'Charles II @ at Madrid'")
    return Correction(kind, tuple(dict.fromkeys(names)), value, topic, at)


def one_by_one(correction: Correction) -> list[Correction]:
    """What is said of each name alone is kept alone, so that it can be undone or overruled alone."""
    if correction.kind in _ABOUT_PAIRS:
        return [correction]
    return [correction._replace(names=(name,)) for name in correction.names]


def with_correction(kept: Sequence[Correction], new: Correction) -> list[Correction]:
    """The corrections once ``new`` is among them. An older one loses the part that contradicts it, and no more."""
    others, id = [old for old in kept if old.topic != new.topic], new.id
    own = [old for old in kept if old.topic == new.topic and old.id != id and not _are_opposites(old, new)]
    if new.kind == Kind.DIFFERENT:
        for stays, leaves in combinations(_keys(new), 2):
            own = _parted(own, stays, leaves)
    elif new.kind == Kind.SAME:
        joined = _joined([*own, new], _keys(new)[0])
        own = [part for old in own for part in _no_longer_apart(old, joined)]
    return [*others, *own, new]


def _key(name: str, correction: Correction) -> str:
    """Within the topic "Tudors", "Henry VII @ Tudors" and "Henry VII" are one name."""
    return name_key(name.removesuffix(IN_PLACE + correction.topic))


def _keys(correction: Correction) -> list[str]:
    return [_key(name, correction) for name in correction.names]


def _are_opposites(old: Correction, new: Correction) -> bool:
    return {old.kind, new.kind} in _OPPOSITES and old._replace(kind=new.kind).id == new.id and old.value == new.value


def _joined(corrections: Sequence[Correction], name: str, without: str = "") -> set[str]:
    """The names that corrections join to this one, by any chain that does not pass through ``without``."""
    groups = [set(_keys(c)) - {without} for c in corrections if c.kind == Kind.SAME]
    found = {name}
    while more := [group for group in groups if group & found and group - found]:
        found = found.union(*more)
    return found


def _parted(corrections: Sequence[Correction], stays: str, leaves: str) -> list[Correction]:
    """After "same A B C", "different A C" leaves "same A B"."""
    joined, left = _joined(corrections, stays, without=leaves), []
    for old in corrections:
        if old.kind == Kind.SAME and joined.intersection(_keys(old)):
            old = old._replace(names=tuple(name for name in old.names if _key(name, old) != leaves))
        if old.kind != Kind.SAME or len(old.names) > 1:
            left.append(old)
    return left


def _no_longer_apart(old: Correction, joined: set[str]) -> Iterator[Correction]:
    """After "different A B C", "same A B" leaves "different A C" and "different B C"."""
    shared = [name for name in old.names if _key(name, old) in joined]
    if old.kind != Kind.DIFFERENT or len(shared) < 2:
        yield old
    elif rest := [name for name in old.names if name not in shared]:
        yield from (old._replace(names=(name, *rest)) for name in shared)


@lru_cache(maxsize=1 << 14)
def _id(correction: Correction) -> str:
    place = [" ".join(correction.at.lower().split())] if correction.at and not correction.kind.is_about_an_event else []
    value = [correction.value] if correction.kind in (Kind.NOT_ENTITY, Kind.ADD_EVENT) else []
    return short_hash(
        correction.kind,
        sorted(name_key(name) + marital_state(name) for name in correction.names),
        correction.topic,
        *place,
        *value,
    )
