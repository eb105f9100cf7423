"""The features of a pair: whether a name means the entity, and how much it matters to the document."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from notables.stream.documents import Document
from notables.stream.entities import Followed
from notables.stream.learned import persons
from notables.stream.learned.arrays import UNKNOWN, Floats, Groups, Ints, distinct, members, only, ranges
from notables.stream.learned.forms import FormKind
from notables.stream.learned.identity import identity
from notables.stream.learned.importance import importance
from notables.stream.learned.mentions import CandidatePairs, find_matches, find_mentions
from notables.stream.learned.people_model import PeopleModel, shipped_people
from notables.stream.learned.profiles import Bag, Features, Profiles
from notables.stream.learned.reading import NewsBatch, one_of
from notables.stream.learned.vocabulary import WordStatistics
from notables.stream.matcher import words_of
from notables.stream.methods.affixes import Affixes
from notables.stream.methods.trigrams import Trigrams

WIDE, NEAR = 65, 10
"""Words on each side of a mention. The first is about the paper's 400 characters."""
MENTIONS_READ = 5
"""Context is read around the first mentions only."""
DISTINCT_SHARE = 0.7
"""About how many of a context's words are different ones."""

_QUOTES = "\"'“”‘’"
_LEADS = ("kind", "name_in_document", "described", "company", "related")


class Pairs(NamedTuple):
    """Columns, sorted by document and entity. ``start`` and ``end`` place the name in the document's content.

    Namesakes, whose whole name stands at the same place, have the same ``group``.
    """

    document: Ints
    entity: Ints
    start: Ints
    end: Ints
    group: Ints
    features: Features


class Lessons(NamedTuple):
    """What the paper's two supervised methods learnt of the entities that had judgments."""

    affixes: Affixes
    trigrams: Trigrams


class Describer:
    def __init__(
        self, entities: Sequence[Followed], vocabulary: WordStatistics, people: PeopleModel | None = None
    ) -> None:
        self.profiles = Profiles(entities, vocabulary, people or shipped_people())

    def found(self, documents: Sequence[Document]) -> tuple[NewsBatch, CandidatePairs] | None:
        """None if the documents mention no entity."""
        reading, profiles = NewsBatch(documents, self.profiles.vocabulary), self.profiles
        matches = persons.by_surname(reading, profiles, find_matches(reading, profiles))
        if not len(matches.form):
            return None
        found = CandidatePairs(
            reading, profiles, *persons.choose(reading, profiles, find_mentions(reading, profiles, matches))
        )
        return (reading, found) if found.size else None

    def pairs(self, documents: Sequence[Document], lessons: Sequence[Lessons] = ()) -> Pairs | None:
        """``lessons`` has one item for each document, if there are any. None if the documents mention no entity."""
        if not (both := self.found(documents)):
            return None
        (reading, found), profiles = both, self.profiles
        span = found.first * len(reading.starts) + found.last
        namesakes, who = _grouped(span), identity(reading, profiles, found)
        in_doubt = np.isnan(who["person_trust"]) | (namesakes.sum()[namesakes.of_rows] > 1) | bool(lessons)
        features = {
            **{name: column[found.entity] for name, column in profiles.features.items()},
            **_forms(reading, profiles, found),
            **_context(reading, profiles, found, np.flatnonzero(in_doubt)),
            **importance(reading, profiles, found),
            **_remembered(reading, profiles, found, documents, lessons),
            **who,
        }
        features |= _against_namesakes(features, namesakes)
        group = _grouped(np.where(features["kind"] <= FormKind.ALIAS, span, -1 - np.arange(found.size))).of_rows
        offset = reading.offsets[2 * found.document]
        start, end = reading.starts[found.first] - offset, reading.ends[found.last] - offset
        return Pairs(found.document, found.entity, start, end, group, features)


def _grouped(keys: Ints) -> Groups:
    different = distinct(keys)
    return Groups(different.searchsorted(keys), len(different))


