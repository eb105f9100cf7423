"""A document as the model sees it, and the mentions of the entities in it."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from notables.pages import sentences
from notables.people.titles import is_title
from notables.records import Page, Paragraph, Section
from notables.stream.documents import Document
from notables.stream.learned.profile import JOINING, Form, Kind, Profile
from notables.stream.learned.vocabulary import Vocabulary
from notables.stream.matcher import Words

STEM = 5
"""Words that share so many first letters count as one in a title: "Russia" and "Russians"."""
MAX_ACRONYM = 5
MAX_EXTENSION = 4

_INSIDE_NAME = (" ", "-", "'", "’")
_LINE = re.compile(r"[^\n]+")


class Mention(NamedTuple):
    """The words from ``first`` to ``last``.

    ``extended`` says that a capitalised word before (1) or after (2) it makes it part of another name, as
    "Michelle" does "Obama"; ``covered``, that it lies inside a longer name of another followed entity.
    """

    first: int
    last: int
    sentence: int
    form: Form
    as_written: bool
    capitalised: bool
    extended: int
    covered: bool

    @property
    def clean(self) -> bool:
        whole = (self.form.kind <= Kind.VARIANT or self.form.kind == Kind.TURNED) and self.last > self.first
        return not self.covered and (whole or not self.extended)


Match = tuple[int, int, Form, bool]
"""The start and end of a form in the content, the form, and whether it is covered."""


class Reading:
    """Sentence 0 is the title. Words are numbered through title and text, and ``body`` is the text's first."""

    def __init__(self, document: Document, content: str, vocabulary: Vocabulary) -> None:
        self.content, self.vocabulary = content, vocabulary
        self.words, self.starts, self.ends = Words.of(content)
        self.capitals = [content[start].isupper() for start in self.starts]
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
        self.paragraphs = [line.start() for line in lines]
        self.length = max(len(self.words) - self.body, 1)
        self._likeness: dict[int, float] = {}
        title = [self.capitals[at] for at in range(1, self.body) if vocabulary.of(self.words[at]).lower > 0.7]
        self.headline_case = 2 * sum(title) > len(title)

    def sentence(self, place: int) -> int:
        return bisect_right(self.openings, place, 1) - 1

    def sentence_words(self, sentence: int) -> list[str]:
        return self.words[slice(*self.openings[sentence : sentence + 2])] if sentence + 1 < len(self.openings) else []

    def span(self, mention: Mention) -> tuple[int, int]:
        return self.starts[mention.first], self.ends[mention.last]

    def like_title(self, sentence: int) -> float:
        """The share of the title's words that a sentence has."""
        if sentence not in self._likeness:
            shared = self.title_stems.intersection(word[:STEM] for word in self.sentence_words(sentence))
            self._likeness[sentence] = len(shared) / (len(self.title_stems) or 1)
        return self._likeness[sentence]

    def gap(self, place: int) -> str:
        """What stands between a word and the one before it."""
        return self.content[self.ends[place - 1] : self.starts[place]] if 0 < place < len(self.words) else "\n"

    def is_name(self, place: int) -> bool:
        """Whether a word has a capital that its place does not explain."""
        explained = place in self.opens or (self.headline_case and place < self.body)
        return self.capitals[place] and not (explained and self.vocabulary.of(self.words[place]).lower > 0.3)

    @cached_property
    def name_places(self) -> list[int]:
        return [at for at, capital in enumerate(self.capitals) if capital and self.is_name(at)]

    @cached_property
    def runs(self) -> list[int]:
        """The first word of each run of capitalised words: about one for each name, followed or not."""
        places = self.name_places
        return [at for before, at in zip([-2, *places], places, strict=False) if at > before + 1 or self.gap(at) != " "]

    @cached_property
    def most_mentions(self) -> int:
        """How often the most frequent capitalised word occurs."""
        words = (self.words[at] for at in self.name_places)
        return max(Counter(word for word in words if len(word) > 1 and word not in JOINING).values(), default=1)

    @cached_property
    def stems(self) -> Counter[str]:
        return Counter(word[:STEM] for word in self.words)

    @cached_property
    def title_stems(self) -> set[str]:
        return {word[:STEM] for word in self.sentence_words(0)} - JOINING

    @cached_property
    def title_words_told(self) -> list[int]:
        """Where the text first has each of the title's words."""
        firsts: dict[str, int] = {}
        for at, word in enumerate(self.words[self.body :], self.body):
            if word[:STEM] in self.title_stems:
                firsts.setdefault(word[:STEM], at)
        return list(firsts.values())

    @cached_property
    def lead_stems(self) -> set[str]:
        return {word[:STEM] for word in self.sentence_words(1)} - JOINING

    def mentions(self, profile: Profile, matches: Iterable[Match]) -> list[Mention]:
        """In order, from the forms that were matched and the single words of the name. The longer of two wins."""
        spans = [(self._words_at(start, end), start, end, form, covered) for start, end, form, covered in matches]
        for word, form in profile.single_words.items():
            spans += (((at, at), self.starts[at], self.ends[at], form, False) for at in self.places.get(word, ()))
        found: list[Mention] = []
        for (first, last), start, end, form, covered in sorted(spans, key=lambda s: (s[1], -s[2], s[3].kind, -s[4])):
            if (not found or first > found[-1].last) and fits(seen := self.content[start:end], form):
                extended = self._extends(first, -1, profile) + 2 * self._extends(last, 1, profile)
                found.append(
                    Mention(
                        first,
                        last,
                        self.sentence(first),
                        form,
                        seen == form.text,
                        not seen.islower(),
                        extended,
                        covered,
                    )
                )
        return found

    def _words_at(self, start: int, end: int) -> tuple[int, int]:
        return bisect_right(self.starts, start) - 1, bisect_left(self.starts, end) - 1

    def _extends(self, place: int, step: int, profile: Profile) -> bool:
        """Whether the name goes on, one way from a word, with a word that is not the entity's."""
        for at in range(place + step, place + step * MAX_EXTENSION, step):
            if self.gap(max(at, at - step)) not in _INSIDE_NAME or not self.is_name(at):
                break
            if not profile.spells(word := self.words[at]):
                return word not in JOINING and not (step < 0 and is_title(word))
        return False


def fits(seen: str, form: Form) -> bool:
    """Whether the case allows it: "us" is not "US", and a short form keeps its capital."""
    if seen == form.text:
        return True
    if form.text.isupper() and len(form.text) <= MAX_ACRONYM:
        return seen.isupper()
    if form.kind <= Kind.VARIANT or (form.kind in (Kind.TURNED, Kind.PART) and not form.text.istitle()):
        return True
    return seen[0].isupper() or not form.text[0].isupper()


def by_entity(found: Sequence[tuple[int, int, list[tuple[int, Form]]]], content: str) -> dict[int, list[Match]]:
    """The matcher's finds that fit in case, for each entity."""
    matches: dict[int, list[Match]] = defaultdict(list)
    for start, end, entries, covered in _with_cover(found):
        seen = content[start:end]
        for entity, form in entries:
            if fits(seen, form):
                matches[entity].append((start, end, form, covered))
    return matches


def _with_cover(
    found: Sequence[tuple[int, int, list[tuple[int, Form]]]],
) -> Iterator[tuple[int, int, list[tuple[int, Form]], bool]]:
    cover = (0, 0)
    for start, end, entries in sorted(found, key=lambda find: (find[0], -find[1])):
        yield start, end, entries, end <= cover[1] and (start, end) != cover
        if end > cover[1] and any(form.kind <= Kind.ALIAS for _, form in entries):
            cover = start, end
