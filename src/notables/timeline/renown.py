"""Which words other works join to a year, as they join "Waterloo" to 1815.

A work can tell a famous event in one plain sentence, since its readers know it. These counts stand in for that.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from math import log, log1p
from pathlib import Path

from notables.dates.events import stems_of
from notables.files import Source
from notables.learn.model_files import load_model, save_model

SHIPPED = Path(__file__).with_name("renown.json.gz")
LEAST = 4
"""A pair is kept if its log-likelihood ratio against chance is above this."""
MOST_YEARS = 3
"""A sentence with more years is a list, and joins none of them to its words."""

_KIND, _FORMAT = "words of years", 1
_YEAR = re.compile(r"(?<![\d,.$])(\d{3,4}|\d\d(?= BC))(?![\d,]\d|s)( BC)?")


def renown(year: int, stems: frozenset[str], following: frozenset[str], places: frozenset[str]) -> dict[str, float]:
    """The evidence for a clause with these ``stems``, whose next sentence has the ``following``.

    ``places`` are the stems of its rare names that are no person's, such as "Waterloo".
    """
    known = _words_of(year)
    first, second, *_ = values = sorted([0, 0, *(known[stem] for stem in stems & known.keys())], reverse=True)
    return {
        "renown": log1p(first),
        "second_renown": log1p(second),
        "all_renown": log1p(sum(values)),
        "renown_share": first / max(known.values(), default=1),
        "renown_of_place": log1p(max((known[stem] for stem in places & known.keys()), default=0)),
        "renown_follows": log1p(max((known[stem] for stem in following & known.keys()), default=0)),
    }


def count_renown(works: Iterable[Iterable[str]], out: Source = SHIPPED) -> None:
    """Write the table from works given as sentences. A work counts once for each pair of a year and a word."""
    pairs: Counter[tuple[int, str]] = Counter()
    for sentences in works:
        found: set[tuple[int, str]] = set()
        for sentence in sentences:
            years = {-int(number) if bc else int(number) for number, bc in _YEAR.findall(sentence)}
            if 0 < len(years) <= MOST_YEARS:
                found.update((year, stem) for stem in ("", *stems_of(sentence)) for year in years)
        pairs.update(found)
    uses: Counter[str] = Counter()
    for (_, stem), times in pairs.items():
        uses[stem] += times
    table = defaultdict(list)
    for (year, stem), times in sorted(pairs.items()):
        expected = pairs[year, ""] * uses[stem] / uses[""]
        if times > max(1, expected) and (ratio := times * log(times / expected) - times + expected) > LEAST:
            table[str(year)].append(f"{stem} {round(ratio)}")
    save_model(out, _KIND, _FORMAT, {"years": {year: " ".join(words) for year, words in table.items()}})


@cache
def _words_of(year: int) -> dict[str, int]:
    words = _table().get(str(year), "").split()
    return dict(zip(words[::2], map(int, words[1::2]), strict=True))


@cache
def _table() -> dict[str, str]:
    return dict(load_model(SHIPPED, _KIND, _FORMAT)["years"])
