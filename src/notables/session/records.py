"""What a session holds, what each task may see of it, and the names of the methods."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Task(StrEnum):
    """How much of a session a method sees: the current query, earlier queries, their results, their clicks."""

    RL1 = "RL1"
    RL2 = "RL2"
    RL3 = "RL3"
    RL4 = "RL4"


class SessionMethod(StrEnum):
    LEARNT = "learnt"
    PDEL = "pdel"
    CURRENT = "current"
    JOINED = "joined"
    RM3 = "rm3"


class Grades(StrEnum):
    """How grades become gains: as they are, or as the 2012 track regraded them. Negative grades are 0 in both."""

    PLAIN = "plain"
    TREC2012 = "trec2012"


class JudgedBy(StrEnum):
    """What the first column of the judgments numbers."""

    SESSION = "session"
    TOPIC = "topic"


class Document(NamedTuple):
    """A document of a collection, or a result with its snippet as ``text``."""

    id: str
    text: str = ""
    title: str = ""


class Hit(NamedTuple):
    id: str
    score: float


class Click(NamedTuple):
    """``position`` indexes the turn's results. ``dwell`` is the seconds spent on the page, if known."""

    position: int
    dwell: float | None = None


class Turn(NamedTuple):
    """A query, with what was shown and clicked for it."""

    query: str
    results: tuple[Document, ...] = ()
    clicks: tuple[Click, ...] = ()

    def position(self, target: int | str) -> int | None:
        """Where in ``results`` a rank, counted from 1, or an id is."""
        if isinstance(target, str):
            return next((place for place, result in enumerate(self.results) if result.id == target), None)
        return target - 1 if 1 <= target <= len(self.results) else None


class State(NamedTuple):
    """One source of the expanded query, which is the sum of ``weight`` times ``terms`` over all states.

    ``probability`` is the belief in an epistemic state of the paper's model; other methods have none.
    """

    label: str
    weight: float
    terms: dict[str, float]
    probability: float | None = None


class Run(NamedTuple):
    """A ranking for each session. ``tag`` names the method and task, as in "pdel+narrative.RL2"."""

    tag: str
    rankings: dict[str, list[Hit]]


@dataclass(frozen=True, slots=True)
class History:
    """A session so far. The last turn holds the current query.

    ``narrative`` is the assessors' statement of the need. Topics of one ``subject`` overlap, so they share a fold.
    """

    id: str
    turns: tuple[Turn, ...]
    topic: str = ""
    subject: str = ""
    narrative: str = ""

    def visible(self, task: Task) -> tuple[Turn, ...]:
        """The turns without what the task may not see. Methods get nothing else, so none can look ahead."""
        if task == Task.RL4:
            return self.turns
        if task == Task.RL3:
            return tuple(Turn(turn.query, turn.results) for turn in self.turns)
        return tuple(Turn(turn.query) for turn in self.turns[-1 if task == Task.RL1 else 0 :])

    @property
    def shown(self) -> set[str]:
        return {result.id for turn in self.turns for result in turn.results}
