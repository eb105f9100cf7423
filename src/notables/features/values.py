"""What is asked of the features, and the shape in which every group answers."""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

Values = dict[str, float]
"""Features by name. One that is absent is 0. A name with "=" is from an open list, such as ``unigrams=abdicate``."""


class Prefixed(dict[str, str]):
    """Names with a prefix before them. Each is made once, though a topic's people have the same ones over and over."""

    def __init__(self, prefix: str) -> None:
        self.prefix = prefix

    def __missing__(self, name: str) -> str:
        return self.setdefault(name, self.prefix + name)

    def items_of(self, values: Values) -> Iterator[tuple[str, float]]:
        """The values under their longer names, with truth values as numbers."""
        return zip(map(self.__getitem__, values), map(float, values.values()), strict=True)


class Described(NamedTuple):
    """One group's features of a topic, in the order of its name sets, and of each set's mentions.

    What the mentions have replaces the set's value of that name, so a set can give the zeros that they leave out.
    """

    sets: Sequence[Values] = ()
    mentions: Sequence[Sequence[Values]] = ()


class Level(StrEnum):
    """What one feature vector stands for."""

    MENTION = "mention"
    NAME = "name"
    SET = "set"


class Aggregate(StrEnum):
    """How the features of several mentions become one vector."""

    MEAN = "mean"
    SUM = "sum"
    MAX = "max"


class Recipe(NamedTuple):
    """Which features to work out. ``queries`` are a user's own, by name; ``pipeline`` is spaCy's, to parse with."""

    groups: tuple[str, ...]
    level: Level = Level.SET
    aggregate: Aggregate = Aggregate.MEAN
    queries: Mapping[str, str] = {}
    pipeline: str | None = None
