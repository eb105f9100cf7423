"""Word counts from plain text and from a list of people: what can be learnt without any labels."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from notables.names.titles import is_numeral, is_suffix, is_title, split_title
from notables.people.finding.pieces import Vocabulary
from notables.people.finding.runs import DATES, PEOPLES
from notables.records import Sentence
from notables.text import fold

USUAL_LIST = 20_000
"""A longer list of people counts as one of this length, so that its rare names do not outweigh the texts."""

FEWEST_TEXTS = 4
"""How a word is used counts only if so many texts have it, so that the trees do not learn to rely on one text."""
WELL_KNOWN = 25
"""The sitelinks from which a person's name counts as one that many texts have."""

_PAIR = re.compile(r" (?=([A-Z][\w-]++ [A-Z][\w-]++))")
_WORD = re.compile(r" (\w++(?:-\w++)*+)")
_FIRST_WORD = re.compile(r"\n(\w++)")
_OF_A_PLACE = "[Kk]ings?|[Kk]ingdom|[Bb]ishop|[Bb]attle|city|town|province|north|south|east|west|part"
_CUES = {
    "in": re.compile(r" in (?:the )?([A-Z]\w++)(?=[,.;]| [a-z]{2,3} )"),
    "at": re.compile(rf" (?:in|at|near|(?:{_OF_A_PLACE}) of) ([A-Z]\w++)(?![-'’]| [A-Z])"),
    "the": re.compile(r" (?:the|an?) (\w++)(?![-'’]| [A-Z])"),
    "he": re.compile(r" (?:he|she|who) ([a-z]++)"),
}
_BACKWARD_CUES = {"who": re.compile(r" m?ohw ,?(\w++)"), "'s": re.compile(r" s['’](\w++)")}
"""These read the text from its end, since a search that starts at the cue is many times as fast."""


class KnownPerson(NamedTuple):
    """``sitelinks`` is the number of Wikipedias with a page on them, or 0."""

    name: str
    aliases: Sequence[str] = ()
    sitelinks: int = 0


@dataclass
class WordCounts:
    inner: Counter[str] = field(default_factory=Counter)
    """Words as they are written inside a sentence."""
    opening: Counter[str] = field(default_factory=Counter)
    texts: Counter[str] = field(default_factory=Counter)
    """How many texts have each word."""
    pairs: Counter[str] = field(default_factory=Counter)
    """How many texts have two capitalised words side by side."""
    beside: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """For each cue, such as "in" or "who", the words that stand next to it."""
    given: Counter[str] = field(default_factory=Counter)
    family: Counter[str] = field(default_factory=Counter)
    fame: Counter[str] = field(default_factory=Counter)
    """The sitelinks of the best-known person who can be called by a word, or by a pair of words."""
    towns: Counter[str] = field(default_factory=Counter)
    """The population of the largest town that each word names."""
    people: int = 0

    def add_text(self, sentences: Sequence[Sentence]) -> None:
        text = "\n" + "\n".join(sentence.text for sentence in sentences)
        words = _WORD.findall(text)
        self.inner.update(words)
        self.texts.update(dict.fromkeys(words).keys())
        self.pairs.update(dict.fromkeys(_PAIR.findall(text)).keys())
        self.opening.update(_FIRST_WORD.findall(text))
        for cue, pattern in _CUES.items():
            self.beside[cue].update(pattern.findall(text))
        backwards = text[::-1]
        for cue, pattern in _BACKWARD_CUES.items():
            self.beside[cue].update(word[::-1] for word in pattern.findall(backwards))

    def add_people(self, people: Iterable[KnownPerson]) -> None:
        for name, aliases, sitelinks in people:
            self.people += 1
            words = re.split(r",| of | the | \(", split_title(name)[1], maxsplit=1)[0].split()
            if len(words) > 1 and not is_title(words[0]) and words[0] != "The":
                self.given[words[0]] += 1
                self.family[words[-1]] += not is_numeral(words[-1]) and not is_suffix(words[-1])
            if sitelinks >= WELL_KNOWN:
                self.pairs.update(dict.fromkeys(map(" ".join, pairwise(words)), FEWEST_TEXTS))
                self.fame[" ".join(words[-2:])] = max(self.fame[" ".join(words[-2:])], sitelinks)
            called = [word for word in words if not is_numeral(word) and not is_suffix(word)][-1:]
            for word in (*called, *(alias for alias in aliases if " " not in alias)):
                self.fame[word] = max(self.fame[word], sitelinks)

    def add_towns(self, towns: Iterable[tuple[str, int]]) -> None:
        """Each with its population. A name counts without its accents, as `Evidence.of_words` looks it up."""
        for name, population in towns:
            if (word := fold(name).title()).isalpha():
                self.towns[word] = max(self.towns[word], population)

    def bearers(self, word: str) -> float:
        """How many people of a list of the usual length have this given or family name."""
        return self._in_usual_list(self.given[word] + self.family[word])

    def vocabulary(self) -> Vocabulary:
        rare = max(2, self.inner.total() // 2_000_000)  # Each word that is kept slows the loading of the model.
        openers = {word.capitalize() for word, count in self.inner.items() if word.islower() and count > rare}
        openers |= {word for word, count in self.opening.items() if self.inner[word.lower()] and word.istitle()}
        given = {word for word in self.given if word.istitle() and self._is_given(word)}
        places = {word for word, count in self.beside["in"].items() if count >= max(3, self.inner[word] / 20)}
        return Vocabulary(
            frozenset(word for word in openers - given if self._is_opener(word)),
            frozenset(given),
            frozenset(word for word in places - given if word.lower() not in PEOPLES | DATES and not is_title(word)),
        )

    def _in_usual_list(self, people: int) -> float:
        return people * min(1, USUAL_LIST / max(self.people, 1))

    def _is_given(self, word: str) -> bool:
        """One singer called Little Richard does not make a given name."""
        people, as_word = self._in_usual_list(self.given[word]), self.inner[word.lower()]
        return people * 1500 > max(200, as_word + 10 * self.beside["in"][word]) and (people > 2 or as_word < 20)

    def _is_opener(self, word: str) -> bool:
        return word.isalpha() and 3 * self.inner[word] < self.inner[word.lower()] + self.opening[word] / 2
