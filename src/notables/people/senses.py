"""People who are written alike, and told apart by the years, realms and titles that the text gives them."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import pairwise

from notables.dates import WorkDates, dates_of
from notables.names.parts import Words, parse
from notables.names.sex import MALE, is_a_wifes_title, sex_of, sex_of_given_name, sex_of_title
from notables.people.choosing.cues import cues
from notables.people.components import YEARS_APART, Sense
from notables.people.relatives import relatives
from notables.people.subject import title_of_opening
from notables.records import Mention, Sentence, Topic
from notables.text import fold

PAPACY, LAITY = "papacy", "laity"
"""These stand for a realm where a text has Pope Leo III and the Emperor Leo III."""

_SHARED_NUMBERS = {"i", "ii", "iii", "iv", "v", "vi"}
"""A text seldom has two rulers of one name and a higher number."""
_UNDATED_WITNESSES = 3
_LOOKING_BACK = re.compile(r"\b(?:of|from|since|like|after|before|than|ancestor) \Z")
_ONLY_IS = re.compile(r"\.? (?:\(|[a-z]+s\b)")
"""Before "was filmed", "appears" or a year in brackets, a ruler does nothing."""
_RULER_OF = r"(?:[Kk]ing|[Qq]ueen|[Ee]mperor|[Dd]uke|[Cc]ount|[Ee]lector|[Tt]sar|Prince(?! of Wales)) of ([A-Z][\w-]+)"
_REALM_BEFORE = re.compile(rf"{_RULER_OF}, \Z")
_REALM_AFTER = re.compile(rf"\.?(?:, (?:the )?{_RULER_OF})\b(?! and)")
_CONTEXT = 40


def senses(mentions: Iterable[Mention], topic: Topic) -> dict[Mention, Sense]:
    """The sense of each mention whose string stands for several people: "Henry III" in 1229 and in 1584."""
    rulers: dict[tuple[Words, Words], list[Mention]] = defaultdict(list)
    others: dict[str, list[Mention]] = defaultdict(list)
    in_order = sorted(mentions)
    for mention in in_order:
        parts = parse(mention.name)
        if len(parts.stems) > 1:
            others[mention.name].append(mention)
        elif parts.numbers:
            rulers[parts.stems, parts.numbers].append(mention)
    wives = {mention: Sense(wife=True) for own in others.values() for mention in _wives(own)}
    read_dates = cache(partial(dates_of, topic))
    found = relatives([m for m in in_order if m not in wives] if wives else in_order, topic, read_dates) | wives
    found |= {m: Sense(wording=name[3:]) for name in _messieurs(others) for m in others[name] if m not in found}
    found |= {m: Sense(wording=style) for pair, style in _styled_peers(in_order, topic.sentences) for m in pair}
    if in_order and (title := title_of_opening(in_order[0], topic)):
        found[in_order[0]] = Sense(wording=title)
    for (_, numbers), own in rulers.items():
        if len(own) == 1:
            continue
        reigns: dict[Mention, int] = {}
        if not _SHARED_NUMBERS.isdisjoint(numbers):
            dates = read_dates()
            if len(periods := _periods(own, dates, topic.sentences)) > 1:
                reigns = _assigned(own, periods, dates)
        realms = _realms(own, topic.sentences, parted=bool(reigns))
        found |= {m: Sense(reigns.get(m), realms.get(m, "")) for m in own if m in reigns or m in realms}
    return found


def _styled_peers(mentions: Sequence[Mention], sentences: Sequence[Sentence]) -> Iterator[tuple[list[Mention], str]]:
    """The two mentions of each name such as "Alfred, Lord Tennyson", with that name."""
    for given, seat in pairwise(mentions):
        if seat.title in ("Lord", "Lady", "Viscount") and given.sentence == seat.sentence and not given.title:
            style = sentences[given.sentence].text[given.start : seat.end]
            is_a_pair = style == f"{given.name}, {seat.title} {seat.name}" and style.count(" ") == 2
            if is_a_pair and sex_of_given_name(fold(given.name)) == sex_of_title(seat.title):
                yield [given, seat], style


def _messieurs(names: Collection[str]) -> list[str]:
    """The names in which "M." is Monsieur: all such, if no other initial is as common before a surname.

    A text with a Quintus or a Gnaeus means Marcus.
    """
    initialled = [name for name in names if name[1:3] == ". " and len(parse(name).stems) == parse(name).size == 2]
    initials = Counter(name[0] for name in initialled)
    if (
        initials["M"] <= 1
        or initials["M"] < max(initials.values())
        or any(name.startswith(("Q. ", "Cn. ")) for name in names)
    ):
        return []
    spelt_out = {stems[-1] for name in names if name[0] == "M" and len((stems := parse(name).stems)[0]) > 1}
    return [name for name in initialled if name[0] == "M" and parse(name).stems[-1] not in spelt_out]


def _wives(mentions: Sequence[Mention]) -> Iterator[Mention]:
    """Those with a wife's title before a man's name, or before initials, which are usually his."""
    titles = {mention.title for mention in mentions if mention.title}
    if titles and any(map(is_a_wifes_title, titles)):
        name = mentions[0].name
        if MALE in (sex_of(name), *map(sex_of_title, titles)) or len(parse(name).core[0]) == 1:
            yield from (mention for mention in mentions if is_a_wifes_title(mention.title))


def _realms(mentions: Sequence[Mention], sentences: Sequence[Sentence], *, parted: bool) -> dict[Mention, str]:
    """The realms that stand beside a name and not in it, if the text gives the name to several rulers.

    ``parted`` says that the years show this already.
    """
    plain = [mention for mention in mentions if not parse(mention.name).realm]
    written = {" ".join(parse(mention.name).realm) for mention in mentions} - {""}
    beside = {
        mention: realm for mention in plain if (realm := _realm_beside(mention, sentences[mention.sentence].text))
    }
    if PAPACY in beside.values():
        crowned = {"king", "emperor", "duke", "tsar"}
        lay = {m: LAITY for m in plain if not written and not crowned.isdisjoint(fold(m.title).split())}
        beside = lay | beside
    return beside if parted or len(written.union(beside.values())) > 1 else {}


def _realm_beside(mention: Mention, text: str) -> str:
    if fold(mention.title).endswith("pope") or text.endswith(("pope ", "pope, ", "Pope, "), 0, mention.start):
        return PAPACY
    before = text[max(0, mention.start - _CONTEXT) : mention.start]
    found = _REALM_AFTER.match(text, mention.end) or _REALM_BEFORE.search(before)
    return fold(found[1]) if found else ""


def _periods(mentions: list[Mention], dates: WorkDates, sentences: Sequence[Sentence]) -> list[dict[Mention, int]]:
    """The runs of years in which the text shows such a ruler at work, and does not merely recall one."""
    dated = sorted((abs(year), m) for m in mentions if (year := dates.beside(m) or dates.near(m.sentence)))
    periods = [{mention: year} for year, mention in dated[:1]]
    for (earlier, _), (year, mention) in pairwise(dated):
        if year - earlier > YEARS_APART:
            periods.append({})
        periods[-1][mention] = year

    def is_witness(mention: Mention) -> bool:
        before = sentences[mention.sentence].text[max(0, mention.start - 12) : mention.start]
        return bool(dates.beside(mention)) and not _LOOKING_BACK.search(before)

    def acts(mention: Mention) -> bool:
        text = sentences[mention.sentence].text
        return cues(mention, text).subject and not _ONLY_IS.match(text, mention.end)

    def is_attested(period: dict[Mention, int]) -> bool:
        """One bare mention long after a reign is more often a film or a statue, unless he does something there."""
        weighty = period is periods[0] or len(period) > 1 or any(m.title or acts(m) for m in period)
        return len(period) >= _UNDATED_WITNESSES or (weighty and any(map(is_witness, period)))

    return list(filter(is_attested, periods))


def _assigned(mentions: list[Mention], periods: list[dict[Mention, int]], dates: WorkDates) -> dict[Mention, int]:
    """A stray mention goes to the nearest period. A name with a realm or an epithet is one ruler's throughout."""
    reign = {mention: min(period.values()) for period in periods for mention in period}
    starts = {min(period.values()): min(period).sentence for period in periods}
    for mention in mentions:
        if mention not in reign and (year := dates.near(mention.sentence)):
            reign[mention] = min(starts, key=lambda start: abs(start - abs(year)))
        elif mention not in reign:
            reign[mention] = min(starts, key=lambda start: abs(starts[start] - mention.sentence))
    votes = Counter((mention.name, year) for mention, year in reign.items() if parse(mention.name).size > 2)
    styled = dict(pair for pair, _ in reversed(votes.most_common()))
    return {mention: styled.get(mention.name, year) for mention, year in reign.items()}
