"""How far what a sentence says of a name may be said of the person whom that name was given to."""

from bisect import bisect_left
from collections import Counter, defaultdict

from notables.names.parts import parse
from notables.names.sex import sex_of, sex_of_title
from notables.records import Choice, Mention, NameSet, Topic

SURE = 1.0
"""A full name, or a surname that nobody else has."""
LIKELY = 0.8
"""A short name near the person's full one, with no namesake near."""
USUAL = SHARED = 0.7
"""A short name that usually means this person; or one near both their full name and a namesake's."""
DOUBTFUL = 0.4
CONFIDENT, GUESSED = 0.75, 0.5
"""Confidences of a `Choice`. Below the first a mention is doubtful, and below the second it counts for nothing."""
NEARBY = 12
"""A short name so many sentences from the full one is likely to mean the same person."""
USUAL_SHARE, OFTEN = 0.7, 8
"""Whoever has this share of a short name's uses, and has it this often, is its usual bearer."""


class Sureness:
    """A text has many people whom it never names in full, so even a confident choice for "Margaret" may be wrong."""

    def __init__(self, topic: Topic) -> None:
        self._people = topic.name_sets
        self._uses = Counter(
            (mention.name, at) for at, person in enumerate(self._people) for mention in person.mentions
        )
        self._all_uses: Counter[str] = Counter()
        self._bearers: dict[str, set[int]] = defaultdict(set)
        for (name, person), times in self._uses.items():
            self._all_uses[name] += times
            for word in parse(name).stems or parse(name).realm:
                self._bearers[word].add(person)
        self._in_full: dict[int, list[int]] = {}
        self._choices: dict[int, dict[Mention, Choice]] = {}

    def of(self, person: int, mention: Mention) -> float:
        """From 0 to 1, for a mention of the topic's name set with this number."""
        own = self._people[person]
        if person not in self._choices:
            self._choices[person] = dict(zip(own.mentions, own.choices, strict=False))
        if (choice := self._choices[person].get(mention)) and choice.confidence < CONFIDENT:
            return DOUBTFUL if choice.confidence >= GUESSED else 0
        if self.is_full(person, mention.name):
            return SURE
        short, full = parse(mention.name), parse(own.own_name)
        word = (short.stems or short.realm or ("",))[-1]
        bearers = self._bearers[word] | {person}
        if len(bearers) == 1 and word in (() if full.numbers else full.stems[-1:]) + full.realm[-1:]:
            return SURE
        if {one for one in bearers if self._is_near(one, mention.sentence)} == {person}:
            return LIKELY
        is_usual = self._uses[mention.name, person] >= max(OFTEN, USUAL_SHARE * self._all_uses[mention.name])
        return USUAL if is_usual else SHARED if self._is_near(person, mention.sentence) else DOUBTFUL

    def is_full(self, person: int, name: str) -> bool:
        """Whether a name says more than one word does, or is all that the text ever calls this person."""
        return parse(name).size > 1 or name == self._people[person].own_name

    def _is_near(self, person: int, sentence: int) -> bool:
        """Whether they are named in full near this sentence."""
        if person not in self._in_full:
            own = self._people[person].mentions
            self._in_full[person] = [mention.sentence for mention in own if self.is_full(person, mention.name)]
        in_full = self._in_full[person]
        nearest = bisect_left(in_full, sentence - NEARBY)
        return nearest < len(in_full) and in_full[nearest] <= sentence + NEARBY


def sex_of_person(person: NameSet) -> str:
    """Gives "female" or "male" by their own name, or else by most of their titles; "" if neither tells."""
    titles = Counter(sex_of_title(mention.title) for mention in person.mentions if mention.title)
    return sex_of(person.own_name) or (max(titles.keys() - {""}, key=lambda sex: (titles[sex], sex), default=""))
