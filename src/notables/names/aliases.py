"""Names with no form in common that are one person's all the same, as is common knowledge."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache
from itertools import combinations

from notables.names.forms import Form, forms
from notables.names.parts import parse
from notables.names.rules import FormRule
from notables.names.spelling import GIVEN_NAMES, data_lines
from notables.text import fold


def aliases(names: Collection[str]) -> dict[str, list[Form]]:
    """The further forms of a topic's names: "Ivan IV" for "Ivan the Terrible"."""
    placed = {parse(name).stems[0]: fold(name) for name in names if " of " in name and _is_surname_of_a_place(name)}
    found: dict[str, list[Form]] = defaultdict(list)
    for name in names:
        if known := well_known_forms(name):
            found[name] += known
        for form in forms(name) if placed else ():
            if form.id in placed and form.rule == FormRule.SURNAME:
                found[name].append(Form(placed[form.id], FormRule.LAST_WORDS, False))
    return found


def well_known_forms(name: str) -> list[Form]:
    """What else `aliases.txt` calls the bearer of a name."""
    listed = _listed()
    styles = [id for id, rule, whole in forms(name) if id in listed and (whole or rule == FormRule.STYLE)]
    return [Form(other, FormRule.WELL_KNOWN, False) for style in styles for other in listed[style]]


def _is_surname_of_a_place(name: str) -> bool:
    """ "Nasser of Egypt" may be Gamal Abdel Nasser, while "Hussein of Jordan" goes by a given name."""
    parts = parse(name)
    return (
        parts.size == 2
        and len(parts.core) == 1
        and bool(parts.realm)
        and not parts.rank
        and parts.core[0] not in GIVEN_NAMES
    )


@cache
def _listed() -> dict[str, list[str]]:
    claims: dict[str, list[str]] = defaultdict(list)
    for line in data_lines("aliases.txt"):
        for name, other in combinations(line.split(" | "), 2):
            claims[fold(name)] += fold(other), *_without_realm(other)
    return claims


def _without_realm(name: str) -> Iterator[str]:
    if " of " in name and parse(name).numbers:
        yield fold(name.partition(" of ")[0])
