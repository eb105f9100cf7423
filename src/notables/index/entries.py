"""An index of persons: who is named where."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import NamedTuple

from notables.index.glosses import filed_under, glosses
from notables.index.references import Reference, Spot, references
from notables.index.sort_names import Company, sort_key, sort_name
from notables.pages.places import positions_of
from notables.records import Mention, NameSet, Ranking, Topic
from notables.text import fold

_SUBTITLE = re.compile(r"(?<=[IVXLC\d])[.:]? (?![^›]*›)[^›]*$")
"""What follows the number in "CHAPTER IV. The War", which an index has no room for."""
_MENTIONS_A_TITLE = 20
"""A title that stands before fewer of a person's mentions than one in so many may be a namesake's."""


class Locator(NamedTuple):
    """One mention. ``sentence`` counts from 1 within the section, which is "" before the first heading.

    ``page`` is as printed, and None where the source has no pages. ``paragraph`` counts from 1 within the
    chapter of a book, or else within the section. ``note`` says that the mention is in a footnote.
    """

    chapter: str
    section: str
    sentence: int
    written: str
    text: str
    source: str = ""
    page: str | None = None
    paragraph: int = 0
    note: bool = False


@dataclass(frozen=True, slots=True)
class IndexEntry:
    """A person with their mentions; or a see-reference, which has only ``sort_name`` and the entries to ``see``.

    ``gloss`` tells the person from namesakes. Where two headings would be equal, it is part of ``sort_name`` instead.
    ``references`` are the pages to print or, where the work has none, the paragraphs.
    """

    sort_name: str
    name: str = ""
    variants: tuple[str, ...] = ()
    mentions: tuple[Locator, ...] = ()
    see: tuple[str, ...] = ()
    gloss: str = ""
    references: tuple[Reference, ...] = ()

    @property
    def heading(self) -> str:
        """As it is printed: "Cromwell, Richard (son of Oliver)"."""
        return f"{self.sort_name} ({self.gloss})" if self.gloss else self.sort_name


@dataclass(frozen=True, slots=True)
class Index:
    """``entries`` are in alphabetical order."""

    topic: Topic
    entries: tuple[IndexEntry, ...]


def index_of(ranking: Ranking, *, min_mentions: int = 1) -> Index:
    """Everyone whom a ranked work names at least ``min_mentions`` times, with see-references from their other names."""
    topic = ranking.topic
    people = [person for person in topic.name_sets if len(person.mentions) >= min_mentions]
    company = Company.of(person.name for person in topic.name_sets)
    filings = [_filing(person, company) for person in people]
    headings = [filed(person.name) for person, filed in zip(people, filings, strict=True)]
    times, places = Counter(headings), _Places(topic)
    entries = []
    see: dict[str, list[str]] = defaultdict(list)
    for person, filed, heading, gloss in zip(people, filings, headings, glosses(topic, people, headings), strict=True):
        entry = IndexEntry(
            sort_name=f"{heading} ({gloss})" if gloss and times[heading] > 1 else heading,
            name=person.name,
            variants=tuple(dict.fromkeys((person.name, *person.variants))),
            mentions=tuple(map(places.locator, person.mentions)),
            gloss="" if times[heading] > 1 else gloss,
            references=references(map(places.spot, person.mentions)),
        )
        entries.append(entry)
        for other in set(map(filed, _other_names(person))):
            # Not one that would stand right beside the entry, or lead a reader away from someone else's.
            if filed_under(other) != filed_under(heading) and other not in times:
                see[other].append(entry.sort_name)
    entries += [IndexEntry(other, see=tuple(sorted(to, key=sort_key))) for other, to in see.items()]
    return Index(topic, tuple(sorted(entries, key=lambda entry: (sort_key(entry.sort_name), bool(entry.see)))))


def _filing(person: NameSet, company: Company) -> Callable[[str], str]:
    """Gives the heading for any of the person's names.

    "Madame de Staël" does not show that her name starts with "de", since a French title always takes one.
    """
    used = {m.name for m in person.mentions if not (m.title and m.name[0].islower())}
    titles = Counter(mention.title for mention in person.mentions)
    usual = {title for title, times in titles.items() if times * _MENTIONS_A_TITLE >= len(person.mentions)}
    return partial(sort_name, variants=used, titles=usual, company=company)


def _other_names(person: NameSet) -> Iterator[str]:
    """Those that a reader may look under. Nobody looks for Oliver Cromwell under "Oliver"."""
    first_names = fold(person.name).split()[:-1]
    return (name for name in person.variants if not set(fold(name).split()).issubset(first_names))


class _Places:
    """Where each sentence of a work stands."""

    def __init__(self, topic: Topic) -> None:
        self._topic, self._positions = topic, positions_of(topic)
        sections = groupby(sentence.section for sentence in topic.sentences)
        self._numbers = [number for _, run in sections for number, _ in enumerate(run, 1)]
        self._one_chapter = len({position.chapter for position in self._positions}) == 1
        self._articles = [topic.articles[topic.sections[sentence.section].article] for sentence in topic.sentences]
        pages = {(article, s.page()) for article, s in zip(self._articles, topic.sentences, strict=True) if s.pages}
        # Two chapters may share a page, but volumes whose numbers start again share many.
        self._in_volumes = len(pages) - len({page for _, page in pages}) >= len(topic.articles)

    def locator(self, mention: Mention) -> Locator:
        at = mention.sentence
        sentence, (chapter, section, paragraph, _) = self._topic.sentences[at], self._positions[at]
        source, page = self._articles[at].source, sentence.page(mention.start)
        return Locator(
            chapter, section, self._numbers[at], mention.name, sentence.text, source, page, paragraph, sentence.note
        )

    def spot(self, mention: Mention) -> Spot:
        sentence, position = self._topic.sentences[mention.sentence], self._positions[mention.sentence]
        if page := sentence.page(mention.start):
            return Spot(self._articles[mention.sentence].title if self._in_volumes else "", page, sentence.note)
        if position.in_chapter:
            within = _SUBTITLE.sub("", position.chapter)
        elif self._one_chapter:
            within = position.section or "Introduction"
        else:
            within = " › ".join(filter(None, position[:2]))
        return Spot(within, str(position.paragraph), sentence.note)
