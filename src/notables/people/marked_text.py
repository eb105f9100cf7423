"""A work as a reader sees it: in parts and paragraphs, with its people marked and its printed pages."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from notables.pages.places import Place, places_of
from notables.records import Choice, Heading, Mention, NameSet, Topic
from notables.text import fold

SENTENCES_IN_A_PART = 500
"""A longer chapter is cut, at the end of a paragraph, so that a part is quick to show."""
_SMALL_WORDS = frozenset(("of", "the", "de", "von", "van", "al"))


class Marked(NamedTuple):
    """A mention, the person whom it was given to, and how."""

    mention: Mention
    person: NameSet
    choice: Choice


class Stretch(NamedTuple):
    """Some of a sentence: a mention if it is ``marked``. ``page`` is the printed page that starts with it, if any."""

    text: str
    marked: Marked | None = None
    page: str | None = None


class Part(NamedTuple):
    """A chapter or an article, or a share of a long one."""

    title: str
    sentences: range


class MarkedText:
    """The text of a topic whose people are known. Sentences go by their number in the topic."""

    def __init__(self, topic: Topic) -> None:
        self.topic = topic
        self.people = {person.id: person for person in topic.name_sets}
        self._marked: dict[int, list[Marked]] = defaultdict(list)
        for person in topic.name_sets:
            choices = person.choices or [Choice("")] * len(person.mentions)
            for mention, choice in zip(person.mentions, choices, strict=True):
                self._marked[mention.sentence].append(Marked(mention, person, choice))
        for own in self._marked.values():
            own.sort(key=lambda marked: marked.mention.start)

    @property
    def naming(self) -> list[int]:
        """The sentences that name anyone."""
        return sorted(self._marked)

    def mention_at(self, sentence: int, start: int) -> Marked | None:
        """The mention that starts at this character of the sentence, if there is one."""
        return next((marked for marked in self._marked.get(sentence, ()) if marked.mention.start == start), None)

    def stretches(self, sentence: int) -> list[Stretch]:
        """The whole sentence, cut at its mentions and where a page turns. A turn within a name comes after it."""
        text, turns = self.topic.sentences[sentence].text, dict(self._turns.get(sentence, ()))
        marked, end = {}, 0
        for each in self._marked.get(sentence, ()):
            if each.mention.start >= end:
                marked[each.mention.start], end = each, each.mention.end
                turns = {end if each.mention.start < at < end else at: label for at, label in turns.items()}
        cuts = sorted({0, len(text), *turns, *marked, *(each.mention.end for each in marked.values())})
        return [Stretch(text[start:end], marked.get(start), turns.get(start)) for start, end in pairwise(cuts)]

    def paragraphs(self, sentences: range) -> Iterator[list[int]]:
        """The sentences, a paragraph at a time."""
        return (list(own) for _, own in groupby(sentences, key=self._paragraph))

    def around(self, sentence: int, reach: int = 1) -> list[int]:
        """The sentence with up to ``reach`` on each side, within its paragraph."""
        near = range(max(0, sentence - reach), min(len(self.topic.sentences), sentence + reach + 1))
        return [at for at in near if self._paragraph(at) == self._paragraph(sentence)]

    def place_name(self, section: int) -> str:
        """A section as one would cite it: by chapter and heading, or by heading alone in a work of one chapter."""
        place = self._places[section]
        return place.section or "Introduction" if self._is_one_chapter else " › ".join(filter(None, place))

    @cached_property
    def parts(self) -> list[Part]:
        """The whole work, in order. There is at least one."""
        parts, sentences = [], self.topic.sentences
        for title, own in groupby(range(len(sentences)), key=lambda at: self._places[sentences[at].section].chapter):
            numbers = list(own)
            starts = [numbers[0]]
            for first, *_ in self.paragraphs(range(numbers[0], numbers[-1] + 1)):
                if first - starts[-1] >= SENTENCES_IN_A_PART and numbers[-1] - first >= SENTENCES_IN_A_PART / 5:
                    starts.append(first)
            for number, (start, end) in enumerate(pairwise([*starts, numbers[-1] + 1]), 1):
                parts.append(Part(f"{title} ({number})" if len(starts) > 1 else title, range(start, end)))
        return parts or [Part(self.topic.name, range(0))]

    def headings(self, part: Part) -> dict[int, Heading]:
        """The headings within a part, by the sentence that follows each. The part's own title is not among them."""
        sentences = self.topic.sentences
        firsts = (at for at in part.sentences if at == 0 or sentences[at - 1].section != sentences[at].section)
        sections = {at: sentences[at].section for at in firsts}
        return {at: self.topic.sections[own] for at, own in sections.items() if self._places[own].section}

    def part_of(self, sentence: int) -> int:
        """The number of the part that has the sentence, or of the nearest."""
        return max(0, bisect_right(self.parts, sentence, key=lambda part: part.sentences.start) - 1)

    def first_on_page(self, label: str) -> int | None:
        """The sentence in which a printed page starts; None if the work has no such page."""
        wanted = label.strip().lower()
        return next((at for at, turns in self._turns.items() for _, own in turns if own.lower() == wanted), None)

    def nearest(self, person: NameSet, sentence: int, *, in_full: bool = False) -> Mention:
        """The mention of a person that is nearest to a sentence; with ``in_full``, of those in their longest name."""
        mentions, longest = person.mentions, max(len(own.name) for own in person.mentions) if in_full else 0
        return min((own for own in mentions if len(own.name) >= longest), key=lambda own: abs(own.sentence - sentence))

    def could_mean(self, mention: Mention) -> list[NameSet]:
        """Who else the words may name: the runner-up, then those who share a word of it, the nearest named first."""
        marked = self.mention_at(mention.sentence, mention.start)
        runner_up, words = marked and marked.choice.runner_up, set(fold(mention.name).split()) - _SMALL_WORDS

        def likelihood(person: NameSet) -> tuple[bool, int, int]:
            distance = abs(self.nearest(person, mention.sentence).sentence - mention.sentence)
            return person.id != runner_up, -len(words & self._words[person.id]), distance

        others = (person for person in self.topic.name_sets if not marked or person is not marked.person)
        return sorted((p for p in others if p.id == runner_up or words & self._words[p.id]), key=likelihood)

    def _paragraph(self, sentence: int) -> tuple[int, int]:
        return self.topic.sentences[sentence].section, self.topic.sentences[sentence].paragraph

    @cached_property
    def _places(self) -> list[Place]:
        return places_of(self.topic)

    @cached_property
    def _is_one_chapter(self) -> bool:
        return len({place.chapter for place in self._places}) == 1

    @cached_property
    def _words(self) -> dict[str, set[str]]:
        return {
            p.id: {word for name in (p.name, *p.variants) for word in fold(name).split()} for p in self.topic.name_sets
        }

    @cached_property
    def _turns(self) -> dict[int, list[tuple[int, str]]]:
        """By sentence, where a new printed page starts. A footnote is out of the run of the pages."""
        turns: dict[int, list[tuple[int, str]]] = {}
        last = None
        for number, sentence in enumerate(self.topic.sentences):
            for offset, label in () if sentence.note else sentence.pages:
                if label != last and offset < len(sentence.text):
                    turns.setdefault(number, []).append((offset, last := label))
        return turns
