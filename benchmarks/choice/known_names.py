"""Rebuild the shipped tables of the sex of given names and the fame of names, from the 250,000 best-known people."""

import csv
import lzma
import math
from collections import Counter, defaultdict

import numpy as np

from benchmarks.common import DATA
from notables.learn.model_files import save_model
from notables.names import sex
from notables.names.forms import forms
from notables.names.parts import Parts, cannot_be_one, could_shorten, parse
from notables.names.rules import FormRule
from notables.names.titles import is_title
from notables.people.choosing import fame
from notables.people.finding.hashing import KeyedRows, hashes

LAST_RANK = 120_000
USUAL_FORMS = (FormRule.SURNAME, FormRule.INITIALS, FormRule.TWO_WORDS, FormRule.OWN_NAME, FormRule.RARE_NAME)
LEAST_BEARERS = {sex.FEMALE: 3, sex.MALE: 6}
LEAST_SHARE = {sex.FEMALE: 0.85, sex.MALE: 0.98}
"""Most of the known people are men, so a man's name needs more proof."""


def save_fame(people: list[dict[str, str]]) -> None:
    """Fame goes by the logarithm of a person's rank in the table. Their short names have it too, if they are famous."""
    best: dict[str, float] = {}
    for row in people:
        rank, name = int(row["rank"]), parse(row["name"])
        if rank > (LAST_RANK if row["born"] and int(row["born"]) < 1900 else LAST_RANK / 8):
            continue
        aliases = [alias for alias in row["aliases"].split("|") if rank < LAST_RANK / 8 and _is_fuller(alias, name)]
        for text in (row["name"], *aliases):
            for form in forms(text):
                shortened = form.rule in USUAL_FORMS if text == row["name"] else form.rule == FormRule.INITIALS
                if (
                    (form.whole and form.id[0] != "~")
                    or form.rule == FormRule.STYLE
                    or (shortened and rank < LAST_RANK / 8)
                ):
                    best[form.id] = max(best.get(form.id, 0), 1 - math.log(rank + 50) / math.log(4 * LAST_RANK))
    table = KeyedRows.of(hashes(list(best)), 1.5 * np.array(list(best.values())))
    save_model(fame.SHIPPED, fame.KIND, fame.FORMAT, table.to_data())
    print(len(best), "names with a fame")


def _is_fuller(alias: str, name: Parts) -> bool:
    """Aliases include relatives and mistakes, so only those count that write the name out: "Marcus Tullius Cicero"."""
    return parse(alias).size > name.size and could_shorten(parse(alias), name) and not cannot_be_one(parse(alias), name)


def save_sexes(people: list[dict[str, str]]) -> None:
    bearers: dict[str, Counter[str]] = defaultdict(Counter)
    for row in people:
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
    with lzma.open(DATA / "people/people-250k.csv.xz", "rt", encoding="utf-8") as table:
        rows = list(csv.DictReader(table))
    save_sexes(rows)
    save_fame(rows)
