"""A document as the model sees it: its words, sentences and capitalised names."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from functools import cached_property

from notables.pages import sentences
from notables.records import Page, Paragraph, Section
from notables.stream.documents import Document
from notables.stream.learned.profile import JOINING, STEM
from notables.stream.learned.vocabulary import Vocabulary
from notables.stream.matcher import Words

_LINE = re.compile(r"[^\n]+")


class Reading:
    """Sentence 0 is the title. Words are numbered through title and text, and ``body`` is the text's first."""

    def __init__(self, document: Document, content: str, vocabulary: Vocabulary) -> None:
        self.content, self.vocabulary = content, vocabulary
        self.words, self.starts, self.ends = Words.of(content)
        self.places: dict[str, list[int]] = defaultdict(list)
        for place, word in enumerate(self.words):
            self.places[word].append(place)
        lines = list(_LINE.finditer(content, len(document.title)))
        page = Page("", "", (Section("", 1, tuple(Paragraph(line[0]) for line in lines)),))
        openings = (bisect_left(self.starts, lines[s.paragraph].start() + s.offset) for s in sentences(page))
        self.body = bisect_left(self.starts, len(document.title))
        self.openings = [0, *sorted({self.body, *openings} - {len(self.words)}), len(self.words)]
        """The first word of each sentence, and the end of the last."""
        self.opens = set(self.openings)
        self.length = max(len(self.words) - self.body, 1)
        common = (at for at in range(1, self.body) if vocabulary.of(self.words[at]).lower > 0.7)
        title = [content[self.starts[at]].isupper() for at in common]
        self._explained = self.opens.union(range(self.body)) if 2 * sum(title) > len(title) else self.opens
        """Where any word would have a capital: at the start of a sentence, and in A Title Like This."""

    def sentence(self, place: int) -> int:
        return bisect_right(self.openings, place, 1) - 1

    def gap(self, place: int) -> str:
        """What stands between a word and the one before it."""
        return self.content[self.ends[place - 1] : self.starts[place]] if 0 < place < len(self.words) else "\n"

    def is_name(self, place: int) -> bool:
        """Whether a word has a capital that its place does not explain."""
        return self.content[self.starts[place]].isupper() and not self._is_common(place)

    def _is_common(self, place: int) -> bool:
        return place in self._explained and self.vocabulary.of(self.words[place]).lower > 0.3

    def has_in_lower_case(self, place: int) -> bool:
        """Whether a word owes its capital to its place, since the document also has it without one."""
        return place in self._explained and self.words[place] in self._lower_case

    @cached_property
    def _lower_case(self) -> set[str]:
        return {word for word, start in zip(self.words, self.starts, strict=True) if self.content[start].islower()}

    @cached_property
    def _name_places(self) -> list[int]:
        content = self.content
        return [at for at, start in enumerate(self.starts) if content[start].isupper() and not self._is_common(at)]

    @cached_property
    def runs(self) -> list[int]:
        """The first word of each run of capitalised words: about one for each name, followed or not."""
        places = self._name_places
        return [at for before, at in zip([-2, *places], places, strict=False) if at > before + 1 or self.gap(at) != " "]

    @cached_property
    def most_mentions(self) -> int:
        """How often the most frequent capitalised word occurs."""
        counts = Counter(map(self.words.__getitem__, self._name_places))
        return max([count for word, count in counts.items() if len(word) > 1 and word not in JOINING], default=1)

    @cached_property
    def stems(self) -> Counter[str]:
        return Counter([word[:STEM] for word in self.words])

    @cached_property
    def title_stems(self) -> set[str]:
        return {word[:STEM] for word in self.words[: self.body]} - JOINING

    @cached_property
    def lead_stems(self) -> set[str]:
        return {word[:STEM] for word in self.words[self.body : self.openings[:3][-1]]} - JOINING
