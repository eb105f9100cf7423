"""Learn what the stream filter knows of people in general: `python -m benchmarks.stream_people`.

It comes from the 250,000 best-known people, the links of Wikipedia pages, the person finder, and the vectors of
spaCy's `en_core_web_lg`. No news is read, so `benchmarks.stream_quality` can measure it there.
"""

import csv
import lzma
import random
import re
from collections import Counter, defaultdict
from functools import cache

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks import stream_data as data
from benchmarks.common import DATA
from notables.language import load_pipeline
from notables.names.titles import TITLES
from notables.people.finding import load_finder
from notables.records import Sentence
from notables.stream import Document, Followed
from notables.stream.learned.arrays import mixed
from notables.stream.learned.callings import calling_evidence
from notables.stream.learned.evidence import Describer
from notables.stream.learned.forms import own_name
from notables.stream.learned.people_model import (
    RARE_WORD_ODDS,
    SHIPPED_PEOPLE,
    UNLISTED_FAME,
    VECTOR_LENGTH,
    PeopleModel,
)
from notables.stream.learned.words import hashes_of
from notables.stream.matcher import words_of
from notables.text import title_key

VIEWS_OF_UNIT_FAME, FAME_POWER = 1e6, 1.5
"""Fame grows faster than page views, since only the best known of a surname's bearers go by it alone."""
LONG_DEAD, FAME_OF_THE_DEAD = 1990, 0.3
WORDS, DIMENSIONS = 24_000, 48
MIN_BEARERS, FAMOUS_NAMES = 3, 2000
HOUSEHOLD_FAME, HOUSEHOLD_SHARE = 150, 0.7
"""Someone of this fame, who has this share of their surname's, needs no introduction."""
_OF_A_CALLING = "er", "or", "ist", "ian", "man", "ess", "ant", "ent", "ete", "ect", "oet", "ach"
_MORE_CALLINGS = "ceo boss quarterback"
_NO_CALLINGS = """who name century ship former retired female movement medal reign contact son daughter father mother
    brother sister friend colleague veteran supporter legend star superstar icon hero"""
_PHRASE_END = re.compile(r"\b([a-z]{3,})(?=$|[,;(/]| (?:and|who|of|in|for|from|at|known|best)\b)")


@cache
def people():
    with lzma.open(DATA / "people" / "people-250k.csv.xz", "rt", encoding="utf-8") as table:
        return list(csv.DictReader(table))


@cache
def spacy_vectors():
    parts = "tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer", "ner"
    vocabulary = load_pipeline("en_core_web_lg", exclude=parts).vocab
    rows = {vocabulary.strings[key]: row for key, row in vocabulary.vectors.key2row.items()}
    return rows, np.asarray(vocabulary.vectors.data)


def _unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def fame():
    """The fame of names and of surnames, and how common surnames and given names are."""
    names, totals, bearers, given = defaultdict(float), Counter(), Counter(), Counter()
    for person in people():
        if words := own_name(person["name"].partition(" (")[0])[1]:
            weight = (float(person["views"] or 0) / VIEWS_OF_UNIT_FAME) ** FAME_POWER
            weight *= FAME_OF_THE_DEAD if person["died"] and int(person["died"]) < LONG_DEAD else 1
            names[words[0], words[-1]] = max(names[words[0], words[-1]], weight)
            totals[words[-1]] += weight
            bearers[words[-1]] += 1
            given[words[0]] += len(words) > 1
    everyone = mixed(*map(hashes_of, zip(*names, strict=True)))
    weights = np.array(list(names.values()))
    surnames = [word for word, total in totals.most_common() if total >= UNLISTED_FAME or bearers[word] >= MIN_BEARERS]
    first_names = [word for word, count in given.items() if count >= MIN_BEARERS]
    household = [
        name for name, weight in names.items() if weight >= max(HOUSEHOLD_FAME, HOUSEHOLD_SHARE * totals[name[1]])
    ]
    return {
        "household_given": hashes_of(name[0] for name in household),
        "household_surnames": hashes_of(name[1] for name in household),
        "names": everyone[weights >= UNLISTED_FAME],
        "name_fame": weights[weights >= UNLISTED_FAME].astype(np.float16),
        "surnames": hashes_of(surnames),
        "surname_fame": np.array([totals[word] for word in surnames], np.float16),
        "surname_bearers": np.array([bearers[word] for word in surnames], np.int16),
        "surname_personal": np.array(list(map(personal, surnames)), np.float16),
        "given_names": hashes_of(first_names),
        "given_share": np.array([given[word] / len(people()) for word in first_names], np.float16),
    }


def personal(word):
    """The log odds that a lone word names a person, by the person finder: high for "Putin", low for "Jordan"."""
    proposals = load_finder().propose([Sentence(f"The story of {word} is long.")]).items
    odds = max((proposal.odds for proposal in proposals), default=-4)
    return odds + 0.5 if word.lower() in data.vocabulary().words else max(odds, RARE_WORD_ODDS)


