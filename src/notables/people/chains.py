"""Pronoun chains: whom each "he" and "she" stands for, by salience rules that need no parse."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from notables.records import Mention, NameSet, Sentence
from notables.words import word_lists

MAX_SENTENCES_BACK = 4
_FADING = 0.5
"""What is left of a person's salience one sentence later."""
_SUBJECT, _PRONOUN, _OTHER = 1.0, 0.7, 0.3
_CONTEXT = 40

_PRONOUNS = re.compile(
    r"[HhSs](?<!\w\w)(?:(?<=[Hh])(?:e|is|im|imself)|(?P<female>(?<=[Ss])he|(?<=[Hh])er(?:s|self)?))\b"
)
"""It starts at a letter, which the engine finds several times as fast as a word's boundary."""
_WORDS = word_lists(Path(__file__).with_name("chains.toml"))
_GENDERED = _WORDS["female"] | _WORDS["male"]


class Pronoun(NamedTuple):
    """``sentences[sentence].text[start:end]`` stands for the name set numbered ``person``."""

    sentence: int
    start: int
    end: int
    person: int


def resolve_pronouns(sentences: Sequence[Sentence], name_sets: Sequence[NameSet]) -> list[Pronoun]:
    """The singular personal pronouns that stand for someone named, in order of the text.

    A pronoun goes to the most salient person whose gender allows it: subjects and pronouns raise salience more than
    other mentions, and it fades by the sentence. A person's chain is their mentions with their pronouns.
    """
    return _resolve(tuple(sentences), tuple(name_set.mentions for name_set in name_sets))


@lru_cache(maxsize=32)
def _resolve(sentences: tuple[Sentence, ...], people: tuple[tuple[Mention, ...], ...]) -> list[Pronoun]:
    """Remembered for a batch of topics, since ties, events and features all ask."""
    named: dict[int, list[tuple[int, int, Mention]]] = defaultdict(list)
    for person, mentions in enumerate(people):
        for mention in mentions:
            named[mention.sentence].append((mention.start, person, mention))
    discourse = _Discourse()
    pronouns = []
    for number, sentence in enumerate(sentences):
        discourse.begin_sentence(number)
        if not discourse.salience and number not in named:
            continue
        found = [(match.start(), -1, match) for match in _PRONOUNS.finditer(sentence.text)]
        name_end = 0
        for start, person, item in sorted([*named.get(number, ()), *found], key=lambda event: event[0]):
            if isinstance(item, Mention):
                discourse.name(person, sentence.text[max(0, start - _CONTEXT) : start].lower(), item.title)
                name_end = item.end
            elif start >= name_end and (meant := discourse.pronoun(item[0].lower(), bool(item["female"]))) is not None:
                pronouns.append(Pronoun(number, start, item.end(), meant))
    return pronouns


class _Discourse:
    """Who is in the reader's mind, at one place in the text."""

    def __init__(self) -> None:
        self.salience: dict[int, float] = {}
        self.last_seen: dict[int, int] = {}
        self.is_female: dict[int, bool] = {}
        self.subject: int | None = None
        self.sentence = 0

    def begin_sentence(self, number: int) -> None:
        self.sentence, self.subject = number, None
        self.salience = {
            person: salience * _FADING
            for person, salience in self.salience.items()
            if number - self.last_seen[person] <= MAX_SENTENCES_BACK
        }

    def name(self, person: int, before: str, title: str) -> None:
        words = before.replace("-", " ").split()
        if words and (role := words[-1].strip(".,(")) in _GENDERED:
            self.is_female[person] = role in _WORDS["female"]
        outside = words[: len(words) - len(title.replace("-", " ").split())]
        if self.subject is None and _WORDS["prepositions"].isdisjoint(outside[-1:]):
            self.subject = person
        self._raise(person, _SUBJECT if person == self.subject else _OTHER)

    def pronoun(self, word: str, female: bool) -> int | None:
        fitting = [person for person in self.salience if self.is_female.get(person, female) == female]
        if word == "him":  # "Oda killed him" is never about Oda.
            fitting = [person for person in fitting if person != self.subject] or fitting
        if not fitting:
            return None
        person = max(reversed(fitting), key=self.salience.__getitem__)
        self.is_female[person] = female
        if self.subject is None and word in ("he", "she"):
            self.subject = person
        self._raise(person, _PRONOUN)
        return person

    def _raise(self, person: int, gain: float) -> None:
        self.salience[person] = self.salience.get(person, 0) + gain
        self.last_seen[person] = self.sentence
