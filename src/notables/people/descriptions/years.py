"""The years in a description: those of a life, of an office, or of the story."""

import re
from collections.abc import Iterable, Sequence

from notables.dates.record import Date
from notables.dates.work import WorkDates
from notables.numerals import year_text
from notables.people.choosing.cues import cues
from notables.people.descriptions.claims import Claim
from notables.records import Mention, Sentence

Span = tuple[int, int]
LIFETIME = 70
AGREEING = 0.75

_NEW_CLAUSE = re.compile(
    r"[;:—]|\b(?:when|wh[oi]\w*|after|before|until|till|since|but|and|though|that|where|as)\b", re.I
)
_TENURE = re.compile(r"[^.;]{0,30}? from $")
_UNTIL = re.compile(r"\b(?:to|until|till)(?: (?:his|her) [a-z]+ (?:in|on))? $")
_FELL = re.compile(
    r"\.?(?:['’]s (?:abdication|deposition|fall|exile)"
    r"|(?: \w+){0,3} (?:abdicate|depose|dethrone|resigned(?! h)|overthrown))"
)
_FALL_OF = re.compile(r"\b(?:(?:abdication|deposition|fall|overthrow|exile) of|deposed|dethroned|overthrew) $")


def tenure(claim: Claim, text: str, dates: WorkDates) -> tuple[int | None, int | None]:
    """When the role was taken up and laid down, as far as the claim's own clause says."""
    own = [date for date in dates.dates[claim.sentence] if date.exact and not date.life]
    later = [date for date in own if date.start >= claim.role.end]
    if later and _TENURE.fullmatch(text, claim.role.end, later[0].start):
        if later[0].last > later[0].first:
            return later[0].first, later[0].last
        ended = len(later) > 1 and _UNTIL.search(text, later[0].end, later[1].start)
        return later[0].first, later[1].first if ended else None
    if claim.begins:
        start, end = claim.begins
        for date in own:
            between = text[date.end : start] if date.start < start else text[end : date.start]
            if date.told and not date.relative and len(between) < 30 and not _NEW_CLAUSE.search(between):
                return date.first, date.last if date.last > date.first else None
    return None, None


def lost_office(mentions: Iterable[Mention], sentences: Sequence[Sentence]) -> bool:
    """Whether the text tells of their abdication or fall."""
    texts = ((mention, sentences[mention.sentence].text) for mention in mentions)
    return any(_FELL.match(text, m.end) or _FALL_OF.search(text, max(0, m.start - 20), m.start) for m, text in texts)


def of_story(mentions: Iterable[Mention], dates: WorkDates) -> Span | None:
    """The middle half of the years at which the story names them. A text also recalls people long after their time."""
    return _middle_half([year for mention in mentions if (year := dates.near(mention.sentence))], agreeing=0)


def of_deeds(mentions: Iterable[Mention], sentences: Sequence[Sentence], dates: WorkDates, fewest: int) -> Span | None:
    """The middle half of the years of the dated sentences that they are the subject of, if there are ``fewest``."""
    years = {}
    for mention in mentions:
        told = [date for date in dates.told(mention.sentence) if date.exact]
        sentence = sentences[mention.sentence]
        if told and not sentence.note and cues(mention, sentence.text).subject:
            years[mention.sentence] = min(told, key=lambda date: abs(date.start - mention.start)).first
    return _middle_half(list(years.values()), AGREEING) if len(years) >= fewest else None


def _middle_half(years: list[int], agreeing: float) -> Span | None:
    """None unless the share ``agreeing`` of the years lie within one lifetime. The others are left out."""
    years = sorted(years)
    kept = [year for year in years if abs(year - years[len(years) // 2]) <= LIFETIME // 2]
    return (kept[len(kept) // 4], kept[-1 - len(kept) // 4]) if kept and len(kept) >= agreeing * len(years) else None


def life_text(born: Date | None, died: Date | None) -> str:
    """ "1601–1665", "born c. 1601" or "died 1665"; empty if neither is known."""
    if born and died:
        return "c. " * (born.circa or died.circa) + span_text(born.first, died.first)
    word, date = ("born", born) if born else ("died", died)
    return f"{word} {'c. ' * date.circa}{year_text(date.first)}" if date else ""


def span_text(first: int, last: int, *, short: bool = False) -> str:
    """ "1653–1658" or "359–336 BC"; with ``short``, "1653–58"."""
    if first == last:
        return year_text(first)
    if short and first >= 1000 and first // 100 == last // 100:
        return f"{first}–{last % 100:02}"
    return f"{abs(first) if last < 0 else year_text(first)}–{year_text(last)}"
