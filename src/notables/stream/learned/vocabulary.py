"""What Wikipedia says of single words: how rare each is, whether it is a name, and what goes with a "band"."""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log, log2
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from notables.records import Page, Paragraph
from notables.stream.entities import split_title
from notables.stream.learned.arrays import Floats, HashTable, Ints
from notables.stream.learned.words import hashes_of
from notables.stream.matcher import words_of

LISTS: dict[str, Any] = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))

MIN_PAGES = 4
COMPANY_CHARACTERS, COMPANY_SIZE, COMPANY_MIN_PAGES = 150, 60, 3
_INSIDE_SENTENCE = re.compile(r"(?<=[\w,] )\w+")
_AFTER = re.compile(r" in (?=(\w+))"), re.compile(r" the (?=(\w+))")


def word_list(name: str) -> frozenset[str]:
    return frozenset(LISTS[name].split())


class Word(NamedTuple):
    rarity: float
    """In bits: 0 for a word on every page, 1 for one on half of them."""
    lower: float
    """The share of its uses inside a sentence that are in lower case."""
    placed: float
    """The share that follow "in": high for a place."""
    after_the: float


UNKNOWN = Word(10.0, 0.0, 0.0, 0.0)


class Figures(NamedTuple):
    """The fields of `Word`, for many words."""

    rarity: Floats
    lower: Floats
    placed: Floats
    after_the: Floats


@dataclass
class WordStatistics:
    """``company`` has, for a word of a title's qualifier, the words that stand near links to such titles."""

    words: dict[str, Word]
    company: dict[str, list[str]]

    def of(self, word: str) -> Word:
        return self.words.get(word, UNKNOWN)

    def figures(self, hashes: Ints) -> Figures:
        table, columns = self._table
        return Figures(*columns.take(table.find(hashes), axis=1))

    def company_of(self, kinds: Sequence[str]) -> tuple[Ints, Ints, Floats]:
        """The company of each string's words, in columns: the string's number, the word's hash, and its rarity."""
        for text in set(kinds) - self._companies.keys():
            near = sorted({word for kind in words_of(text) for word in self.company.get(kind, ())})
            self._companies[text] = hashes_of(near) if near else np.zeros(0, np.int64)
        found = [self._companies[text] for text in kinds]
        words = np.concatenate([np.zeros(0, np.int64), *found])
        return np.repeat(np.arange(len(found)), list(map(len, found))), words, self.figures(words).rarity

    @cached_property
    def _companies(self) -> dict[str, Ints]:
        return {}

    @cached_property
    def _table(self) -> tuple[HashTable, Floats]:
        words = list(filter(str.isascii, self.words))
        distinct = {figures: number for number, figures in enumerate({UNKNOWN, *self.words.values()})}
        rows = [*map(distinct.__getitem__, map(self.words.__getitem__, words)), distinct[UNKNOWN]]
        return HashTable(hashes_of(words)), np.array(list(distinct)).T.take(rows, axis=1)

    @classmethod
    def learn(cls, pages: Iterable[Page]) -> Self:
        on_pages: Counter[str] = Counter()
        spellings: Counter[str] = Counter()
        after: tuple[Counter[str], ...] = Counter(), Counter()
        near: dict[str, Counter[str]] = defaultdict(Counter)
        total = 0
        for page in pages:
            total += 1
            paragraphs = [paragraph for section in page.sections for paragraph in section.paragraphs]
            text = "\n".join(paragraph.text for paragraph in paragraphs)
            on_pages.update(set(words_of(text)))
            spellings.update(_INSIDE_SENTENCE.findall(text))
            for counts, pattern in zip(after, _AFTER, strict=True):
                counts.update(pattern.findall(text))
            for kind, found in _around_kinds(paragraphs).items():
                near[kind].update(found)
        uses, *parts = map(_by_word, (spellings, {s: n for s, n in spellings.items() if s[0].islower()}, *after))
        words = {
            word: Word(
                round(2 * log2(total / count)) / 2, *(round(part[word] / (uses[word] or 1), 1) for part in parts)
            )
            for word, count in on_pages.items()
            if count >= MIN_PAGES
        }
        return cls(words, _company(near))

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        words: dict[str, Word] = {}
        for *figures, alike in data["words"]:
            words.update(dict.fromkeys(alike.split(" "), Word(*figures)))
        return cls(words, {kind: near.split(" ") for kind, near in data["company"].items()})

    def to_data(self) -> dict[str, Any]:
        alike = defaultdict(list)
        for word, figures in sorted(self.words.items()):
            alike[figures].append(word)
        company = {kind: " ".join(near) for kind, near in sorted(self.company.items())}
        return {"words": [(*figures, " ".join(words)) for figures, words in alike.items()], "company": company}


def _by_word(spellings: Mapping[str, int]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for spelling, count in spellings.items():
        counts["".join(words_of(spelling))] += count
    return counts


def _around_kinds(paragraphs: Iterable[Paragraph]) -> dict[str, set[str]]:
    """For each word of a linked title's qualifier, the words near such links."""
    around = defaultdict(set)
    for paragraph in paragraphs:
        for link in paragraph.links:
            for kind in words_of(split_title(link.target)[1]):
                low, high = max(0, link.start - COMPANY_CHARACTERS), link.end + COMPANY_CHARACTERS
                around[kind].update(words_of(paragraph.text[low:high]))
    return around


def _company(near: dict[str, Counter[str]]) -> dict[str, list[str]]:
    """For each kind, the words that are much more frequent near it than near the others."""
    overall: Counter[str] = Counter()
    for counts in near.values():
        overall.update(counts)
    total, company = overall.total(), {}
    for kind, counts in near.items():
        size = counts.total()
        lifts = {
            word: count * total / (size * overall[word]) for word, count in counts.items() if count >= COMPANY_MIN_PAGES
        }
        ranked = sorted((-counts[word] * log(lift), word) for word, lift in lifts.items() if lift > 2)
        if ranked and not kind.isdigit():
            company[kind] = [word for _, word in ranked[:COMPANY_SIZE]]
    return company
