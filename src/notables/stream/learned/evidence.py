"""The features of a pair: whether a name means the entity, and how much it matters to the document."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from notables.stream.documents import Document
from notables.stream.entities import Followed
from notables.stream.learned.importance import importance
from notables.stream.learned.mentions import Found, Mention, by_entity, find_entity
from notables.stream.learned.profile import STEM, UNKNOWN, Features, Kind, Profile
from notables.stream.learned.reading import Reading
from notables.stream.learned.vocabulary import Vocabulary
from notables.stream.matcher import Matcher
from notables.stream.methods.affixes import Affixes
from notables.stream.methods.base import Span
from notables.stream.methods.dictionary import anchors_of
from notables.stream.methods.disambiguator import jaccard
from notables.stream.methods.trigrams import Trigrams

WIDE, NEAR = 65, 10
"""Words on each side of a mention. The first is about the paper's 400 characters."""
MENTIONS_READ = 5
"""Context is read around the first mentions only."""


_QUOTES = tuple("\"'“”‘’")


class Pair(NamedTuple):
    """``back`` counts the pairs back to the first one that has the same whole name at the same place."""

    entity: int
    span: Span
    features: Features
    back: int


class Memory(NamedTuple):
    """What the paper's two supervised methods learnt of the entities that had judgments."""

    affixes: Affixes
    trigrams: Trigrams


class Describer:
    def __init__(self, entities: Sequence[Followed], vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.profiles = [Profile(*both, vocabulary) for both in zip(entities, anchors_of(entities), strict=True)]
        entries = ((form.text, (number, form)) for number, p in enumerate(self.profiles) for form in p.forms())
        self.matcher = Matcher(entries, loose=True)

    def pairs(self, document: Document, memory: Memory | None = None) -> list[Pair]:
        content = document.content
        if not (matches := by_entity(self.matcher.find(content), content)):
            return []
        reading = Reading(document, content, self.vocabulary)
        pairs: list[Pair] = []
        first_with: dict[Span, int] = {}
        for entity, own in sorted(matches.items()):
            if not (found := find_entity(reading, profile := self.profiles[entity], own)):
                continue
            features = {
                **profile.features,
                **_forms(reading, profile, found),
                **_context(reading, profile, [found.best, *found.kept[: MENTIONS_READ - 1]]),
                **importance(reading, found),
                **_remembered(reading, profile, found.mentions, memory),
            }
            span = _span(reading, found.best)
            first = first_with.setdefault(span, len(pairs)) if found.best.form.kind <= Kind.ALIAS else len(pairs)
            pairs.append(Pair(entity, span, features, len(pairs) - first))
        _compare_namesakes(pairs)
        return pairs


def _span(reading: Reading, mention: Mention) -> Span:
    return reading.starts[mention.first], reading.ends[mention.last]


def _forms(reading: Reading, profile: Profile, found: Found) -> Features:
    """How the entity is written, with the dictionary's probabilities."""
    best = found.best
    written = reading.words[best.first : best.last + 1]
    words = list(map(reading.vocabulary.of, written))
    start, end = _span(reading, best)
    anchor = profile.anchors.get(reading.content[start:end]) or profile.anchors.get(best.form.text)
    alike = [m for m in found.mentions if m.form == best.form]
    return {
        "kind": best.form.kind,
        "as_written": best.as_written,
        "capitalised": best.capitalised and (best.last > best.first or reading.is_name(best.first)),
        "clean": best.clean,
        "form_words": len(words),
        "form_length": end - start,
        "form_share": found.share_in({word[:STEM] for word in written}),
        "form_placed": words[-1].placed,
        "form_rarity": sum(word.rarity for word in words),
        "form_lower": min(word.lower for word in words),
        "quoted": reading.gap(best.first).endswith(_QUOTES)
        and reading.gap(best.last + 1).lstrip(".,").startswith(_QUOTES),
        "extended_share": sum(m.extended for m in alike) / len(alike),
        "lower_share": sum(not m.capitalised for m in alike) / len(alike),
        "kinds": len({m.form.kind for m in found.mentions if m.clean}),
        "name_in_document": found.share_in(reading.stems),
        "p_entity": anchor.p_entity if anchor and profile.entity.anchors else UNKNOWN,
        "p_string": anchor.p_string if anchor and profile.entity.anchors else UNKNOWN,
    }


def _context(reading: Reading, profile: Profile, mentions: list[Mention]) -> Features:
    """What the document shares with the entity's types, description and related entities."""
    wide, near = (
        set[str]().union(*(reading.words[max(0, m.first - n) : m.last + 1 + n] for m in set(mentions)))
        for n in (WIDE, NEAR)
    )

    def shared(known: frozenset[str], seen: set[str]) -> float:
        return sum(reading.vocabulary.of(word).rarity for word in known & seen) if known else UNKNOWN

    qualifier = profile.qualifier
    return {
        "jaccard": jaccard(profile.types, wide) if profile.types else UNKNOWN,
        "qualifier": sum(word[:STEM] in reading.stems for word in qualifier) / len(qualifier) if qualifier else UNKNOWN,
        "qualifier_near": len(qualifier & near) / len(qualifier) if qualifier else UNKNOWN,
        "described": shared(profile.described, wide),
        "described_near": shared(profile.described, near),
        # Never unknown, or a namesake whose kind the vocabulary lacks would beat one whose kind it knows.
        "company": shared(profile.company, wide) if profile.company else 0,
        "company_near": shared(profile.company, near) if profile.company else 0,
        "related": shared(profile.related, wide),
        "related_size": len(profile.related) or UNKNOWN,
    }


def _remembered(reading: Reading, profile: Profile, mentions: list[Mention], memory: Memory | None) -> Features:
    id = profile.entity.id
    if memory is None or id not in memory.trigrams.counts:
        return {"affixes": UNKNOWN, "perplexity": UNKNOWN}
    known = memory.affixes.known(id, reading.content, [_span(reading, mention) for mention in mentions])
    return {"affixes": len(list(known)), "perplexity": memory.trigrams.perplexity(id, reading.words)}


_LEADS = {name: f"{name}_lead" for name in ("kind", "name_in_document", "described", "company", "related")}
_ALONE = dict.fromkeys(_LEADS.values(), UNKNOWN)


def _compare_namesakes(pairs: Sequence[Pair]) -> None:
    """Add how far each pair leads the best of the others that rest on the same words."""
    groups: dict[Span, list[Features]] = defaultdict(list)
    for pair in pairs:
        groups[pair.span].append(pair.features)
    for group in groups.values():
        for features in group:
            features |= _ALONE | {"namesakes": len(group) - 1}
        for name, lead_name in _LEADS.items() if len(group) > 1 else ():
            for features, lead in zip(group, _leads([features[name] for features in group], name), strict=True):
                features[lead_name] = lead


def _leads(values: list[float], name: str) -> Iterator[float]:
    values = [0 if value != value else -value if name == "kind" else value for value in values]
    second, best = sorted(values)[-2:]
    yield from (value - (second if value == best else best) for value in values)
