"""Where an index sends its reader: to pages such as "204–7" and "12n" or, without pages, to paragraphs."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from statistics import median
from typing import NamedTuple

from notables.roman import roman_number

MAIN_MENTIONS = 4
"""The fewest mentions in a run of pages that can make it a main discussion."""


class Spot(NamedTuple):
    """One printed page, or one paragraph. ``within`` is the volume or the chapter, where the number needs one."""

    within: str
    label: str
    note: bool = False


class Reference(NamedTuple):
    """A run of pages or paragraphs, as printed. ``main`` marks where the person is discussed at length."""

    within: str
    label: str
    main: bool = False


def references(spots: Iterable[Spot]) -> tuple[Reference, ...]:
    """The references for a person's mentions, which stand at these spots, in order of the text.

    A footnote is listed only if the text of its page does not name the person.
    """
    counts = Counter(spots)
    runs: list[list[Spot]] = []
    order = {within: at for at, within in enumerate(dict.fromkeys(spot.within for spot in counts))}
    for _, own in groupby(sorted(counts, key=lambda s: (order[s.within], *_place(s))), lambda spot: spot.within):
        for spot in own:
            if spot.note and spot._replace(note=False) in counts:
                continue
            if runs and _follows(runs[-1][-1], spot):
                runs[-1].append(spot)
            else:
                runs.append([spot])
    weights = [sum(map(counts.__getitem__, run)) for run in runs]
    least = max(MAIN_MENTIONS, 2 * median(weights), max(weights) / 2) if len(runs) > 1 else float("inf")
    return tuple(Reference(run[0].within, _label(run), n >= least) for run, n in zip(runs, weights, strict=True))


def page_range(first: str, last: str) -> str:
    """With as few digits as can be, but whole teens: "204–7", "98–103", "114–16". Roman numerals stay whole."""
    if not (first.isdecimal() and last.isdecimal()) or len(first) != len(last):
        return f"{first}–{last}"
    shared = next((at for at, digit in enumerate(last) if digit != first[at]), 0)
    return f"{first}–{last[min(shared, len(last) - 2) if last[-2:-1] == '1' else shared :]}"


def _place(spot: Spot) -> tuple[int, int]:
    """The front matter's Roman numerals come first, and labels that are no numbers last."""
    if spot.label.isdecimal():
        return 1, int(spot.label)
    numeral = spot.label.upper()
    return (0, roman_number(numeral)) if numeral and set(numeral) <= set("IVXLC") else (2, 0)


def _follows(before: Spot, spot: Spot) -> bool:
    kind, number = _place(before)
    return before.within == spot.within and not (before.note or spot.note) and _place(spot) == (kind, number + 1)


def _label(run: list[Spot]) -> str:
    return page_range(run[0].label, run[-1].label) if len(run) > 1 else run[0].label + "n" * run[0].note
