"""How well name sets are joined into Persons across articles whose links are hidden, beside joining equal names.

The links say who is who. The historical pages of the linked articles are cut in two by their titles: the trees are
learnt from one half, with ``--rebuild``, and scored on the other, and on the history articles that were saved as HTML.
"""

import re
import sys
import zlib
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from math import comb, log2

import numpy as np

from benchmarks.common import DATA
from notables import pages
from notables.knowledge import Entity, read_entity_table
from notables.learn.boosting import fit_forest
from notables.learn.forest import Forest
from notables.learn.model_files import save_model
from notables.names.parts import parse
from notables.output import write_rows
from notables.pages.stored import Text
from notables.people.persons import Profile, evidence, persons_of, profiles_of, shipped
from notables.people.persons.human import Human
from notables.pipeline.drafts import Draft, Method
from notables.pipeline.loading import store_drafts
from notables.store import open_store
from notables.text import fold, title_key

OLD_YEAR = re.compile(r"\b(?:1[0-8]\d\d|19[0-5]\d)\b|\bBCE?\b")
YEARS_IN_A_HISTORY = 20
LEAST_BEARERS = 8
SURE = 4.0
"""Log-odds that settle a comparison."""
SETTINGS = {"trees": 200, "learning_rate": 0.1, "extra_trees": True, "feature_fraction": 0.6, "lambda_l2": 3}

Labelled = dict[Profile, str | None]
"""Profiles, each with the page that its links lead to, if it had any."""


def historical_pages(half: int) -> Iterator[pages.RawPage]:
    for raw in pages.read_raw(DATA / "wikipedia/linked-articles.txt.gz"):
        if zlib.crc32(raw.title.encode()) % 2 == half and len(OLD_YEAR.findall(raw.text)) >= YEARS_IN_A_HISTORY:
            yield raw


@cache
def _known_people() -> list[Entity]:
    return list(read_entity_table(DATA / "people/people-250k.csv.xz"))


@cache
def _known_titles() -> dict[str, str]:
    people = _known_people()
    bearers = defaultdict(set)
    for person in people:
        for name in (person.name, *person.aliases):
            bearers[title_key(name)].add(person.id)
    return {title: min(ids) for title, ids in bearers.items() if len(ids) == 1} | {p.id: p.id for p in people}


def person_of(title: str) -> str | None:
    """A link may be to a redirect or to no person, so it counts only if it is a known person's or has a bracket."""
    return _known_titles().get(title, title if title.endswith(")") else None)


def with_links_hidden(documents: Iterable[pages.RawPage]) -> Labelled:
    labelled: Labelled = {}
    for raw in documents:
        text = Text.of(pages.parse(raw))
        plain = text._replace(sentences=tuple(sentence._replace(links=()) for sentence in text.sentences))
        with open_store(None, write=True) as store:
            [topic] = store_drafts(store, [Draft((plain,), Method())], lasting=False)
        for person, profile in zip(topic.name_sets, profiles_of(topic), strict=True):
            targets = {
                link.target
                for mention in person.mentions
                for link in text.sentences[mention.sentence].links
                if link.end == mention.end and mention.start - len(mention.title) - 1 <= link.start <= mention.start
            }
            labelled[profile] = person_of(targets.pop()) if len(targets) == 1 else None
    return labelled


def pairwise(labelled: Labelled, person: Mapping[str, Hashable]) -> dict[str, object]:
    """Over the pairs of linked name sets in different articles."""
    rows = [(profile.topic, person[profile.id], page) for profile, page in labelled.items() if page]

    def pairs(*columns: int) -> int:
        def within(columns: tuple[int, ...]) -> int:
            return sum(comb(n, 2) for n in Counter(tuple(row[at] for at in columns) for row in rows).values())

        return within(columns) - within((0, *columns))

    return {"pairs": pairs(2), "precision": pairs(1, 2) / pairs(1), "recall": pairs(1, 2) / pairs(2)}


def commonness() -> dict[str, int]:
    """For each word that many known people have in their names, how many, as a power of two."""
    words = Counter(word for person in _known_people() for word in set(parse(person.name).stems) if len(word) > 1)
    return {word: int(log2(count)) for word, count in sorted(words.items()) if count >= LEAST_BEARERS}


def learn(labelled: Labelled) -> Forest:
    """Join the name sets as the links say, or else by equal names, and learn from each comparison on the way."""
    page_of = {profile.id: page for profile, page in labelled.items() if page}
    rows, labels = [], []

    def by_the_links(profile: Profile, human: Human, namesakes: Sequence[Human]) -> float:
        theirs = [page_of[own.id] for own in human.sets if own.id in page_of]
        if profile.id not in page_of or not theirs:
            return SURE if profile.names[0] in human.own_names else -SURE
        if any(own is profile for other in namesakes for own in other.sets):  # Placed already, and rightly.
            return -2 * SURE
        rows.append(list(evidence.clues(profile, human, namesakes)))
        labels.append(2 * theirs.count(page_of[profile.id]) >= len(theirs))
        return 2 * SURE if labels[-1] else -2 * SURE

    persons_of(labelled, lambda profile, humans, everyone: [by_the_links(profile, one, everyone) for one in humans])
    values = np.array([[value for _, value, _ in row] for row in rows], float)
    return fit_forest(values, labels, monotone_constraints=[way for _, _, way in rows[0]], **SETTINGS)


def rebuild() -> None:
    """The words come first, since the trees learn from them."""
    common = commonness()
    by_power = ["|".join(word for word in common if common[word] == n) for n in range(max(common.values()) + 1)]

    def save(forest: Forest) -> None:
        save_model(shipped.SHIPPED, shipped.KIND, shipped.FORMAT, {"forest": forest.to_data(), "commonness": by_power})
        shipped.forget()

    save(shipped.forest())
    save(learn(with_links_hidden(historical_pages(0))))


def main() -> None:
    if "--rebuild" in sys.argv:
        rebuild()
    saved = pages.read_raw(sorted((DATA / "history/articles").glob("*.html")))
    rows = []
    for name, documents in (("historical pages", historical_pages(1)), ("history articles", saved)):
        labelled = with_links_hidden(documents)
        ways = {
            "equal names": {profile.id: fold(profile.names[0]) for profile in labelled},
            "Persons": {id: member.person for id, member in persons_of(labelled).items()},
        }
        rows += [{"texts": name, "joined by": way, **pairwise(labelled, person)} for way, person in ways.items()]
    write_rows(rows)


if __name__ == "__main__":
    main()
