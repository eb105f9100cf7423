"""Rulers who are written alike, and told apart only by the years that the text gives them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from notables.names.parts import Words, parse
from notables.people.context import Eras
from notables.records import Mention, Sentence

YEARS_APART = 110
"""Nobody reigns at both ends of so long a silence."""

_SHARED_NUMBERS = {"i", "ii", "iii", "iv", "v", "vi"}
"""A text seldom has two rulers of one name and a higher number."""
_UNDATED_WITNESSES = 3
_LOOKING_BACK = re.compile(r"\b(?:of|from|since|like|after|before|than|ancestor) \Z")


def reigns(mentions: Iterable[Mention], sentences: Sequence[Sentence]) -> dict[Mention, int]:
    """A year of the reign that each mention means, where a name stands for several: "Henry III" in 1229 and 1584."""
    namesakes: dict[tuple[Words, Words], list[Mention]] = defaultdict(list)
    for mention in mentions:
        parts = parse(mention.name)
        if len(parts.stems) == 1 and not _SHARED_NUMBERS.isdisjoint(parts.numbers):
            namesakes[parts.stems, parts.numbers].append(mention)
    eras, found = Eras(sentences), {}
    for own in namesakes.values():
        if len(own) > 1 and len(periods := _periods(own, eras, sentences)) > 1:
            found.update(_assigned(own, periods, eras))
    return found


def _periods(mentions: list[Mention], eras: Eras, sentences: Sequence[Sentence]) -> list[dict[Mention, int]]:
    """The runs of years in which the text shows such a ruler at work, and does not merely recall one."""
    dated = sorted((abs(year), m) for m in mentions if (year := eras.beside(m) or eras.at(m.sentence)))
    periods = [{mention: year} for year, mention in dated[:1]]
    for (earlier, _), (year, mention) in pairwise(dated):
        if year - earlier > YEARS_APART:
            periods.append({})
        periods[-1][mention] = year

    def is_witness(mention: Mention) -> bool:
        before = sentences[mention.sentence].text[max(0, mention.start - 12) : mention.start]
        return bool(eras.beside(mention)) and not _LOOKING_BACK.search(before)

    def is_attested(period: dict[Mention, int]) -> bool:
        """One bare mention long after a reign is more often a film or a statue."""
        weighty = period is periods[0] or len(period) > 1 or any(mention.title for mention in period)
        return len(period) >= _UNDATED_WITNESSES or (weighty and any(map(is_witness, period)))

    return list(filter(is_attested, periods))


def _assigned(mentions: list[Mention], periods: list[dict[Mention, int]], eras: Eras) -> dict[Mention, int]:
    """A stray mention goes to the nearest period. A name with a realm or an epithet is one ruler's throughout."""
    reign = {mention: min(period.values()) for period in periods for mention in period}
    starts = {min(period.values()): min(period).sentence for period in periods}
    for mention in mentions:
        if mention not in reign and (year := eras.at(mention.sentence)):
            reign[mention] = min(starts, key=lambda start: abs(start - abs(year)))
        elif mention not in reign:
            reign[mention] = min(starts, key=lambda start: abs(starts[start] - mention.sentence))
    votes = Counter((mention.name, year) for mention, year in reign.items() if parse(mention.name).size > 2)
    styled = dict(pair for pair, _ in reversed(votes.most_common()))
    return {mention: styled.get(mention.name, year) for mention, year in reign.items()}
