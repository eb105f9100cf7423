"""Learn which word of a name an index files it under: ``python -m benchmarks.sort_names``."""

import csv
import lzma
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from benchmarks.common import DATA
from notables.index.name_order import FORMAT, KIND, SHIPPED, features
from notables.knowledge import Entity, read_entity_table
from notables.learn.model_files import save_model
from notables.names.spelling import GIVEN_NAMES
from notables.names.titles import is_numeral, is_title, split_title
from notables.text import fold

PEOPLE = DATA / "people/people-250k.csv.xz"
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
AS_WRITTEN_UNTIL = {
    2100: "China|Taiwan|South Korea|North Korea|Korean Peninsula|Vietnam|Cambodia|Myanmar|Ethiopia",
    1860: "Japan|Mongolia|Afghanistan|Saudi Arabia|Yemen|Sudan|Thailand|Nepal",
    1820: "India|Pakistan|Bangladesh|Iran|Iraq|Syria|Egypt|Turkey|Morocco|Tunisia|Algeria|Uzbekistan|Indonesia",
    1000: "Greece|Macedonia|Israel|Judea|Babylon|Assyria",
}
"""In these countries, those who were born before the year have their family name first, or none."""
SPANISH_SPEAKING = {
    *("Spain", "Mexico", "Argentina", "Colombia", "Uruguay", "Chile", "Venezuela", "Cuba", "Peru", "Paraguay"),
    *("Ecuador", "Costa Rica", "Bolivia", "Panama", "Honduras", "Guatemala", "El Salvador", "Nicaragua"),
}
RECENT, RECENT_WEIGHT = 1930, 0.15
"""Those born since this year fill the table, but seldom a history book, and so count for less."""
AS_WRITTEN_WEIGHT, MIXED_WEIGHT = 3, 1 / 3
"""For the few names that are filed as written, and for later names of the same countries, which often are too."""
TWO_GIVEN_NAMES = re.compile(r"\b(?!Prince|Duke|Duchess|Count)[A-Z][a-z]+ [A-Z][a-z]+(?= of | [IVX]+\b)")
"""As in "John Frederick of Saxony" and "Francis Joseph I"."""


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


def spanish_surnames(rows: list[dict[str, str]]) -> Iterator[str]:
    """The words that open a double surname wherever they stand next to last: "García", "Vargas"."""
    spanish, other = Counter(), Counter()
    for row in rows:
        for at, word in enumerate(_plain_words(row["name"])):
            (spanish if at and row["country"] in SPANISH_SPEAKING else other)[fold(word)] += 1
    return (word for word, bearers in spanish.items() if bearers >= max(5, other[word]) and word not in GIVEN_NAMES)


def _plain_words(name: str) -> list[str]:
    """The words of a name that has two to four, all with a capital, and no number or initial; else none."""
    words = split_title(name)[1].split()
    is_plain = all(word[0].isupper() and word[-1].isalpha() and not is_numeral(word) for word in words)
    return words if is_plain and 2 <= len(words) <= 4 else []


def name_orders(rows: list[dict[str, str]]) -> Iterator[tuple[list[str], bool, float]]:
    """Names, each with whether it is filed as written, as its bearer's country and time suggest, and a weight."""
    until = {country: year for year, countries in AS_WRITTEN_UNTIL.items() for country in countries.split("|")}
    for row in (row for row in rows if row["born"]):
        born, words = int(row["born"]), _plain_words(row["name"])
        weight = RECENT_WEIGHT if born > RECENT else 1
        has_surnames = born > SURNAMES_USUAL or row["country"] == "Roman Empire"
        if born < until.get(row["country"], born):
            for own in filter(None, [words, *map(_plain_words, row["aliases"].split("|"))]):
                # Aliases bring older spellings such as "Mao Tse-tung", but also the Western order.
                if fold(own[0]) not in GIVEN_NAMES and own[-1] != row["name"].split()[0]:
                    yield own, True, weight * (AS_WRITTEN_WEIGHT if own is words else 1)
        elif ruler := TWO_GIVEN_NAMES.search(row["name"]):
            yield ruler[0].split(), True, weight
        elif words and has_surnames and not ROYAL.search(row["description"][:40]):
            yield words, False, weight * (MIXED_WEIGHT if row["country"] in until else 1)


def spelling_weights(rows: list[dict[str, str]]) -> dict[str, float]:
    """Logistic regression, held to few weights so that the file stays small."""
    names, as_written, weights = zip(*name_orders(rows), strict=True)
    counter = CountVectorizer(analyzer=features, min_df=2)
    model = LogisticRegression(l1_ratio=1, solver="liblinear", C=1, fit_intercept=False, random_state=0)
    model.fit(counter.fit_transform(names), as_written, sample_weight=weights)
    found = zip(counter.get_feature_names_out().tolist(), model.coef_[0].round(2).tolist(), strict=True)
    return {feature: weight for feature, weight in found if weight}


def main() -> None:
    people = list(read_entity_table(PEOPLE))
    with lzma.open(PEOPLE, "rt", encoding="utf-8") as table:
        rows = list(csv.DictReader(table))  # For the countries, which an entity does not have.
    content = {
        "spelling": spelling_weights(rows),
        "bynames": sorted({*bynames(people), *without_surname(people)}),
        "double_surnames": sorted({*double_surnames(people), *spanish_surnames(rows)}),
    }
    save_model(SHIPPED, KIND, FORMAT, content)


if __name__ == "__main__":
    main()
