"""What speaks for and against a name set being a human whom other topics name."""

import math
from bisect import bisect_left, insort
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from notables.learn.model_files import load_model
from notables.names.parts import cannot_be_one, parse
from notables.names.spelling import GIVEN_NAMES
from notables.people.persons.profiles import Mark, Profile, full_forms
from notables.text import fold

KIND, FORMAT = "persons", 1
SHIPPED = Path(__file__).with_name("weights.json")

_YEAR_GAPS = (10, 30, 70, 150)
_MUCH_USED_NUMBERS = frozenset({"i", "ii", "iii", "iv", "v", "vi"})


class Human:
    """The name sets that have been found to be one Person so far, summed up."""

    def __init__(self, id: str) -> None:
        self.id = id
        self.entity: str | None = None
        self.topics: set[str] = set()
        self.own_names: set[str] = set()
        self.written: set[str] = set()
        self.whole: set[str] = set()
        self.shorter: set[str] = set()
        self.sexes: set[str] = set()
        self.years: list[int] = []
        self.company: set[str] = set()
        self.marks: set[Mark] = set()

    def add(self, profile: Profile) -> None:
        whole, shorter = full_forms(profile.names)
        self.entity = self.entity or profile.entity
        self.topics.add(profile.topic)
        self.own_names.add(profile.names[0])
        self.written.update(map(fold, profile.names))
        self.whole |= whole
        self.shorter |= shorter
        self.sexes.update(filter(None, [profile.sex]))
        self.company.update(profile.company)
        self.marks.update(profile.marks)
        for year in profile.years:
            insort(self.years, year)

    def is_parted_from(self, profile: Profile) -> bool:
        """Whether a user said that they are different people."""
        return any(not mark.same and self._has_other_name(mark) for mark in profile.marks)

    def is_said_to_be(self, profile: Profile, *, exactly: bool) -> bool:
        """Whether a user said that they are one. Names that came without a place may still mean namesakes."""
        return any(mark.same and mark.exact == exactly and self._has_other_name(mark) for mark in profile.marks)

    def _has_other_name(self, mark: Mark) -> bool:
        return any(ours.correction == mark.correction and ours.position != mark.position for ours in self.marks)

    def could_be(self, profile: Profile) -> bool:
        """The vetoes. What a topic keeps apart stays apart, and so do two entities, two sexes and names that clash."""
        if profile.topic in self.topics or (profile.entity and self.entity):
            return False
        if self.is_said_to_be(profile, exactly=False):
            return True
        if profile.sex and self.sexes and profile.sex not in self.sexes:
            return False
        whole, shorter = full_forms(profile.names)
        if (
            not profile.is_bare
            and whole.isdisjoint(self.whole)
            and whole.isdisjoint(self.shorter)
            and shorter.isdisjoint(self.whole)
        ):
            return False
        # A name that the person already goes by may contradict another of theirs, as "James VI" does "James I".
        name = profile.names[0]
        return name in self.own_names or not any(_clash(name, other) for other in self.own_names)


def clues(profile: Profile, human: Human) -> Iterator[tuple[str, float]]:
    """The features of a pair that no veto parts. Each is weighed apart for each kind of name."""
    kind, name = _kind_of_name(profile), profile.names[0]
    yield kind, 1.0
    yield f"{kind}, years {_years_apart(profile, human)}", 1.0
    yield f"{kind}, company", math.log1p(len(human.company.intersection(profile.company)))
    yield f"{kind}, written alike", float(fold(name) in human.written)
    yield f"{kind}, only ever written so", float(human.own_names == {name})
    yield f"{kind}, much named", math.log(len(human.topics))


def odds(profile: Profile, human: Human, weights: dict[str, float]) -> float:
    """The log-odds that they are one."""
    if human.is_said_to_be(profile, exactly=False) and _years_apart(profile, human) != "far":
        return math.inf
    return sum(weights.get(clue, 0.0) * value for clue, value in clues(profile, human))


@cache
def shipped_weights() -> dict[str, float]:
    """Learnt from Wikipedia's links by ``python -m benchmarks.persons --rebuild``."""
    return dict(load_model(SHIPPED, KIND, FORMAT)["weights"])


def _kind_of_name(profile: Profile) -> str:
    """Many people are "Henry" or "Charles II", and few are "Disraeli", "Louis XIV" or "Oliver Cromwell"."""
    parts = parse(profile.names[0])
    if parts.size <= 1:
        return "given name" if any(word in GIVEN_NAMES for word in parts.stems) else "one word"
    if len(parts.stems) > 1:
        return "full name"
    return "shared style" if parts.size == 2 and _MUCH_USED_NUMBERS.issuperset(parts.numbers) else "own style"


def _years_apart(profile: Profile, human: Human) -> str:
    if not profile.years or not human.years:
        return "unknown"
    places = ((year, bisect_left(human.years, year)) for year in profile.years)
    gap = min(abs(year - other) for year, at in places for other in human.years[max(0, at - 1) : at + 1])
    return next((f"within {most}" for most in _YEAR_GAPS if gap <= most), "far")


@lru_cache(maxsize=1 << 16)
def _clash(first: str, second: str) -> bool:
    return cannot_be_one(parse(first), parse(second))
