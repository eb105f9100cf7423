"""The years in a description: those of a life, of an office, or of the story."""

import re
from collections.abc import Iterable, Sequence

from notables.dates.work import WorkDates
from notables.numerals import year_text
from notables.people.descriptions.claims import Claim
from notables.people.lives import Life
from notables.records import Mention, Sentence

Span = tuple[int, int]
LIFETIME = 70

_NEW_CLAUSE = re.compile(
    r"[;:—]|\b(?:when|wh[oi]\w*|after|before|until|till|since|but|and|though|that|where|as)\b", re.I
)
_TENURE = re.compile(r"[^.;]{0,30}? from $")
_UNTIL = re.compile(r"\b(?:to|until|till)(?: (?:his|her) [a-z]+ (?:in|on))? $")
_DIED = re.compile(
    r"\.?,? (?:who )?(?:had |himself |herself )?(?:died|was (?:executed|beheaded|assassinated|murdered))\b"
)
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


def died_in_office(
    mentions: Sequence[Mention], sentences: Sequence[Sentence], dates: WorkDates, since: int, life: Life | None
) -> int | None:
    """The year after ``since`` in which the text says that they died, unless it gives two, or tells of their fall."""
    years = set()
    for mention in mentions:
        text = sentences[mention.sentence].text
        if _FELL.match(text, mention.end) or _FALL_OF.search(text, max(0, mention.start - 20), mention.start):
            return None
        if _DIED.match(text, mention.end) and "year" not in text[: mention.start]:
            told = {
                date.first for date in dates.told(mention.sentence) if date.exact and 0 <= date.first - since < LIFETIME
            }
            years |= told if len(told) == 1 else set()
    return life.last if life else years.pop() if len(years) == 1 else None


def of_story(mentions: Iterable[Mention], dates: WorkDates) -> Span | None:
    """The middle half of the years at which the story names them."""
    years = sorted(year for mention in mentions if (year := dates.near(mention.sentence)))
    years = [year for year in years if abs(year - years[len(years) // 2]) <= LIFETIME // 2]
    return (years[len(years) // 4], years[-1 - len(years) // 4]) if years else None


def span_text(first: int, last: int, *, short: bool = False) -> str:
    """ "1653–1658" or "359–336 BC"; with ``short``, "1653–58"."""
    if first == last:
        return year_text(first)
    if short and first >= 1000 and first // 100 == last // 100:
        return f"{first}–{last % 100:02}"
    return f"{abs(first) if last < 0 else year_text(first)}–{year_text(last)}"
