"""Where a section stands in a work, as a reader would cite it."""

from collections import Counter
from typing import NamedTuple

from notables import pages
from notables.records import Topic


class Place(NamedTuple):
    """``chapter`` is a book's own chapter heading, or else the article's title. ``section`` is "" at its start."""

    chapter: str
    section: str


def places_of(topic: Topic) -> list[Place]:
    """The place of each section. Sections of one name in a chapter are told apart by their parents."""
    places, paths = [], []
    chapter, path = "", list[tuple[int, str]]()
    for article, title, level in topic.sections:
        if level == 1 or pages.is_chapter(title):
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
