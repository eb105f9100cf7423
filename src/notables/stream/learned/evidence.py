"""The features of a pair: whether a name means the entity, and how much it matters to the document."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from notables.stream.documents import Document
from notables.stream.entities import Followed
from notables.stream.learned.importance import importance
from notables.stream.learned.profile import UNKNOWN, Features, Kind, Profile
from notables.stream.learned.reading import STEM, Mention, Reading, by_entity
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
        found = {}
        for entity, own in sorted(matches.items()):
            mentions = reading.mentions(self.profiles[entity], own)
            starts = {start for start, *_ in own}
            if any(m.form.kind <= Kind.ALIAS or (m.clean and reading.starts[m.first] in starts) for m in mentions):
                found[entity] = mentions
        named = (mentions for mentions in found.values() if any(m.form.kind <= Kind.VARIANT for m in mentions))
        claimed = {m.last for mentions in named for m in mentions}
        pairs: list[Pair] = []
        first_with: dict[Span, int] = {}
        for entity, mentions in found.items():
            profile, best = self.profiles[entity], min(mentions, key=_doubt)
            kept = [m for m in mentions if m.clean and (m.form == best.form or profile.stands_alone(m.form))] or [best]
            features = {
                **profile.features,
                "claimed": best.form.kind > Kind.VARIANT and best.last in claimed,
                **_forms(reading, profile, mentions, best),
                **_context(reading, profile, [best, *kept[: MENTIONS_READ - 1]]),
                **importance(reading, profile, mentions, kept),
                **_remembered(reading, profile, mentions, memory),
            }
            span = reading.span(best)
            first = first_with.setdefault(span, len(pairs)) if best.form.kind <= Kind.ALIAS else len(pairs)
            pairs.append(Pair(entity, span, features, len(pairs) - first))
        _compare_namesakes(pairs)
        return pairs


def _doubt(mention: Mention) -> tuple[bool, bool, Kind, bool]:
    return mention.form.kind > Kind.VARIANT, not mention.clean, mention.form.kind, not mention.as_written


def _forms(reading: Reading, profile: Profile, mentions: list[Mention], best: Mention) -> Features:
    """How the entity is written, with the dictionary's probabilities."""
    words = [reading.vocabulary.of(word) for word in reading.words[best.first : best.last + 1]]
    start, end = reading.span(best)
    anchor = profile.anchors.get(reading.content[start:end]) or profile.anchors.get(best.form.text)
    alike = [m for m in mentions if m.form == best.form]
    return {
        "kind": best.form.kind,
        "as_written": best.as_written,
        "capitalised": best.capitalised and (best.last > best.first or reading.is_name(best.first)),
        "opens_sentence": best.first in reading.opens,
        "extended": best.extended,
        "covered": best.covered,
        "form_words": len(words),
        "form_length": end - start,
        "form_rarity": sum(word.rarity for word in words),
        "form_lower": min(word.lower for word in words),
        "quoted": reading.gap(best.first).endswith(_QUOTES)
        and reading.gap(best.last + 1).lstrip(".,").startswith(_QUOTES),
        "extended_share": sum(bool(m.extended) for m in alike) / len(alike),
        "lower_share": sum(not m.capitalised for m in alike) / len(alike),
        "forenamed_share": sum(m.extended & 1 for m in mentions) / len(mentions),
        "kinds": len({m.form.kind for m in mentions if m.clean}),
        "name_in_document": sum(weight for word, weight in profile.weights if word[:STEM] in reading.stems),
        "p_entity": anchor.p_entity if anchor and profile.entity.anchors else UNKNOWN,
        "p_string": anchor.p_string if anchor and profile.entity.anchors else UNKNOWN,
    }


def _context(reading: Reading, profile: Profile, mentions: list[Mention]) -> Features:
    """What the document shares with the entity's types, description and related entities."""
    wide, near = (
        {w for m in mentions for w in reading.words[max(0, m.first - n) : m.last + 1 + n]} for n in (WIDE, NEAR)
    )

    def shared(known: frozenset[str], seen: Iterable[str]) -> float:
        return sum(reading.vocabulary.of(word).rarity for word in known.intersection(seen)) if known else UNKNOWN

    qualifier = profile.qualifier
    return {
        "jaccard": jaccard(profile.types, wide) if profile.types else UNKNOWN,
        "qualifier": sum(word[:STEM] in reading.stems for word in qualifier) / len(qualifier) if qualifier else UNKNOWN,
        "qualifier_near": len(qualifier & near) / len(qualifier) if qualifier else UNKNOWN,
        "described": shared(profile.described, wide),
        "described_near": shared(profile.described, near),
        "company": shared(profile.company, wide),
        "company_near": shared(profile.company, near),
        "related": shared(profile.related, wide),
        "related_size": len(profile.related) or UNKNOWN,
    }


def _remembered(reading: Reading, profile: Profile, mentions: list[Mention], memory: Memory | None) -> Features:
    id = profile.entity.id
    if memory is None or id not in memory.trigrams.counts:
        return {"affixes": UNKNOWN, "perplexity": UNKNOWN}
    known = memory.affixes.known(id, reading.content, [reading.span(mention) for mention in mentions])
    return {"affixes": len(list(known)), "perplexity": memory.trigrams.perplexity(id, reading.words)}


_COMPARED = ("kind", "name_in_document", "qualifier", "described", "company", "related")


def _compare_namesakes(pairs: Sequence[Pair]) -> None:
    """Add how far each pair leads the best of the others that rest on the same words."""
    groups: dict[Span, list[Features]] = defaultdict(list)
    for pair in pairs:
        groups[pair.span].append(pair.features)
    for group in groups.values():
        for name in _COMPARED:
            for features, lead in zip(group, _leads([features[name] for features in group], name), strict=True):
                features[f"{name}_lead"] = lead
        for features in group:
            features["namesakes"] = len(group) - 1


def _leads(values: list[float], name: str) -> Iterator[float]:
    if len(values) == 1:
        yield UNKNOWN
        return
    values = [0 if value != value else -value if name == "kind" else value for value in values]
    second, best = sorted(values)[-2:]
    yield from (value - (second if value == best else best) for value in values)
