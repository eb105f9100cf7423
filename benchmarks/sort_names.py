"""Learn which last words of names an index does not file under: ``python -m benchmarks.sort_names``."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from benchmarks.common import DATA
from notables.index.sort_names import FORMAT, KIND, SHIPPED
from notables.knowledge import Entity, read_entity_table
from notables.learn.model_files import save_model
from notables.names.titles import is_numeral, is_title
from notables.text import fold

ROYAL = re.compile(
    r"\b(?:king|queen|emperor|empress|sultan|shah|tsar|caliph|prince|princess|pharaoh|archduke|archduchess)\b",
    re.IGNORECASE,
)
SITELINKS_FOR_EACH = 25
"""How famous a byname's royal bearers must be, for each other person who has it as a surname."""
WELL_KNOWN = 35
"""Sitelinks."""
SURNAMES_USUAL, LAST_BYNAMES = 1300, 1700
"""Years of birth."""


def _is_a_name(word: str) -> bool:
    return word.isalpha() and word.istitle() and not is_title(word) and not is_numeral(word)


def _is_royal(person: Entity) -> bool:
    return bool(ROYAL.search(person.description[:40])) or any(map(is_numeral, person.name.split()[1:2]))


def _names(person: Entity) -> list[list[str]]:
    """The words of those of their names that start with two plain words."""
    names = (name.split() for name in (person.name, *person.aliases))
    return [words for words in names if words[1:] and all(map(_is_a_name, words[:2]))]


def bynames(people: list[Entity]) -> Iterator[str]:
    """Last words whose bearers are royal, and that hardly anyone else has: "Lionheart", but not "Boleyn"."""
    royals, others = Counter(), Counter()
    for person in people:
        royal = _is_royal(person)
        for last in {fold(words[1]) for words in _names(person) if len(words) == 2}:
            royals[last] += royal * (person.sitelinks or 0)
            others[last] += not royal
    return (word for word, fame in royals.items() if fame >= SITELINKS_FOR_EACH * (1 + others[word]))


def without_surname(people: list[Entity]) -> Iterator[str]:
    """Well-known names of two words, of which the second is no surname.

    Such a name stands before a royal's number or realm ("Henrietta Maria of France"); or it is a numbered ruler's, and
    no dynasty's ("William Rufus", but not "Henry Tudor"); or its bearer went by the first word alone, before surnames
    were usual ("Diodorus Siculus").
    """
    bearers = Counter(last for person in filter(_is_royal, people) for last in {words[-1] for words in _names(person)})
    fame = Counter()
    for person in people:
        written = [name.split() for name in (person.name, *person.aliases)]
        numbered = {words[0] for words in written if words[1:] and is_numeral(words[1])}
        royal = _is_royal(person) or any(ROYAL.fullmatch(words[0]) for words in written if words)
        born, found = person.born or LAST_BYNAMES, set()
        for first, second, *rest in _names(person):
            if rest:
                lacks_one = royal and (rest[0] == "of" or is_numeral(rest[0]))
            else:
                is_early = born < SURNAMES_USUAL and person.name == f"{first} {second}"
                by_first = is_early and [first] in written and [second] not in written
                lacks_one = by_first or (royal and first in numbered and bearers[second] <= 2 and born < LAST_BYNAMES)
            found.update([fold(f"{first} {second}")] * lacks_one)
        fame.update(dict.fromkeys(found, person.sitelinks or 0))
    return (name for name, sitelinks in fame.items() if sitelinks >= WELL_KNOWN)


def double_surnames(people: list[Entity]) -> Iterator[str]:
    """Two last words by which several people with different first names go."""
    bearers, goes_by = defaultdict(set), set()
    for person in people:
        if len(own := person.name.split()) == 3 and all(word.isalpha() and word.istitle() for word in own):
            surname = " ".join(own[1:])
            bearers[fold(surname)].add(own[0])
            if surname in person.aliases and own[2] not in person.aliases:
                goes_by.add(fold(surname))
    return (words for words in goes_by if len(bearers[words]) >= 3)


def main() -> None:
    people = list(read_entity_table(DATA / "people/people-250k.csv.xz"))
    direct, double = {*bynames(people), *without_surname(people)}, set(double_surnames(people))
    save_model(SHIPPED, KIND, FORMAT, {"bynames": sorted(direct), "double_surnames": sorted(double)})


if __name__ == "__main__":
    main()
