"""Rebuild the shipped table of given names and their sexes, from the 250,000 best-known people."""

import csv
import lzma
from collections import Counter, defaultdict

from benchmarks.common import DATA
from notables.learn.model_files import save_model
from notables.names import sex
from notables.names.parts import parse
from notables.names.titles import is_title

LEAST_BEARERS = {sex.FEMALE: 3, sex.MALE: 6}
LEAST_SHARE = {sex.FEMALE: 0.85, sex.MALE: 0.98}
"""Most of the known people are men, so a man's name needs more proof."""


def main() -> None:
    bearers: dict[str, Counter[str]] = defaultdict(Counter)
    with lzma.open(DATA / "people/people-250k.csv.xz", "rt", encoding="utf-8") as table:
        for row in csv.DictReader(table):
            parts = parse(row["name"])
            if parts.size > 1 and parts.core and len(parts.core[0]) > 2 and not is_title(parts.core[0]):
                bearers[parts.core[0]][{"f": sex.FEMALE, "m": sex.MALE}.get(row["gender"], "")] += 1
    names = {
        one: sorted(
            word
            for word, counts in bearers.items()
            if word.isalpha() and counts[one] >= max(LEAST_BEARERS[one], LEAST_SHARE[one] * counts.total())
        )
        for one in LEAST_SHARE
    }
    save_model(sex.GIVEN_NAMES_FILE, sex.KIND, sex.FORMAT, {one: " ".join(words) for one, words in names.items()})
    print({one: len(words) for one, words in names.items()})


if __name__ == "__main__":
    main()
