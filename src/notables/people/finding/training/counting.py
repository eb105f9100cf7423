"""Word counts from plain text and from a list of people: what can be learnt without any labels."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from notables.names.titles import is_numeral, is_suffix, is_title, split_title
from notables.people.finding.runs import DATES, PEOPLES, Vocabulary
from notables.records import Sentence

_WORD = re.compile(r" (\w++(?:-\w++)*+)")
_FIRST_WORD = re.compile(r"\n(\w++)")
_AFTER_IN = re.compile(r" in (?:the )?([A-Z]\w++)(?=[,.;]| [a-z]{2,3} )")


@dataclass
class WordCounts:
    inner: Counter[str] = field(default_factory=Counter)
    """Words as they are written inside a sentence."""
    opening: Counter[str] = field(default_factory=Counter)
    after_in: Counter[str] = field(default_factory=Counter)
    given: Counter[str] = field(default_factory=Counter)
    family: Counter[str] = field(default_factory=Counter)

    def add_text(self, sentences: Sequence[Sentence]) -> None:
        text = "\n" + "\n".join(sentence.text for sentence in sentences)
        self.inner.update(_WORD.findall(text))
        self.opening.update(_FIRST_WORD.findall(text))
        self.after_in.update(_AFTER_IN.findall(text))

    def add_people(self, names: Iterable[str]) -> None:
        for name in names:
            words = re.split(r",| of | the | \(", split_title(name)[1], maxsplit=1)[0].split()
            if len(words) > 1 and not is_title(words[0]) and words[0] != "The":
                self.given[words[0]] += 1
                self.family[words[-1]] += not is_numeral(words[-1]) and not is_suffix(words[-1])

    def vocabulary(self) -> Vocabulary:
        openers = {word.capitalize() for word, count in self.inner.items() if word.islower() and count > 2}
        openers |= {word for word, count in self.opening.items() if self.inner[word.lower()] and word.istitle()}
        given = {word for word, count in self.given.items() if word.istitle() and self._is_given(word, count)}
        places = {word for word, count in self.after_in.items() if count >= max(3, self.inner[word] / 20)}
        return Vocabulary(
            frozenset(word for word in openers - given if self._is_opener(word)),
            frozenset(given),
            frozenset(word for word in places - given if word.lower() not in PEOPLES | DATES and not is_title(word)),
        )

    def _is_given(self, word: str, people: int) -> bool:
        """One singer called Little Richard does not make a given name."""
        return people * 1500 > self.inner[word.lower()] + 10 * self.after_in[word] and (
            people > 2 or self.inner[word.lower()] < 20
        )

    def _is_opener(self, word: str) -> bool:
        return word.isalpha() and 3 * self.inner[word] < self.inner[word.lower()] + self.opening[word] / 2
