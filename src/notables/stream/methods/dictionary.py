"""The cross-lingual dictionary (the paper's section 3.5.2): an entity's anchor texts, scored by their probabilities."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean

from notables.stream.entities import Followed, LinkText
from notables.stream.matcher import Matcher, words_of
from notables.stream.methods.base import Hit, NameMatch
from notables.stream.methods.settings import Combine, Probability, Scaling, Settings

_FLOORS = {Scaling.HIGHEST: 0.0, Scaling.FLOORED: 0.1, Scaling.NONE: None}


def anchors_of(entities: Sequence[Followed]) -> list[Sequence[LinkText]]:
    """Each entity's anchors. Without a graph, each of its names counts as one link."""
    bearers = Counter(name for entity in entities for name in entity.names)
    return [
        entity.anchors or [LinkText(name, 1 / bearers[name], 1 / len(entity.names)) for name in entity.names]
        for entity in entities
    ]


class Dictionary(NameMatch):
    threshold = 400

    def __init__(self, entities: Sequence[Followed], settings: Settings) -> None:
        self.entities = entities
        self.floor = _FLOORS[settings.scaling]
        self.combine = max if settings.combine == Combine.MAX else fmean
        self.strings = [_strings(anchors, settings) for anchors in anchors_of(entities)]
        entries = ((text, (number, text)) for number, found in enumerate(self.strings) for text in found)
        self.matcher = Matcher(entries, loose=settings.strip)

    def hits(self, content: str) -> Iterator[Hit]:
        matched: dict[int, dict[str, tuple[float, int, int]]] = {}
        for start, end, entries in self.matcher.find(content):
            for entity, text in entries:
                matched.setdefault(entity, {}).setdefault(text, (self.strings[entity][text], start, end))
        for entity, found in matched.items():
            _, start, end = max(found.values())
            yield entity, self.combine([probability for probability, _, _ in found.values()]), start, end

    def highest(self, entity: int) -> float:
        return max(self.strings[entity].values())


def _strings(anchors: Sequence[LinkText], settings: Settings) -> dict[str, float]:
    """Of strings that stripping makes equal, the more probable is kept."""
    best: dict[str, tuple[float, str]] = {}
    for text, p_entity, p_string in anchors:
        if settings.probability == Probability.PRODUCT:
            probability = p_entity * p_string
        else:
            probability = p_entity if settings.probability == Probability.ENTITY else p_string
        if probability >= settings.min_probability:
            key = " ".join(words_of(text)) if settings.strip else text
            best[key] = max(best.get(key, (0.0, "")), (probability, text))
    return {text: probability for probability, text in best.values()}
