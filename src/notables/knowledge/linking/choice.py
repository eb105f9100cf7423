"""Choosing among the entities that go by a name, or none of them.

Each candidate's evidence is summed under learnt weights. "Someone else", whom no source knows, always scores 0, and
a softmax turns the scores into probabilities. ``python -m benchmarks.knowledge_links --fit`` learns the weights.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from math import exp, log1p
from pathlib import Path
from typing import NamedTuple

from notables.knowledge.linking.candidates import Candidate, Known, candidates, is_thing
from notables.knowledge.linking.evidence import Evidence, Setting, Work, evidence, is_part, life_span
from notables.learn.model_files import load_model
from notables.names.parts import parse
from notables.names.sex import sex_of
from notables.records import Meaning
from notables.text import fold

WEIGHTS_FILE, KIND, FORMAT = Path(__file__).with_name("weights.json"), "entity linker", 1
LEAST_PROBABILITY = 0.5
MOST_CANDIDATES = 10


class Options(NamedTuple):
    """The entities that someone may be, with the evidence for each. ``things`` is the weight of non-persons."""

    meanings: list[Meaning]
    evidence: list[Evidence]
    things: float

    def probabilities(self, without: tuple[str, ...] = ()) -> list[float]:
        """One for each entity, leaving out the kinds of evidence ``without``. The rest is for someone else."""
        weight = weights().get
        scores = [
            exp(sum([weight(name, 0) * value for name, value in own.items() if not name.startswith(without)]))
            for own in self.evidence
        ]
        total = 1 + self.things + sum(scores)
        return [score / total for score in scores]

    def decide(self) -> tuple[str, str] | None:
        """The entity and the least evidence that suffices for it, or None if none is likely enough."""
        shares = self.probabilities()
        if not shares or max(shares) < LEAST_PROBABILITY:
            return None
        meaning = self.meanings[best := shares.index(max(shares))]
        if self.probabilities(without=("life", "topic"))[best] >= LEAST_PROBABILITY:
            return meaning.entity, "anchor prior" if meaning.links else "name"
        enough = self.probabilities(without=("topic",))[best] >= LEAST_PROBABILITY
        return meaning.entity, "life dates" if enough else "topic"


def options(setting: Setting, known: Known) -> Options:
    """Who the person of a setting may be."""
    # Anyone may have a famous name as a part of their own, as Max Raphael does, so that match needs the years too.
    everyone = [
        candidate
        for candidate in candidates(setting.variants, known)
        if parse(candidate.name).size > 1 or not is_part(candidate.name, setting.variants) or _alive(setting, candidate)
    ]
    found = (
        _without_doubles(sorted(everyone, key=lambda c: _promise(setting, c))[:MOST_CANDIDATES])
        if everyone[1:]
        else everyone
    )
    # One word without a title may have been mistaken for a person: "Lyons", "Victoria".
    bare = not setting.titles and all(parse(name).size < 2 for name in setting.variants)
    called = known.called.get(fold(setting.variants[0]), ()) if bare else ()
    things = sum(max(meaning.links, 1) for meaning in called if is_thing(meaning) or meaning.person is None)
    bearers = Counter(name for candidate in everyone for name in candidate.names)
    return Options([c.meaning for c in found], [evidence(setting, c, bearers[c.name]) for c in found], things / 10)


def choose_entity(
    name: str, bearers: Iterable[Meaning], *, title: str = "", text: str = "", years: Sequence[int] = ()
) -> list[tuple[Meaning, float]]:
    """The persons among a name's ``bearers``, likeliest first, each with the probability that the name means them.

    ``title`` stands before the name, ``text`` is the passage around it, and ``years`` are those that it speaks of.
    What the probabilities leave of 1 is the chance of someone else. `LEAST_PROBABILITY` is enough for ``rank``.
    """
    setting = Setting([name], Work.of(text, years), text, [title] if title else [], sex_of(name, title), years)
    found = options(setting, Known({fold(name): list(bearers)}, {}))
    return sorted(zip(found.meanings, found.probabilities(), strict=True), key=lambda pair: -pair[1])


@cache
def weights() -> Mapping[str, float]:
    return dict(load_model(WEIGHTS_FILE, KIND, FORMAT)["weights"])


def _alive(setting: Setting, candidate: Candidate) -> bool:
    span = life_span(candidate.meaning)
    return span is not None and any(span[0] <= year <= span[1] for year in setting.years)


def _promise(setting: Setting, candidate: Candidate) -> tuple[float, str]:
    """A cheap order, since hundreds can bear one word: the fuller match, the living and the famous come first."""
    meaning = candidate.meaning
    fame = log1p(meaning.sitelinks) + log1p(meaning.links)
    return -(10 * parse(candidate.name).size + 2 * _alive(setting, candidate) + fame), meaning.entity


def _without_doubles(found: Sequence[Candidate]) -> list[Candidate]:
    """Two entities of one name and year of birth are one person, whom a table and a page have under different ids."""
    kept: dict[tuple[int | str, str], Candidate] = {}
    for candidate in sorted(found, key=lambda c: (-c.meaning.links, c.meaning.died is None)):
        meaning = candidate.meaning
        first = kept.setdefault(key := (meaning.born or meaning.entity, candidate.name), candidate)
        sitelinks = max(first.meaning.sitelinks, meaning.sitelinks)
        if parse(candidate.name).size < 2 and first is not candidate:  # A surname and a year are too little.
            kept[meaning.entity, candidate.name] = candidate
        else:
            kept[key] = first._replace(meaning=first.meaning._replace(sitelinks=sitelinks))
    return list(kept.values())
