"""The records that the packages hand to each other."""

from dataclasses import dataclass
from typing import NamedTuple


class Link(NamedTuple):
    """``text[start:end]`` links to the page ``target``, a title as `notables.text.title_key` writes it.

    ``redirect`` says that the source marks the target as a redirect, so that it is not the page's own title.
    """

    start: int
    end: int
    target: str
    redirect: bool = False


class PageStart(NamedTuple):
    """From the character ``offset`` on, a text stands on the printed page ``label``, such as "204" or "xii"."""

    offset: int
    label: str


class Paragraph(NamedTuple):
    """Where the source has printed pages, ``pages`` starts at offset 0. ``note`` marks a footnote."""

    text: str
    links: tuple[Link, ...] = ()
    pages: tuple[PageStart, ...] = ()
    note: bool = False


class Section(NamedTuple):
    """Prose under one heading. The lead has no title and level 1; ``== Heading ==`` has level 2."""

    title: str
    level: int
    paragraphs: tuple[Paragraph, ...]


@dataclass(frozen=True, slots=True)
class Page:
    """An article or a chapter, whatever format it came in.

    ``sections[0]`` is always the lead, which may be empty. A redirect has a target and no sections.
    ``source`` is the path or address as the user gave it. ``published`` is the date that a web page gives itself.
    """

    title: str
    source: str
    sections: tuple[Section, ...] = ()
    redirect: str | None = None
    published: str | None = None

    @property
    def lead(self) -> tuple[Paragraph, ...]:
        return self.sections[0].paragraphs if self.sections else ()


class Sentence(NamedTuple):
    """``section`` indexes the page's or topic's sections, and ``paragraph`` that section's paragraphs.

    ``offset`` is where the sentence starts in its paragraph; the offsets of links and pages count from the
    sentence's start. ``note`` says that it is part of a footnote.
    """

    text: str
    links: tuple[Link, ...] = ()
    section: int = 0
    paragraph: int = 0
    offset: int = 0
    pages: tuple[PageStart, ...] = ()
    note: bool = False

    def page(self, character: int = 0) -> str | None:
        """The printed page on which this character of the sentence stands; None if the source has no pages."""
        return next((start.label for start in reversed(self.pages) if start.offset <= character), None)


class Mention(NamedTuple):
    """A person named at ``sentences[sentence].text[start:end]``, which is ``name``.

    In "King Louis XIV of France's army", the name is "Louis XIV of France" and the title is "King".
    ``link`` is the target of the link on the name, if there is one.
    """

    sentence: int
    start: int
    end: int
    name: str
    title: str = ""
    link: str | None = None


class Meaning(NamedTuple):
    """An entity that a string can stand for. ``links`` counts the anchors that use the string for it.

    ``person`` is None where the knowledge does not say. Years are negative for BC, with no year 0. ``sex`` is
    "male", "female", or empty where the knowledge says neither.
    """

    entity: str
    name: str
    person: bool | None = None
    links: int = 0
    born: int | None = None
    died: int | None = None
    sitelinks: int = 0
    sex: str = ""
    description: str = ""


class Choice(NamedTuple):
    """How a mention was given to its person. ``runner_up`` is the id of the next likeliest name set, if any."""

    rule: str
    confidence: float = 1.0
    runner_up: str | None = None


@dataclass(frozen=True, slots=True)
class NameSet:
    """One person of a topic. ``variants`` are the strings that the text uses, `own_name` first.

    ``name`` is the one to show: the own name, unless the user gave another.
    ``choices`` has an item for each of the ``mentions``. ``person`` is the id of the Person, which is the same for
    one human in every topic of a graph.
    """

    id: str
    name: str
    variants: tuple[str, ...]
    mentions: tuple[Mention, ...]
    entity: str | None = None
    choices: tuple[Choice, ...] = ()
    description: str = ""
    person: str = ""

    @property
    def own_name(self) -> str:
        """The best of the names that the text uses. Scores go by this one, so that a shown name changes none."""
        return self.variants[0]


class Tie(NamedTuple):
    """``other`` is the "parent", "spouse", "sibling" or "successor" of ``name_set``, as the numbered sentence says."""

    name_set: str
    kind: str
    other: str
    sentence: int


class Heading(NamedTuple):
    """A section of a topic: ``article`` indexes the topic's articles."""

    article: int
    title: str
    level: int


class Article(NamedTuple):
    id: str
    title: str
    source: str


@dataclass(frozen=True, slots=True)
class Topic:
    """One or more articles, read as one work. Sections and sentences are numbered through all of them.

    ``concept`` is what the work is about: "France" for "History of France". The name sets are in order of
    first mention, and so are the mentions of each.
    """

    id: str
    name: str
    concept: str
    articles: tuple[Article, ...]
    sections: tuple[Heading, ...]
    sentences: tuple[Sentence, ...]
    name_sets: tuple[NameSet, ...] = ()
    ties: tuple[Tie, ...] = ()


@dataclass(frozen=True, slots=True)
class Person:
    """A row of a ranking. ``id`` is the name set's; ``selected`` says that the person belongs on a timeline.

    ``person`` is the same for one human in every topic of a graph, and ``description`` says who they are.
    """

    source: str
    topic: str
    rank: int
    name: str
    variants: tuple[str, ...]
    mentions: int
    score: float
    selected: bool
    entity: str | None
    reasons: tuple[str, ...]
    id: str
    person: str = ""
    description: str = ""


@dataclass(frozen=True, slots=True)
class Ranking:
    """A topic with its people, best first."""

    topic: Topic
    people: tuple[Person, ...]