def callings():
    """Words such as "pianist" and "senator": those whose vectors are like the last words of many descriptions."""
    ends = Counter(word for person in people() for word in set(_PHRASE_END.findall(person["description"])))
    (rows, vectors), known = spacy_vectors(), data.vocabulary().words
    sure = [word for word, count in ends.items() if count >= 5 and word in rows and word.endswith(_OF_A_CALLING)]
    words = sorted(word for word in {*ends, *TITLES, *known} if word in rows and word.isalpha() and word.islower())
    table, labels = _unit(vectors[[rows[word] for word in words]]), np.isin(words, sure)
    odds = LogisticRegression(C=3, max_iter=500, class_weight="balanced").fit(table, labels).decision_function(table)
    found = {word for word, high in zip(words, odds > 1, strict=True) if high and not re.search("[^s]s$", word)}
    return sorted(found.union(_MORE_CALLINGS.split()).difference(_NO_CALLINGS.split()))


def subjects(callings):
    """Short vectors of the commonest words that have a subject, with the directions that all words share taken out."""
    rows, vectors = spacy_vectors()
    vocabulary, chosen = data.vocabulary(), {}
    wanted = {*callings, *(word for person in people() for word in re.findall("[a-z]{3,}", person["types"]))}
    common = sorted((known.rarity, word) for word, known in vocabulary.words.items() if known.rarity >= 1.5)
    for word in [word for _, word in common if word.isascii() and word.isalpha() and word[2:]][:WORDS] + sorted(wanted):
        spellings = (word, word.title()) if vocabulary.of(word).lower > 0.3 or word in wanted else (word.title(), word)
        if found := [rows[spelling] for spelling in spellings if spelling in rows]:
            chosen[word] = found[0]
    table = _unit(vectors[list(chosen.values())])
    table -= table.mean(axis=0)
    # Without what all callings share, a professor is not like a goalkeeper.
    shared = _unit(table[np.isin(list(chosen), callings)].mean(axis=0, keepdims=True))
    table -= table @ shared.T * shared
    axes = np.linalg.eigh(table.T @ table)[1][:, ::-1]
    short = _unit(table @ axes[:, 2 : 2 + DIMENSIONS])
    names, subjects = famous(dict(zip(chosen, short, strict=True)))
    vectors = np.round(VECTOR_LENGTH * np.concatenate([short, subjects])).astype(np.int8)
    return {"words": np.concatenate([hashes_of(chosen), names]), "vectors": vectors}


def famous(vectors):
    """The names that anyone takes for one person's, each with the mean vector of what is said of that person."""
    found = {}
    for person in sorted(people(), key=lambda person: -float(person["views"] or 0))[:FAMOUS_NAMES]:
        said = words_of(f"{person['description']} {person['types'].removeprefix('human')}")
        known = [vectors[word] for word in said if word in vectors]
        if known and len(words := own_name(person["name"])[1]) > 1:
            found.setdefault((words[0], words[-1]), np.mean(known, axis=0))
    return mixed(*map(hashes_of, zip(*found, strict=True))), _unit(np.array(list(found.values())))


def described(person, like):
    """An entity with one person's name, and the types and description of the person whom it is ``like``."""
    name = person["name"].partition(" (")[0]
    return Followed(f"{person['id']}={like['id']}", (name,), tuple(like["types"].split("|")), like["description"])


def swapped(stories, model, seed=0):
    """For (document, person) pairs: the `calling_evidence` for the person, and for a namesake of another calling."""
    draw, rows, labels = random.Random(seed), [], []
    for start in range(0, len(stories), 500):
        entities, wanted = {}, {}
        for number, (_, person) in enumerate(part := stories[start : start + 500]):
            other = next(p for p in iter(lambda: draw.choice(people()[:50_000]), None) if p["field"] != person["field"])
            for like in (person, other):
                entity = described(person, like)
                wanted[number, entities.setdefault(entity, len(entities))] = like is person
        describer = Describer(list(entities), data.vocabulary(), model)
        reading, found = describer.found([document for document, _ in part])
        pairs = list(zip(found.document.tolist(), found.entity.tolist(), strict=True))
        kept = np.array([pair in wanted for pair in pairs]) & (found.last > found.first)
        evidence = calling_evidence(reading, describer.profiles, found, kept)
        rows.append(evidence[kept := kept & evidence.any(axis=1)])
        labels += [wanted[pair] for pair, used in zip(pairs, kept, strict=True) if used]
    return np.concatenate(rows), np.array(labels)


def linked_stories():
    """Paragraphs that link to a person of the last hundred years by their full name, one for each page and person."""
    known = {title_key(p["id"]): p for p in people() if p["born"] and int(p["born"]) > 1900}
    stories = {}
    for page in data.pages()["background"] + data.pages()["train"]:
        for text, links, *_ in data.paragraphs(page):
            for link in links:
                if (person := known.get(link.target)) and text[link.start : link.end] == person["name"]:
                    stories.setdefault((page.title, link.target), (Document("", None, "", text), person))
    return list(stories.values())


def weights(rows, labels):
    """Two logistic regressions: for the stories that give no calling beside the name, and for those that do."""
    fit = LogisticRegression(C=10, fit_intercept=False, max_iter=500).fit
    return np.array([fit(rows[part], labels[part]).coef_[0] for part in (rows[:, 3] == 0, rows[:, 3] == 1)])


def main():
    words = callings()
    arrays = fame() | subjects(words) | {"callings": hashes_of(words)}
    rows, labels = swapped(linked_stories(), PeopleModel(arrays))
    arrays["weights"] = weights(rows, labels)
    np.savez_compressed(SHIPPED_PEOPLE, **arrays)
    print(f"{SHIPPED_PEOPLE.name}: {SHIPPED_PEOPLE.stat().st_size:,} bytes, from {len(labels):,} pairs")


if __name__ == "__main__":
    main()
