"""A human as the name sets of several topics show them, and the vetoes that keep a further name set from joining."""

from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from statistics import median_low

from notables.names.forms import forms
from notables.names.parts import cannot_be_one, parse
from notables.names.spelling import GIVEN_NAMES
from notables.people.choosing.fame import fame_of_forms
from notables.people.persons.profiles import Mark, Profile, full_forms
from notables.text import fold

_ANOTHER_AGE = 70
_TELLING_COMPANY = 3
_RULERS = frozenset({"king", "emperor", "tsar", "duke", "prince", "count"})
_MUCH_USED_NUMBERS = frozenset({"i", "ii", "iii", "iv", "v", "vi"})


class Human:
    """The name sets that have been found to be one Person so far, summed up."""

    def __init__(self, id: str) -> None:
        self.id = id
        self.entities: set[str] = set()
        self.known = False
        self.topics: set[str] = set()
        self.sets: list[Profile] = []
        self.own_names: Counter[str] = Counter()
        self.styles: set[str] = set()
        self.written: Counter[str] = Counter()
        self.whole: set[str] = set()
        self.shorter: set[str] = set()
        self.sexes: set[str] = set()
        self.years: list[int] = []
        self.all_years: set[int] = set()
        self.company: Counter[str] = Counter()
        self.titles: Counter[str] = Counter()
        self.cues: Counter[str] = Counter()
        self.setting: Counter[str] = Counter()
        self.eras: list[int] = []
        self.marks: set[Mark] = set()

    def add(self, profile: Profile) -> None:
        whole, shorter = full_forms(profile.all_names)
        self.entities.update(filter(None, [profile.entity]))
        self.known |= profile.known
        self.topics.add(profile.topic)
        self.sets.append(profile)
        self.own_names[profile.names[0]] += 1
        self.styles.update(_styles(profile))
        self.written.update({*map(fold, profile.names)})
        self.whole |= whole
        self.shorter |= shorter
        self.sexes.update(filter(None, [profile.sex]))
        self.company.update(profile.company)
        self.titles.update(profile.titles)
        self.cues.update(profile.cues)
        self.setting.update(profile.setting)
        self.marks.update(profile.marks)
        self.all_years.update(profile.years)
        if profile.years:  # Its middle year alone, since the first and the last are often a look back or ahead.
            insort(self.years, median_low(profile.years))
        if profile.era is not None:
            insort(self.eras, profile.era)

    def dissolve(self) -> list[Profile]:
        """Give up the name sets, for another to take. One who has none is nobody."""
        sets, self.sets = self.sets, []
        return sets

    def years_from(self, profile: Profile) -> int | None:
        """The least gap between their years; None if either has none."""
        if not profile.years or not self.years:
            return None
        if not self.all_years.isdisjoint(profile.years):
            return 0
        places = ((year, bisect_left(self.years, year)) for year in profile.years)
        return min(abs(year - other) for year, at in places for other in self.years[max(0, at - 1) : at + 1])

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
        if {_is_pope(profile.titles), _is_pope(self.titles)} == {True, False} and parse(profile.names[0]).numbers:
            return False
        is_out_of_time = self._is_of_another_age(profile) or self._is_unborn(profile)
        return self._shares_a_name(profile) and not self._names_clash(profile) and not is_out_of_time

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
        in_doubt = _is_much_shared(profile.names[0]) or fold(profile.names[0]) not in self.written
        far = in_doubt and (self.years_from(profile) or 0) > _ANOTHER_AGE
        return far and len(self.company.keys() & profile.company) < _TELLING_COMPANY

    def _is_unborn(self, profile: Profile) -> bool:
        """One word is no one who lived long after all its years: "Lincoln" in 1511 is not Abraham Lincoln."""
        if not (profile.is_bare and self.whole and profile.years and self.years):
            return False
        return profile.years[-1] < self.years[0] - _ANOTHER_AGE

    def is_not(self, other: "Human") -> bool:
        """Whether they are surely two people, and not one whom the evidence has so far failed to join."""
        if (self.known and other.known) or not self.topics.isdisjoint(other.topics):
            return True
        ours, theirs = self.own_names.keys() | self.styles, other.own_names.keys() | other.styles
        return any(_clash(one, another) for one in ours for another in theirs)


@lru_cache(maxsize=1 << 14)
def fame_of(name: str) -> float:
    """That of its best-known bearer. Texts of any age name George Washington, and mostly mean the same one."""
    return float(fame_of_forms([form.id for form in forms(name) if form.whole]).max(initial=0))


def _is_pope(titles: Collection[str]) -> bool | None:
    """None if no title tells. Popes are numbered apart from rulers: Pope Leo III is not the Emperor Leo III."""
    return True if "pope" in titles else False if not _RULERS.isdisjoint(titles) else None


def _is_much_shared(name: str) -> bool:
    """Many people are "Henry" or "Charles II", and few are "Disraeli", "Louis XIV" or "Oliver Cromwell"."""
    parts = parse(name)
    if parts.size <= 1:
        return any(word in GIVEN_NAMES for word in parts.stems)
    return len(parts.stems) <= 1 and parts.size == 2 and not parts.epithet and set(parts.numbers) <= _MUCH_USED_NUMBERS


def _styles(profile: Profile) -> list[str]:
    """The names that say most: those with a realm, and the title of the entity."""
    return [name for name in profile.all_names if parse(name).realm or name not in profile.names]


@lru_cache(maxsize=1 << 16)
def _clash(first: str, second: str) -> bool:
    """Besides the usual vetoes, two full names clash if each is famous by itself: John Adams and John Quincy Adams."""
    ours, theirs = parse(first), parse(second)
    one_is_longer = 1 < min(len(ours.stems), len(theirs.stems)) < max(len(ours.stems), len(theirs.stems))
    return cannot_be_one(ours, theirs) or (one_is_longer and 0 != fame_of(first) != fame_of(second) != 0)
