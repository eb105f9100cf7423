"""What a Wikipedia page says of its own subject: whether it is a person, their years, and their full name."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from notables.dates import find_dates
from notables.knowledge.keys import page_key
from notables.knowledge.records import Fact, Says
from notables.records import Page

_PARAGRAPHS_READ = 8
_OPENING_CHARACTERS = 600
_LONGEST_LIFE = 115
_LONGEST_NAME = 8
_MOST_DESCRIPTION = 120

_PERSONAL = re.compile(r"\b(?:[Hh]e|[Hh]is|[Hh]im|[Ss]he|[Hh]er)\b")
_IMPERSONAL = re.compile(r"\b(?:[Ii]ts|It|[Tt]heir|They)\b")
_VERB = re.compile(r" (?:was|is|were|are|served|reigned|ruled|became|refers|may refer|has been)\b")
_THING = re.compile(
    r"(?:The|An?|In|This) |.{0,200}?\b(?:were|are|refers?|(?:is|was) (?:an?|the) (?:\S+ ){0,5}?(?:film|novel|album|song"
    r"|play|opera|book|poem|series|painting|band|ship|battleship|racehorse|war|battle|name|surname|city|town)\b(?:[.,]| (?:by|in|of|that|which|from|\w+ed)\b))"
)
_NO_LIFE = re.compile(r"\b(?:r|fl|reigned|ruled|reign|floruit|active|flourished)\b")
_BORN, _DIED = re.compile(r"\b(?:born|b\.|baptised|baptized)"), re.compile(r"\b(?:died|d\.)")
_NICKNAME = re.compile(r' ["“][^"”]*["”](?= )')


def page_facts(page: Page) -> Iterator[Fact]:
    """What follows from a page apart from its links. A `Says.PERSON` of 1 marks a biography."""
    key = page_key(page.title)
    if page.redirect:
        yield Fact(key, Says.REDIRECT, page_key(page.redirect))
        return
    yield Fact(key, Says.SAME, key)
    paragraphs = [p.text for p in islice(chain.from_iterable(s.paragraphs for s in page.sections), _PARAGRAPHS_READ)]
    opening = next((text[:_OPENING_CHARACTERS] for text in paragraphs[:3] if _VERB.search(text)), "")
    subject, rest = _split_at_verb(opening)
    born, died = _life(subject)
    person = _is_person(opening, " ".join(paragraphs), born is not None or died is not None)
    if person is not None:
        yield Fact(key, Says.PERSON, number=person)
    if person:
        yield from (Fact(key, says, number=year) for says, year in ((Says.BORN, born), (Says.DIED, died)) if year)
        if name := _full_name(subject):
            yield Fact(key, Says.ALIAS, name)
        if description := _description(rest):
            yield Fact(key, Says.DESCRIPTION, description)


def _split_at_verb(opening: str) -> tuple[str, str]:
    """The first sentence up to its verb, which is outside brackets, and what follows the verb."""
    for verb in _VERB.finditer(opening):
        before = opening[: verb.start()]
        if before.count("(") <= before.count(")"):
            return before, opening[verb.end() :]
    return "", ""


def _life(subject: str) -> tuple[int | None, int | None]:
    """The years in the first bracket or clause that has any and is not about a reign."""
    for part in re.split(r"[();]", subject)[1:]:
        part = _NO_LIFE.split(part)[0]
        years = [year for date in find_dates(f"({part})") if date.exact for year in (date.first, date.last)]
        if not years:
            continue
        if 0 < years[-1] - years[0] <= _LONGEST_LIFE and (years[-1] - years[0] > 1 or not _DIED.search(part)):
            return years[0], years[-1]
        if _DIED.search(part):
            return None, years[-1]
        if _BORN.search(part):
            return years[0], None
    return None, None


def _is_person(opening: str, text: str, dated: bool) -> bool | None:
    personal, impersonal = len(_PERSONAL.findall(text)), len(_IMPERSONAL.findall(text))
    per_thousand_words = 1000 * personal / (text.count(" ") + 1)
    if _THING.match(opening):
        return False
    if dated and personal >= impersonal:
        return True
    if per_thousand_words >= 15 and personal >= 3 * impersonal + 2:
        return True
    return False if not dated and per_thousand_words < 3 and impersonal >= 2 else None


def _full_name(subject: str) -> str:
    """ "Oscar Fingal O'Flahertie Wills Wilde", where the page opens with it."""
    words = _NICKNAME.sub("", re.split(r"[(,;\[]", subject)[0]).split()
    named = 1 < len(words) <= _LONGEST_NAME and words[0][0].isupper() and words[-1][0].isupper()
    return " ".join(words) if named and not {"or", "and", "also"} & set(words) else ""


def _description(rest: str) -> str:
    """ "Irish author", from " an Irish author, playwright and poet. After ..."."""
    clause = re.split(r"[,;(]|(?<=[a-z0-9]{3})\.(?: |$)| who | whose ", rest)[0].strip()
    clause = re.sub(r"^(?:an?|the|as) ", "", clause)
    return clause if len(clause) <= _MOST_DESCRIPTION else ""
