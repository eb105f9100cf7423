"""What speaks for and against a name set being a human whom other topics name, and the trees that weigh it."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import inf, nan

import numpy as np

from notables.names.aliases import well_known_forms
from notables.names.parts import Parts, parse
from notables.people.persons.human import Human, fame_of
from notables.people.persons.profiles import Profile, full_forms
from notables.people.persons.shipped import commonness, forest
from notables.text import fold

FOR, AGAINST, EITHER = 1, -1, 0
"""Which way more of a clue may speak."""
_A_GENERATION, _BEYOND_A_LIFE = 30, 150

Clue = tuple[str, float, int]
"""Its name, its value or NaN, and which way it may speak."""


def odds(profile: Profile, humans: Sequence[Human], namesakes: Sequence[Human]) -> list[float]:
    """For each of the ``humans``, the log-odds that it is the name set's. They are some of the ``namesakes``."""
    rows = [[value for _, value, _ in clues(profile, human, namesakes)] for human in humans]
    said = (
        human.is_said_to_be(profile, exactly=False) and (human.years_from(profile) or 0) <= _BEYOND_A_LIFE
        for human in humans
    )
    return [inf if sure else own for sure, own in zip(said, forest().predict(np.array(rows)), strict=True)]


def clues(profile: Profile, human: Human, namesakes: Sequence[Human]) -> Iterator[Clue]:
    """The evidence on a pair that no veto parts."""
    yield from _name(parse(profile.names[0]))
    yield from _names_compared(profile, human)
    yield from _years(profile, human)
    yield from _surroundings(profile, human)
    yield "its topics", len(human.sets), FOR
    yield "its share of the namesakes' topics", len(human.sets) / sum(len(other.sets) for other in namesakes), FOR
    yield "namesakes", len(namesakes), AGAINST


def _name(parts: Parts) -> Iterator[Clue]:
    """How many people may be called so."""
    common = [commonness(word) for word in parts.stems if len(word) > 1] or [0]
    yield "parts", parts.size, FOR
    yield "words", len(parts.stems), EITHER
    yield "has an epithet", bool(parts.epithet or parts.byname), FOR
    yield "has a rank", bool(parts.rank), EITHER
    yield "commonness of the first word", common[0], AGAINST
    yield "commonness of the rarest word", min(common), AGAINST


def _names_compared(profile: Profile, human: Human) -> Iterator[Clue]:
    name, usual = profile.names[0], min(human.own_names, key=lambda own: (-human.own_names[own], own))
    ours, theirs, sets = parse(name), parse(usual), len(human.sets)
    whole, shorter = full_forms(profile.all_names)
    yield "share called just so", human.own_names[name] / sets, FOR
    yield "share also called so", human.written[fold(name)] / sets, FOR
    yield "a whole name in common", not whole.isdisjoint(human.whole), FOR
    yield "shortens to its name", not shorter.isdisjoint(human.whole), EITHER
    yield "more parts", ours.size - theirs.size, EITHER
    yield "more words spelt out", _spelt_out(ours) - _spelt_out(theirs), EITHER
    yield "the same first word", ours.stems[:1] == theirs.stems[:1], EITHER
    yield "the same last word", ours.stems[-1:] == theirs.stems[-1:], FOR
    yield "the same number or none", (ours.numbers, ours.generation) == (theirs.numbers, theirs.generation), FOR
    yield "a later ruler of that name", not ours.numbers and bool({*theirs.numbers} - {"i"}), AGAINST
    written = {*map(fold, profile.names)}
    yield "fame of the name", fame_of(name), FOR
    yield "fame of its name", fame_of(usual), EITHER
    yield "more fame", fame_of(name) - fame_of(usual), EITHER
    yield "well known as", _claims(profile.names, human.written) or _claims(human.own_names, written), FOR


def _years(profile: Profile, human: Human) -> Iterator[Clue]:
    """Texts look back at the dead but not ahead to the unborn, so a gap counts by its direction too."""
    gap = human.years_from(profile)
    yield "least gap", nan if gap is None else gap, AGAINST
    ours, theirs = profile.years or _known(profile.era), human.years or human.eras
    near = before = after = nan
    if ours and theirs:
        middle = ours[len(ours) // 2]
        near = (bisect_right(theirs, middle + _A_GENERATION) - bisect_left(theirs, middle - _A_GENERATION)) / len(
            theirs
        )
        before, after = max(0, theirs[len(theirs) // 4] - middle), max(0, ours[0] - theirs[len(theirs) // 2])
    yield "share within a generation", near, FOR
    yield "years before it", before, AGAINST
    yield "years after it", after, AGAINST
    yield "its years span", theirs[-1] - theirs[0] if theirs else nan, EITHER
    yield "the earliest year", min((*ours[:1], *theirs[:1]), default=nan), EITHER


def _surroundings(profile: Profile, human: Human) -> Iterator[Clue]:
    for kind, ours, theirs in (
        ("company", profile.company, human.company),
        ("titles", profile.titles, human.titles),
        ("cues", profile.cues, human.cues),
        ("setting", profile.setting, human.setting),
    ):
        shared, known = _shared(ours, theirs), bool(ours and theirs)
        yield f"{kind} in common", len(shared) if known else nan, FOR
        yield f"{kind} in common, by topic", sum(shared) / len(human.sets) if known else nan, FOR
    yield "has a title", bool(profile.titles), EITHER
    yield "lacks its usual title", 0 if profile.titles else human.titles.total() / len(human.sets), AGAINST


def _shared(ours: Iterable[str], theirs: Counter[str]) -> list[int]:
    return [theirs[word] for word in ours if word in theirs]


def _known(year: int | None) -> tuple[int, ...]:
    return () if year is None else (year,)


def _spelt_out(parts: Parts) -> int:
    """How many of its names are more than an initial. John Adams is not John Quincy Adams, but may be John Q. Adams."""
    return sum(len(word) > 1 for word in parts.stems)


def _claims(names: Iterable[str], written: Iterable[str]) -> bool:
    return not {form.id for name in names for form in well_known_forms(name)}.isdisjoint(written)
