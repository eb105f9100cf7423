"""Relatives who have one name, and what the text says to tell them apart."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from notables.dates import WorkDates
from notables.names.parts import parse
from notables.people.choosing.cues import cues
from notables.people.components import YEARS_APART, Sense
from notables.records import Mention, Topic

ELDER, YOUNGER = "the Elder", "the Younger"

_REACH = 40
_SHORTEST_LIFE = 20
_SENTENCES_TO_KIN = 2
_MARK_BEFORE = re.compile(r"(?i:\bthe (elder|younger)) \Z")
_MARK_AFTER = re.compile(
    r"(?: the (elder|younger)(?! (?:son|daughter|brother|sister|of)\b)\b|,? (?:(sen)|jun)(?:ior\b(?! [a-z]{4})|r?\.))"
)
_AFTER = frozenset({" the", " jun", " sen", ", ju", ", se"})
"""How `_MARK_AFTER` can start, which is quicker to test."""
_KIN_BEFORE = re.compile(
    r"(?:\b[Hh](?:is|er)|['’]s) (?:\w+ )?(?:((?:grand)?(?:father|mother)|uncle|aunt)"
    r"|(?:grand)?(?:son|daughter)|nephew|niece|cousin)(?: and \w+)?,? (?:(another|also(?: named| called)?) )?\Z"
)
_ORDINAL = re.compile(r"\b[Tt]he (\w+(?:st|nd|rd|th)) \Z")
_ENDINGS = {"1": "st", "2": "nd", "3": "rd"}
_CHILD_OF = re.compile(r"\b(?:grand)?(?:son|daughter) of \Z")
_LIFE = re.compile(r" \((?:c\. ?)?(\d{3,4}) ?[-–—] ?(?:c\. ?)?(\d{3,4})\)")
_IN_YEAR = re.compile(r"\b[Ii]n (?:[A-Z][a-z]+,? )?\d{3,4}\b")
_CITED = re.compile(r",? (?:\w+s|wrote|said|argued|noted|traced|described|found|showed|claimed|suggested)\b")


def relatives(mentions: Sequence[Mention], topic: Topic, read_dates: Callable[[], WorkDates]) -> dict[Mention, Sense]:
    """The sense of each mention that the text sets apart from a namesake. ``mentions`` are in order of the text.

    The other mentions of such a name have none, and go to whichever of them is likeliest.
    """
    found: dict[Mention, Sense] = {}
    uses: dict[str, list[Mention]] = defaultdict(list)
    for number, mention in enumerate(mentions):
        text = topic.sentences[mention.sentence].text
        earlier = uses[mention.name]
        if mark := _mark(mention, text):
            found[mention] = _marked(mention, mark)
        elif " of " in mention.name and (holder := _holder(mention, text)):
            found[mention] = Sense(wording=holder)
        elif earlier and mention.sentence - earlier[-1].sentence <= _SENTENCES_TO_KIN and _is_full(mention.name):
            pairs = _kin(earlier[-1], mention, topic, adjacent=earlier[-1] is mentions[number - 1])
            found |= {own: _marked(own, mark) for own, mark in pairs if own not in found}
        earlier.append(mention)
    for name, own in uses.items():
        if len(own) > 1 and _is_full(name) and not any(mention in found for mention in own):
            found |= _by_life_dates(own, topic) or _by_ages(own, topic, read_dates)
    return found | dict(_implied_elders(found, uses))


def _is_full(name: str) -> bool:
    parts = parse(name)
    return len(parts.stems) == parts.size > 1


def _marked(mention: Mention, mark: str) -> Sense:
    return Sense(wording=f"{mention.name} {mark}")


def _mark(mention: Mention, text: str) -> str:
    """`YOUNGER` for "the younger Pitt", "Pitt the younger" and "Pitt, jun."; else `ELDER` or nothing."""
    if (
        "er " not in text[max(0, mention.start - 3) : mention.start]
        and text[mention.end : mention.end + 4] not in _AFTER
    ):
        return ""
    parts = parse(mention.name)
    before = _MARK_BEFORE.search(text, max(0, mention.start - _REACH), mention.start)
    found = before or _MARK_AFTER.match(text, mention.end)
    if not found or parts.size > len(parts.stems):
        return ""
    return ELDER if {"elder", "sen"} & {word.lower() for word in found.groups("")} else YOUNGER


def _holder(mention: Mention, text: str) -> str:
    """Gives "2nd Earl of Essex" for "the second Earl of Essex"."""
    parts = parse(mention.name)
    ordinal = parts.rank and not parts.core and parts.size == 1 and _ORDINAL.search(text[: mention.start][-_REACH:])
    number = ordinal and parse(f"{ordinal[1]} {mention.name}").succession
    return f"{number}{_ENDINGS.get(number, 'th')} {mention.name}" if number else ""


def _kin(first: Mention, second: Mention, topic: Topic, *, adjacent: bool) -> Iterator[tuple[Mention, str]]:
    """As in "Thomas Knight died. His son, Thomas Knight, inherited" and "Ann Lee, daughter of Ann Lee"."""
    first_text, text = (topic.sentences[mention.sentence].text for mention in (first, second))
    stop = max(0, second.start - len(second.title) - bool(second.title))
    before = text[max(0, stop - _REACH) : stop]
    if first.sentence == second.sentence and adjacent and _CHILD_OF.search(before):
        yield from ((first, YOUNGER), (second, ELDER))
    elif kin := _KIN_BEFORE.search(before):
        told = cues(first, first_text)
        if kin[2] or (adjacent and (told.subject or told.possessive) and not told.relative):
            yield from zip((first, second), (YOUNGER, ELDER) if kin[1] else (ELDER, YOUNGER), strict=True)


def _by_life_dates(mentions: Sequence[Mention], topic: Topic) -> dict[Mention, Sense]:
    """ "John Winthrop (1588–1649)" is not "John Winthrop (1606–1676)". A term of office lies within a life."""
    spans = {
        mention: (int(life[1]), int(life[2]))
        for mention in mentions
        if (life := _LIFE.match(topic.sentences[mention.sentence].text, mention.end))
    }
    lives = sorted({(born, died) for born, died in spans.values() if abs(died - born) >= _SHORTEST_LIFE})
    lives = [a for a in lives if not any(a != b and _lies_within(a, b) for b in lives)]
    return {m: Sense(born=span[0]) for m, span in spans.items() if span in lives} if len(lives) > 1 else {}


def _lies_within(span: tuple[int, int], other: tuple[int, int]) -> bool:
    """Give or take a few years, on which sources disagree."""
    (start, end), (first, last) = sorted(span), sorted(other)
    return start >= first - 3 and end <= last + 3 and (end - start, span) < (last - first, other)


def _by_ages(mentions: Sequence[Mention], topic: Topic, read_dates: Callable[[], WorkDates]) -> dict[Mention, Sense]:
    """The Richard Cromwell who jousted "in 1540" is not the one who fell from power "in 1659".

    Only a deed with its year counts. Texts recall the famous and cite authors in every age, and must not part them.
    """
    dated = [m for m in mentions if _IN_YEAR.search(topic.sentences[m.sentence].text)]
    if len(dated) < 2:
        return {}
    dates, deeds = read_dates(), {}
    for mention in dated:
        text, year = topic.sentences[mention.sentence].text, dates.beside(mention)
        told = [date.first for date in dates.told(mention.sentence)]
        if year and told == [year] and cues(mention, text).subject and not _CITED.match(text, mention.end):
            deeds[mention] = year
    if not deeds or max(deeds.values()) - min(deeds.values()) <= YEARS_APART:
        return {}
    ends = min(deeds.values()), max(deeds.values())
    return {mention: Sense(born=min(ends, key=lambda end: abs(end - year))) for mention, year in deeds.items()}


def _implied_elders(found: dict[Mention, Sense], uses: dict[str, list[Mention]]) -> Iterator[tuple[Mention, Sense]]:
    """The "William Pitt" who is known before "William Pitt the Younger" is brought in is the elder."""
    wordings = {name: own[0] for name, own in uses.items() if name.endswith((ELDER, YOUNGER))}
    for mention in sorted(found):
        wordings.setdefault(found[mention].wording, mention)
    for wording, first in wordings.items():
        name = wording.removesuffix(f" {YOUNGER}")
        alone = name != wording and name in uses and f"{name} {ELDER}" not in wordings
        if alone and _is_full(name) and first.sentence - uses[name][0].sentence > 0:
            yield uses[name][0], _marked(uses[name][0], ELDER)
