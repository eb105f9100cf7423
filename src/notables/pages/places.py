"""Where a section or a sentence stands in a work, as a reader would cite it."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

from notables.pages import chapters
from notables.records import Heading, Topic

MIN_NUMBERED_CHAPTERS = 3


class Place(NamedTuple):
    """``chapter`` is a book's own chapter heading, or else the article's title. ``section`` is "" at its start."""

    chapter: str
    section: str


class Position(NamedTuple):
    """A sentence's `Place`, and its paragraph's number from 1. A footnote has the paragraph that calls it.

    In a book, paragraphs are numbered through the chapter. Elsewhere they are numbered through the section, and
    ``in_chapter`` is False.
    """

    chapter: str
    section: str
    paragraph: int
    in_chapter: bool

    def __str__(self) -> str:
        """As one would cite it: "CHAPTER IV. THE WAR, para. 12"."""
        return f"{self.chapter if self.in_chapter else self.section or self.chapter}, para. {self.paragraph}"


def places_of(topic: Topic) -> list[Place]:
    """The place of each section. Sections of one name in a chapter are told apart by their parents."""
    places, paths = [], []
    part = "", 1
    chapter, path = "", list[tuple[int, str]]()
    for (article, title, level), opens in zip(topic.sections, _opens_chapter(topic), strict=True):
        if level == 1 or opens:
            work = topic.articles[article].title
            if not chapters.is_chapter(title):
                part = title, level
            elif not chapters.is_named(title) and part[0] and part[1] < level:
                title = f"{part[0]} › {title}"  # The numerals start again in each part.
            own = f"{work} › {title}" if len(topic.articles) > 1 else title
            chapter, title, path = own if title else work, "", []
        else:
            path = [*(above for above in path if above[0] < level), (level, title)]
        places.append(Place(chapter, title))
        paths.append(" › ".join(name for _, name in path))
    times = Counter(places)
    return [
        place if times[place] == 1 else Place(place.chapter, full) for place, full in zip(places, paths, strict=True)
    ]


def positions_of(topic: Topic) -> list[Position]:
    """The position of each sentence, for a source that has no printed pages."""
    places, opens = places_of(topic), _opens_chapter(topic)
    starts: list[int] = []  # For each section, the one from which its paragraphs are numbered.
    for at, heading in enumerate(topic.sections):
        goes_on = at and heading.level > 1 and not opens[at] and opens[starts[-1]]
        starts.append(starts[-1] if goes_on else at)
    counts: Counter[int] = Counter()
    positions, last = [], None
    for sentence in topic.sentences:
        start = starts[sentence.section]
        if not sentence.note and last != (sentence.section, sentence.paragraph):
            counts[start] += 1
            last = sentence.section, sentence.paragraph
        positions.append(Position(*places[sentence.section], max(counts[start], 1), opens[start]))
    return positions


def _opens_chapter(topic: Topic) -> list[bool]:
    return [
        opens for _, own in groupby(topic.sections, lambda heading: heading.article) for opens in _chapters(list(own))
    ]


def _chapters(headings: list[Heading]) -> list[bool]:
    """Which headings of one article open a chapter, or stand beside the chapters as a preface or a part does.

    Headings such as "IV" or "4. The War" open chapters only in a book that has no "Chapter 4".
    """
    found = [chapters.is_named(heading.title) for heading in headings]
    if not any(is_named and not chapters.is_part(h.title) for h, is_named in zip(headings, found, strict=True)):
        are_numbered = sum(chapters.is_numbered(heading.title) for heading in headings) >= MIN_NUMBERED_CHAPTERS
        found = [chapters.is_chapter(h.title) or (are_numbered and chapters.is_numbered(h.title)) for h in headings]
    if not any(found):
        return found
    top = min(heading.level for heading, opens in zip(headings, found, strict=True) if opens)
    return [
        opens or 1 < h.level < top or chapters.is_division(h.title) for h, opens in zip(headings, found, strict=True)
    ]
