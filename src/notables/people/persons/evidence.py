"""What speaks for and against a name set being a human whom other topics name."""

import math
from bisect import bisect_left, insort
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from statistics import median_low

from notables.learn.model_files import load_model
from notables.names.aliases import well_known_forms
from notables.names.parts import Parts, cannot_be_one, parse
from notables.names.spelling import GIVEN_NAMES
from notables.people.persons.profiles import Mark, Profile, full_forms
from notables.text import fold

KIND, FORMAT = "persons", 1
SHIPPED = Path(__file__).with_name("weights.json")

_YEAR_GAPS = (10, 30, 70, 150)
_ANOTHER_AGE = ("within 150", "far")
_MUCH_SHARED = ("given name", "shared style")
_TELLING_COMPANY = 3
_MUCH_USED_NUMBERS = frozenset({"i", "ii", "iii", "iv", "v", "vi"})


class Human:
    """The name sets that have been found to be one Person so far, summed up."""

    def __init__(self, id: str) -> None:
        self.id = id
        self.entities: set[str] = set()
        self.known = False
        self.topics: set[str] = set()
        self.own_names: set[str] = set()
        self.styles: set[str] = set()
        self.written: set[str] = set()
        self.whole: set[str] = set()
        self.shorter: set[str] = set()
        self.sexes: set[str] = set()
        self.years: list[int] = []
        self.all_years: set[int] = set()
        self.company: set[str] = set()
        self.marks: set[Mark] = set()

    def add(self, profile: Profile) -> None:
        whole, shorter = full_forms(profile.all_names)
        self.entities.update(filter(None, [profile.entity]))
        self.known |= profile.known
        self.topics.add(profile.topic)
        self.own_names.add(profile.names[0])
        self.styles.update(_styles(profile))
        self.written.update(map(fold, profile.names))
        self.whole |= whole
        self.shorter |= shorter
        self.sexes.update(filter(None, [profile.sex]))
        self.company.update(profile.company)
        self.marks.update(profile.marks)
        self.all_years.update(profile.years)
        if profile.years:  # Its middle year alone, since the first and the last are often a look back or ahead.
            insort(self.years, median_low(profile.years))

    def is_parted_from(self, profile: Profile) -> bool:
        """Whether a user said that they are different people."""
        return any(not mark.same and self._has_other_name(mark) for mark in profile.marks)

    def is_said_to_be(self, profile: Profile, *, exactly: bool) -> bool:
        """Whether a user said that they are one. Names that came without a place may still mean namesakes."""
        return any(mark.same and mark.exact == exactly and self._has_other_name(mark) for mark in profile.marks)

    def _has_other_name(self, mark: Mark) -> bool:
        return any(ours.correction == mark.correction and ours.position != mark.position for ours in self.marks)

    def could_be(self, profile: Profile) -> bool:
        """The vetoes. What a topic keeps apart stays apart, and so do two known entities."""
        if profile.topic in self.topics or (profile.known and self.known):
            return False
        if self.is_said_to_be(profile, exactly=False):
            return True
        if profile.sex and self.sexes and profile.sex not in self.sexes:
            return False
        return self._shares_a_name(profile) and not self._names_clash(profile) and not self._is_of_another_age(profile)

    def _shares_a_name(self, profile: Profile) -> bool:
        """Two longer names that can both be cut to "Charles II" do not count."""
        whole, shorter = full_forms(profile.all_names)
        return profile.is_bare or bool(whole & self.whole or whole & self.shorter or shorter & self.whole)

    def _names_clash(self, profile: Profile) -> bool:
        """A name that the person already goes by may contradict another of theirs, as "James VI" does "James I"."""
        name, styles = profile.names[0], _styles(profile)
        if styles and self.styles and all(_clash(ours, theirs) for ours in self.styles for theirs in styles):
            return True
        return name not in self.own_names and any(_clash(name, other) for other in self.own_names)

    def _is_of_another_age(self, profile: Profile) -> bool:
        """Texts do look back over centuries, but then they use a name that leaves no doubt, or the same company."""
        in_doubt = _kind_of_name(profile) in _MUCH_SHARED or fold(profile.names[0]) not in self.written
        far = in_doubt and _years_apart(profile, self) in _ANOTHER_AGE
        return far and len(self.company.intersection(profile.company)) < _TELLING_COMPANY

    def is_not(self, other: "Human") -> bool:
        """Whether they are surely two people, and not one whom the evidence has so far failed to join."""
        if (self.known and other.known) or not self.topics.isdisjoint(other.topics):
            return True
        ours, theirs = self.own_names | self.styles, other.own_names | other.styles
        return any(_clash(one, another) for one in ours for another in theirs)


def clues(profile: Profile, human: Human) -> Iterator[tuple[str, float]]:
    """The features of a pair that no veto parts. Each is weighed apart for each kind of name."""
    kind, name = _kind_of_name(profile), profile.names[0]
    yield kind, 1.0
    yield f"{kind}, years {(apart := _years_apart(profile, human))}", 1.0
    yield f"years {apart}", 1.0
    parts, theirs = parse(name), [parse(other) for other in human.own_names]
    fuller, same_year = any(other.size > parts.size for other in theirs), not human.all_years.isdisjoint(profile.years)
    yield f"{kind}, someone with a fuller name", float(fuller)
    first_names = {other.stems[0] for other in theirs if len(other.stems) > 1}  # "Dante" for Dante Alighieri
    yield "a rare first name", float(kind == "one word" and fold(name) in first_names & human.written)
    yield "a year in common", float(same_year)
    near = apart == f"within {_YEAR_GAPS[0]}"
    yield f"{kind}, someone who is called so in those years", float(fuller and near and fold(name) in human.written)
    yield "a later ruler of that name", float(not parts.numbers and all({*other.numbers} - {"i"} for other in theirs))
    yield (
        "a further name",
        float(all(_spelt_out(other) != _spelt_out(parts) for other in theirs) and kind == "full name"),
    )
    yield (
        "well known as",
        float(
            _well_known_as(profile.names, human.written) or _well_known_as(human.own_names, map(fold, profile.names))
        ),
    )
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
    shared = parts.size == 2 and not parts.epithet and _MUCH_USED_NUMBERS.issuperset(parts.numbers)
    return "shared style" if shared else "own style"


def _styles(profile: Profile) -> list[str]:
    """The names that say most: those with a realm, and the title of the entity."""
    return [name for name in profile.all_names if parse(name).realm or name not in profile.names]


def _years_apart(profile: Profile, human: Human) -> str:
    if not profile.years or not human.years:
        return "unknown"
    if not human.all_years.isdisjoint(profile.years):
        return f"within {_YEAR_GAPS[0]}"
    places = ((year, bisect_left(human.years, year)) for year in profile.years)
    gap = min(abs(year - other) for year, at in places for other in human.years[max(0, at - 1) : at + 1])
    return next((f"within {most}" for most in _YEAR_GAPS if gap <= most), "far")


@lru_cache(maxsize=1 << 16)
def _clash(first: str, second: str) -> bool:
    return cannot_be_one(parse(first), parse(second))


def _spelt_out(parts: Parts) -> int:
    """How many of its names are more than an initial. John Adams is not John Quincy Adams, but may be John Q. Adams."""
    return sum(len(word) > 1 for word in parts.stems)


def _well_known_as(names: Iterable[str], written: Iterable[str]) -> bool:
    return not {form.id for name in names for form in well_known_forms(name)}.isdisjoint(written)
