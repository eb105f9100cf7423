"""The dates of a whole work, read once and shared by all who ask."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from notables.dates.context import word_before
from notables.dates.passage import find_dates, find_passage_dates
from notables.dates.record import Aside, Date
from notables.records import Article, Heading, Mention, Sentence, Topic

ERAS = ("AD", "BC", "AH", "AUC", "SH")
"""The eras that a user can give for the years that are written without one."""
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
    """
    return _read(tuple(sentences), tuple(sections), tuple(articles), era)


@lru_cache(maxsize=4)
def _read(
    sentences: tuple[Sentence, ...], sections: tuple[Heading, ...], articles: tuple[Article, ...], era: str | None
) -> WorkDates:
    dates: list[tuple[Date, ...]] = []
    for _, group in groupby(sentences, key=lambda sentence: sentence.section):
        texts = [sentence.text for sentence in group]
        for text, found in zip(texts, find_passage_dates(texts), strict=True):
            dates.append(tuple(date._replace(aside=_aside(text, date)) for date in found))
    year, years = None, []
    for own in dates:
        year = next((date.first for date in own if date.told), year)
        years.append(year)
    headings = tuple(tuple(find_dates(section.title)) for section in sections)
    return WorkDates(tuple(dates), tuple(years), headings, _near_years(sentences, dates))


def _aside(text: str, date: Date) -> Aside | None:
    return Aside.LIFE if date.life else Aside.LIMIT if word_before(text, date.start) == "since" else None


def _near_years(sentences: Sequence[Sentence], dates: Sequence[Sequence[Date]]) -> tuple[int | None, ...]:
    own = {n: exact[0].first for n, found in enumerate(dates) if found and (exact := [d for d in found if d.exact])}
    near: list[int | None] = [None] * len(sentences)
    for step in (*range(REACH), *range(-1, -REACH, -1)):
        for number, year in own.items():
            other = number + step
            if 0 <= other < len(near) and near[other] is None and sentences[other].section == sentences[number].section:
                near[other] = year
    return tuple(near)
