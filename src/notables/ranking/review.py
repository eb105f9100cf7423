"""What is worth a reader's checking in a ranked work: doubtful mentions and likely duplicates."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations, product
from math import sqrt
from typing import NamedTuple

from notables.people.correction_kinds import Correction, Kind, name_and_place, name_key
from notables.people.duplicates import likely_duplicates
from notables.people.quotations import Quotations
from notables.records import Mention, NameSet, Ranking, Topic

SURE = 0.9
"""A choice of at least this confidence is not asked about."""
TRUE_DUPLICATES = 0.5
"""A pair's likelihood goes by its names alone, and namesakes are common, so it counts only this much."""
LEAST_WEIGHT = 0.1
"""Added to each person's score, since even the least of them has an entry in the index."""


class Question(NamedTuple):
    """Do the ``mentions`` mean ``person``, as now, or ``other``? Without mentions: are the two one person?

    ``chance`` is how likely it is that what stands now is wrong. ``consequence`` is that chance, times how much
    the answer would change of the two people, weighted by their scores.
    """

    person: NameSet
    other: NameSet
    mentions: tuple[Mention, ...]
    chance: float
    consequence: float
    reason: str = ""


def review(ranking: Ranking, corrections: Iterable[Correction] = ()) -> list[Question]:
    """The open questions about a work's people, the most consequential first.

    The doubtful mentions of one name in one paragraph are one question. A pair that the ``corrections`` keep apart is
    not asked about.
    """
    topic, scores = ranking.topic, {person.id: person.score for person in ranking.people}
    people = {person.id: person for person in topic.name_sets}

    def ask(
        person: NameSet, other: NameSet, mentions: tuple[Mention, ...], chance: float, reason: str = ""
    ) -> Question:
        moved = len(mentions or other.mentions)
        change = sum((LEAST_WEIGHT + scores[p.id]) * sqrt(moved / (moved + len(p.mentions))) for p in (person, other))
        return Question(person, other, mentions, chance, chance * change, reason)

    questions = []
    for person in topic.name_sets:
        doubts = defaultdict(list)
        for mention, choice in zip(person.mentions, person.choices, strict=False):
            if choice.confidence < SURE and choice.runner_up in people:
                sentence = topic.sentences[mention.sentence]
                doubts[choice.runner_up, mention.name, sentence.section, sentence.paragraph].append((mention, choice))
        for (other, *_), own in doubts.items():
            chance = 1 - sum(choice.confidence for _, choice in own) / len(own)
            questions.append(ask(person, people[other], tuple(mention for mention, _ in own), chance))
    apart = set(_kept_apart(topic, corrections))
    for first, second, likelihood, reason in likely_duplicates(topic):
        if frozenset((first, second)) not in apart:
            questions.append(ask(people[first], people[second], (), TRUE_DUPLICATES * likelihood, reason))
    return sorted(questions, key=lambda question: -question.consequence)


def _kept_apart(topic: Topic, corrections: Iterable[Correction]) -> Iterator[frozenset[str]]:
    quotations = Quotations(topic)
    bearers = defaultdict(list)
    for person in topic.name_sets:
        for key in {name_key(name) for name in (person.name, *person.variants)}:
            bearers[key].append(person)

    def meant(reference: str) -> list[str]:
        name, place = name_and_place(reference)
        return [p.id for p in bearers[name_key(name)] if not place or quotations.select(place, p.mentions)]

    for correction in corrections:
        if correction.kind == Kind.DIFFERENT and correction.topic in ("", topic.id):
            for ours, theirs in combinations(map(meant, correction.names), 2):
                yield from map(frozenset, product(ours, theirs))
