"""Where a section or a sentence stands in a work, as a reader would cite it."""

from collections import Counter
from typing import NamedTuple

from notables.pages import chapters
from notables.records import Topic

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
    chapter, path = "", list[tuple[int, str]]()
    for (article, title, level), opens in zip(topic.sections, _opens_chapter(topic), strict=True):
        if level == 1 or opens:
            work = topic.articles[article].title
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
    """For each section. Headings such as "IV" or "4. The War" open chapters only in a book that has no "Chapter 4"."""
    named = {article for article, title, _ in topic.sections if chapters.is_named(title)}
    numbered = Counter(article for article, title, _ in topic.sections if chapters.is_numbered(title))

    def opens(article: int, title: str) -> bool:
        if chapters.is_named(title) or (chapters.is_division(title) and (article in named or numbered[article])):
            return True
        if article in with_chapters:
            return False
        return chapters.is_chapter(title) or (
            numbered[article] >= MIN_NUMBERED_CHAPTERS and chapters.is_numbered(title)
        )

    with_chapters = {a for a, title, _ in topic.sections if chapters.is_named(title) and not chapters.is_part(title)}
    return [opens(article, title) for article, title, _ in topic.sections]
