"""From a finder's proposals and what is known about them to mentions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from notables.records import Meaning, Mention

THRESHOLD = 0.0
HOPELESS = -4.5
"""The log-odds below which no knowledge of a string makes it a person."""
FULL_NAME_BONUS = 4.0
ONLY_NAME_BONUS = 2.5
BARE_NAME_BONUS = 1.0


class Proposal(NamedTuple):
    """A possible mention, with the log-odds that it names a person."""

    mention: Mention
    odds: float


@dataclass(frozen=True)
class Proposals:
    """A topic's possible mentions, in text order. They may overlap, as "Henry of Anjou" and "Anjou" do."""

    items: tuple[Proposal, ...]

    @property
    def strings(self) -> list[str]:
        """The names worth looking up, sorted."""
        return sorted({mention.name for mention, odds in self.items if odds > HOPELESS})

    @property
    def links(self) -> list[str]:
        """The link targets worth looking up, sorted."""
        return sorted({mention.link for mention, _ in self.items if mention.link})


def decide(
    proposals: Proposals, meanings: Mapping[str, Sequence[Meaning]], linked: Mapping[str, Meaning]
) -> list[Mention]:
    """The mentions, in text order and without overlaps.

    ``meanings`` is keyed by `Proposals.strings` and ``linked`` by `Proposals.links`; both may be empty.
    """
    vouched = _vouched_for(proposals) if meanings else set()
    mentions: list[Mention] = []
    taken = (-1, 0)
    for mention, odds in proposals.items:
        target = linked.get(mention.link) if mention.link else None
        if target and target.person is not None:
            is_person = target.person
        else:
            is_person = _is_person(mention, odds, meanings.get(mention.name, ()), vouched)
        if is_person and (mention.sentence, mention.start) >= taken:
            mentions.append(mention)
            taken = mention.sentence, mention.end
    return mentions


def _vouched_for(proposals: Proposals) -> set[str]:
    """Names that the text itself shows to be a person's: with a title, or as a word of a longer name."""
    accepted = [mention for mention, odds in proposals.items if odds > THRESHOLD]
    titled = {mention.name for mention in accepted if mention.title}
    return titled.union(*(mention.name.split() for mention in accepted if " " in mention.name))


def _is_person(mention: Mention, odds: float, meanings: Sequence[Meaning], vouched: set[str]) -> bool:
    if not meanings:
        return odds > THRESHOLD
    if all(meaning.person is False for meaning in meanings):
        return odds > THRESHOLD and mention.name in vouched
    if all(meaning.person for meaning in meanings):
        # A table of persons knows a singer called Victoria and no state, so one word proves less.
        only_name = any(meaning.name == mention.name for meaning in meanings)
        odds += FULL_NAME_BONUS if " " in mention.name else ONLY_NAME_BONUS if only_name else BARE_NAME_BONUS
    return odds > THRESHOLD
