"""The dates of a whole work, read once and shared by all who ask."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from notables.dates.clues import Line, find_clues
from notables.dates.eras import ERAS
from notables.dates.record import Aside, Date, Precision
from notables.dates.story import follow
from notables.errors import NotablesError
from notables.records import Article, Heading, Mention, Sentence, Topic

BESIDE = 60
"""The most characters between a name and a date that is its own."""
REACH = 6
"""How many sentences away, in the same section, a date still counts as near."""


@dataclass(frozen=True, slots=True)
class WorkDates:
    """The dates of a work. ``dates`` and ``years`` have an item for each sentence, and ``headings`` for each section.

    ``years`` is the year that the story has reached, which asides do not move. It is None before the first date.
    """

    dates: tuple[tuple[Date, ...], ...]
    years: tuple[int | None, ...]
    headings: tuple[tuple[Date, ...], ...]
    _near: tuple[int | None, ...]

    def told(self, sentence: int) -> list[Date]:
        """The dates of what the numbered sentence tells, in order of the text."""
        return [date for date in self.dates[sentence] if date.told]

    def near(self, sentence: int) -> int | None:
        """The year of the sentence, else of one just before or after it in its section; None if there is none."""
        return self._near[sentence]

    def beside(self, mention: Mention) -> int | None:
        """The year that is written nearest to a name, asides included, if one is close."""
        exact = (date for date in self.dates[mention.sentence] if date.exact)
        gaps = [(max(date.start - mention.end, mention.start - date.end), date.first) for date in exact]
        return min(gaps)[1] if gaps and min(gaps)[0] <= BESIDE else None


def dates_of(topic: Topic, era: str | None = None) -> WorkDates:
    """The dates of a topic, as `read_dates` gives them."""
    return read_dates(topic.sentences, topic.sections, topic.articles, era)


def read_dates(
    sentences: Sequence[Sentence],
    sections: Sequence[Heading] = (),
    articles: Sequence[Article] = (),
    era: str | None = None,
) -> WorkDates:
    """Read the dates of a work in order, so that headings and earlier dates supply what later ones leave out.

    ``era``, one of `ERAS`, is that of the years written without one; by default it is inferred. The last few works
    are remembered, but looking one up takes a pass over its sentences, so keep the result rather than ask in a loop.
    Raises `NotablesError` for an unknown era.
    """
    era = era and era.replace(".", "").upper()
    era = {"BCE": "BC", "CE": "AD"}.get(era or "", era) or None
    if era and era not in ERAS:
        raise NotablesError(f"unknown era {era!r}: use one of {', '.join(ERAS)}")
    return _read(tuple(sentences), tuple(sections), tuple(articles), era)


@lru_cache(maxsize=32)  # A batch of topics goes through each step together, and several steps ask.
def _read(
    sentences: tuple[Sentence, ...], sections: tuple[Heading, ...], articles: tuple[Article, ...], era: str | None
) -> WorkDates:
    lines, sentence_lines, heading_lines = _lines(sentences, sections, articles)
    found = follow(lines, find_clues(lines, era))
    dates = tuple(tuple(found.get(at, ())) for at in sentence_lines)
    headings = tuple(tuple(found.get(at, ())) for at in heading_lines)
    year, years = None, []
    for at, line in enumerate(lines):
        if at in found and not line.note:
            year = _year_reached(year, found[at])
        years.append(year)
    return WorkDates(dates, tuple(years[at] for at in sentence_lines), headings, _near_years(sentences, dates))


def _lines(
    sentences: Sequence[Sentence], sections: Sequence[Heading], articles: Sequence[Article]
) -> tuple[list[Line], list[int], list[int]]:
    """The titles, headings and sentences in the order of reading, and where the sentences and the headings are."""
    lines: list[Line] = []
    sentence_lines: list[int] = []
    heading_lines: list[int] = []

    def add_headings(last: int) -> None:
        for number in range(len(heading_lines), min(last + 1, len(sections))):
            article, title, level = sections[number]
            if number == 0 or sections[number - 1].article != article:
                lines.append(Line(articles[article].title if article < len(articles) else "", number, level=0))
            heading_lines.append(len(lines))
            lines.append(Line(title, number, level=level))

    for sentence in sentences:
        if sentence.section >= len(heading_lines):
            add_headings(sentence.section)
        sentence_lines.append(len(lines))
        lines.append(Line(sentence.text, sentence.section, sentence.paragraph, sentence.note))
    add_headings(len(sections))
    return lines, sentence_lines, heading_lines


def _year_reached(year: int | None, dates: Sequence[Date]) -> int | None:
    """A range or a century that holds the story's year leaves it where it is."""
    told = [date for date in dates if date.aside in (None, Aside.LIST)]
    if not (date := next((date for date in told if date.exact), told[0] if told else None)):
        return year
    if year and date.first <= year <= date.last:
        return year
    return (date.first + date.last) // 2 or 1 if date.precision == Precision.CENTURY else date.first


def _near_years(sentences: Sequence[Sentence], dates: Sequence[Sequence[Date]]) -> tuple[int | None, ...]:
    own = {n: exact[0].first for n, found in enumerate(dates) if found and (exact := [d for d in found if d.exact])}
    near: list[int | None] = [None] * len(sentences)
    for step in (*range(REACH), *range(-1, -REACH, -1)):
        for number, year in own.items():
            other = number + step
            if 0 <= other < len(near) and near[other] is None and sentences[other].section == sentences[number].section:
                near[other] = year
    return tuple(near)