def _forms(reading: NewsBatch, profiles: Profiles, found: CandidatePairs) -> Features:
    """How the entity is written, with the dictionary's probabilities."""
    m, best, groups, first, last = found.mentions, found.best, found.groups, found.first, found.last
    pair, places = ranges(first, last + 1)
    known, words = reading.vocabulary.figures(reading.hashes[places]), Groups(pair, found.size)
    start, end, alike = reading.starts[first], reading.ends[last], groups.sum(found.like_best)
    after = reading.points[end + one_of(reading.points[end].astype(int), ".,")].astype(int)
    probabilities = np.full((found.size, 2), UNKNOWN)
    for row in np.flatnonzero(profiles.has_anchors[found.entity]).tolist():
        anchors = {text: both for text, *both in profiles.entities[found.entity[row]].anchors}
        written, form = reading.text[start[row] : end[row]], profiles.form_texts[m.form[best[row]]]
        probabilities[row] = anchors.get(written) or anchors.get(form) or UNKNOWN
    kinds = distinct(groups.of_rows[m.clean] * len(FormKind) + m.kind[m.clean])
    return {
        "kind": m.kind[best],
        "as_written": found.as_written[best],
        "capitalised": found.capitalised[best] & ((last > first) | reading.is_name[first]),
        "clean": m.clean[best],
        "form_words": words.sum(),
        "form_length": end - start,
        "form_placed": known.placed[places == last[pair]],
        "form_rarity": words.sum(known.rarity),
        "form_lower": words.min(known.lower),
        "quoted": one_of(reading.points[start - 1].astype(int), _QUOTES) & one_of(after, _QUOTES),
        "extended_share": groups.sum(found.like_best & m.extended) / alike,
        "lower_share": groups.sum(found.like_best & ~found.capitalised) / alike,
        "kinds": Groups(kinds // len(FormKind), found.size).sum(),
        "p_entity": probabilities[:, 0],
        "p_string": probabilities[:, 1],
    }


def _context(reading: NewsBatch, profiles: Profiles, found: CandidatePairs, in_doubt: Ints) -> Features:
    """What the document shares with the entity's types, description and related entities.

    The many words of an entity's company are sought only for the pairs ``in_doubt``, whose trust the trees decide.
    """
    kept = np.flatnonzero(found.kept)
    owner = found.groups.of_rows[kept]
    rank = np.arange(len(kept)) - owner.searchsorted(owner) + 1
    read = np.repeat(found.best[:, None], MENTIONS_READ, axis=1)
    read[owner[rank < MENTIONS_READ], rank[rank < MENTIONS_READ]] = kept[rank < MENTIONS_READ]
    firsts, lasts = found.mentions.first[read], found.mentions.last[read]

    def of_pairs(bag: Bag) -> Bag:
        pair, rows = members(bag.entity, found.entity)
        return only(bag, rows)._replace(entity=pair)

    def shared(bag: Bag, weighted: bool = True) -> tuple[Floats, Floats, Floats]:
        """The size of each pair's bag, and how much of it stands in the wide and in the near context."""
        which, places = reading.find(bag.word, found.document[bag.entity])
        pair = bag.entity[which]
        distances = np.maximum(firsts[pair] - places[:, None], places[:, None] - lasts[pair]).min(axis=1)
        nearest, groups = Groups(which, len(bag.word)).min(distances, np.inf), Groups(bag.entity, found.size)
        weights = bag.rarity if weighted else 1.0
        return groups.sum(), groups.sum(weights * (nearest <= WIDE)), groups.sum(weights * (nearest <= NEAR))

    def if_any(size: Floats, values: Floats) -> Floats:
        return np.where(size > 0, values, UNKNOWN)

    qualifier = of_pairs(profiles.qualifier)
    document = found.document[qualifier.entity]
    seen = reading.stems.count(qualifier.stem, reading.start[document], reading.end[document]) > 0
    qualifiers, _, qualifier_near = shared(qualifier, weighted=False)
    types, types_wide, _ = shared(of_pairs(profiles.types), weighted=False)
    described, described_wide, described_near = shared(of_pairs(profiles.described))
    related, related_wide, _ = shared(of_pairs(profiles.related))
    kinds = profiles.company(found.entity[in_doubt])
    _, company, company_near = shared(kinds._replace(entity=in_doubt[kinds.entity]))
    low = np.maximum(firsts.min(axis=1) - WIDE, reading.start[found.document])
    high = np.minimum(lasts.max(axis=1) + WIDE + 1, reading.end[found.document])
    context_size = DISTINCT_SHARE * np.minimum(high - low, 2 * WIDE * MENTIONS_READ)
    return {
        "jaccard": if_any(types, types_wide / (types + context_size - types_wide)),
        "qualifier": if_any(qualifiers, Groups(qualifier.entity, found.size).sum(seen) / np.maximum(qualifiers, 1)),
        "qualifier_near": if_any(qualifiers, qualifier_near / np.maximum(qualifiers, 1)),
        "described": if_any(described, described_wide),
        "described_near": if_any(described, described_near),
        # Never unknown, or a namesake whose kind the vocabulary lacks would beat one whose kind it knows.
        "company": company,
        "company_near": company_near,
        "related": if_any(related, related_wide),
        "related_size": if_any(related, related),
    }


def _remembered(
    reading: NewsBatch,
    profiles: Profiles,
    found: CandidatePairs,
    documents: Sequence[Document],
    lessons: Sequence[Lessons],
) -> Features:
    values, m = np.full((found.size, 2), UNKNOWN), found.mentions
    bounds = found.groups.of_rows.searchsorted(np.arange(found.size + 1))
    for row, number in enumerate(found.document.tolist() if lessons else ()):
        (affixes, trigrams), id = lessons[number], profiles.entities[found.entity[row]].id
        if id in trigrams.counts:
            own, offset, content = slice(*bounds[row : row + 2]), reading.offsets[2 * number], documents[number].content
            spans = zip(reading.starts[m.first[own]] - offset, reading.ends[m.last[own]] - offset, strict=True)
            values[row] = len(list(affixes.known(id, content, list(spans)))), trigrams.perplexity(id, words_of(content))
    return {"affixes": values[:, 0], "perplexity": values[:, 1]}


def _against_namesakes(features: Features, groups: Groups) -> Features:
    """How far each pair leads the best of the others that rest on the same words."""
    leads, group = {}, groups.of_rows
    for name in _LEADS:
        values = np.nan_to_num(features[name] * (-1.0 if name == "kind" else 1.0))
        best = groups.max(values)[group]
        others = np.ones(len(group), bool)
        others[groups.first(values == best).astype(int)] = False
        leads[f"{name}_lead"] = values - np.where(others, best, groups.where(others).max(values[others])[group])
    return {**leads, "namesakes": groups.sum()[group] - 1}
