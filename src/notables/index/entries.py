"""An index of persons: who is named where."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from notables.index.sort_names import sort_key, sort_name
from notables.pages.places import places_of
from notables.records import Mention, Ranking, Topic
from notables.text import fold


class Locator(NamedTuple):
    """One mention. ``sentence`` counts from 1 within the section, which is "" before the first heading.

    ``page`` is as printed, and None where the source has no pages.
    """

    chapter: str
    section: str
    sentence: int
    written: str
    text: str
    source: str = ""
    page: str | None = None


@dataclass(frozen=True, slots=True)
class IndexEntry:
    """A person with their mentions; or a see-reference, which has only ``sort_name`` and the entries to ``see``."""

    sort_name: str
    name: str = ""
    variants: tuple[str, ...] = ()
    mentions: tuple[Locator, ...] = ()
    see: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Index:
    """``entries`` are in alphabetical order."""

    topic: Topic
    entries: tuple[IndexEntry, ...]


def index_of(ranking: Ranking) -> Index:
    """Everyone whom a ranked work names, with a see-reference from each variant that is filed elsewhere."""
    topic = ranking.topic
    places = _places(topic)
    headings = _told_apart([sort_name(person.name, person.variants) for person in topic.name_sets], topic)
    entries = []
    references: dict[str, list[str]] = defaultdict(list)
    for heading, person in zip(headings, topic.name_sets, strict=True):
        mentions = (_locator(topic, mention, places[mention.sentence]) for mention in person.mentions)
        entries.append(IndexEntry(heading, person.name, person.variants, tuple(mentions)))
        for variant in person.variants:
            other = sort_name(variant, person.variants)
            if _filed_under(other) != _filed_under(heading) and heading not in references[other]:
                references[other].append(heading)
    entries += [IndexEntry(other, see=tuple(sorted(to, key=sort_key))) for other, to in references.items() if to]
    return Index(topic, tuple(sorted(entries, key=lambda entry: (sort_key(entry.sort_name), bool(entry.see)))))


def _locator(topic: Topic, mention: Mention, place: tuple[str, str, int]) -> Locator:
    sentence = topic.sentences[mention.sentence]
    source = topic.articles[topic.sections[sentence.section].article].source
    return Locator(*place, mention.name, sentence.text, source, sentence.page(mention.start))


def _places(topic: Topic) -> list[tuple[str, str, int]]:
    """The chapter, section and number of each sentence."""
    places = places_of(topic)
    sections = groupby(sentence.section for sentence in topic.sentences)
    return [(*places[section], number) for _, run in sections for number, section in enumerate(run, 1)]


def _told_apart(headings: list[str], topic: Topic) -> list[str]:
    """Two persons of one name get their entity, or else a number, in brackets."""
    times, seen = Counter(headings), Counter[str]()
    distinct = []
    for heading, person in zip(headings, topic.name_sets, strict=True):
        seen[heading] += 1
        note = person.entity.replace("_", " ") if person.entity else seen[heading]
        distinct.append(heading if times[heading] == 1 else f"{heading} ({note})")
    return distinct


def _filed_under(heading: str) -> str:
    """A reference to an entry that starts with the same word would stand right beside it."""
    return fold(heading.split()[0]) if heading.strip() else ""
