"""Everything that a text says a person is, each with its weight."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from notables.names.parts import parse
from notables.names.sex import FEMALE, sex_of_title
from notables.people.descriptions.roles import LISTS, Role, Standing, read_role, standing_of
from notables.records import Mention

DEFINITION, STATEMENT, TITLE = 20.0, 2.0, 1.0
"""The weights of "Otto Berger (1601–1665) was an admiral", of any other statement, and of "Admiral Berger"."""

_GIVING = "|".join(sorted(LISTS["giving"]))
_BRACKETS = r"(?: ?\((?:[^()]|\([^()]*\))*+\))"
_ADVERBS = r"(?: (?:was|were|had|has|been|being|then|now|later|soon|also|thus|afterwards?|at once|again|[a-z]+ly))*+"
_WHEN = r"(?: (?:in|on) [\w ,.]{3,24}?\d)?"
_DEFINED = re.compile(rf"(?:,[^()]{{0,40}}?)?{_BRACKETS}++(?:,[^()]{{0,120}}?)?,? (?:was|is) (?:an? |the )?")
_IS = re.compile(r"\.?(?:,? who)? (?:was|is|had been|elected(?= President))(?: (?:then|now|also))? (?:an? |the )?")
_IS_GIVEN = rf"(?:(?<=was )|(?<=been )|(?<=ly ))(?:{_GIVING})"
_TAKES = rf"(?:becomes?|became|(?:served|succeeded(?: [^ ,]+){{0,4}}?)(?= as )|{_IS_GIVEN})"
BECOMES = re.compile(rf"\.?{_BRACKETS}?(?:,? who)?{_ADVERBS} {_TAKES}{_WHEN}(?: as| to be)? (?:the |an? )?")
"""What leads from a name or a pronoun to an office that the person takes up."""
_BESIDE = re.compile(
    rf"\.?{_BRACKETS}?(?:, | \()(?P<time>(?:then|now|later|afterwards?|as|the future) )?(?:(?P<the>the )|an? )?"
)
_GIVEN_BY = re.compile(rf"\b(?:{_GIVING}|(?:appointment|election|coronation) of) $")
_AS = re.compile(r"\.? (?:as |to be )?(?:the )?")
_ARTICLE = re.compile(r"\b(?:[Tt]he|[Aa]n?|[Hh]is|[Hh]er|[Tt]heir|by|with|and) |^")
_GOVERNED = re.compile(r"\b(?:of|to|by|with|from|against|under|for|upon|like|than|between|on) $")
_OF_ANOTHER = re.compile(
    r"\b(?i:son|daughter|wife|husband|widow|brother|sister|father|mother|nephew|niece|heir|title) of $"
)
_END_OF_ASIDE = re.compile(r"[,;:.)—]|--| \(\D{0,4}\d| who| (?:in|at|under|from|since) (?!last|length|once|first)|$")
_IN_A_LIST = re.compile(r",? (?:and|or) (?:the |[A-Z])|, (?:the |[A-Z])")
_VERB_NEXT = re.compile(r", (?:was|had|[a-z]+ed) ")
_PEERAGE = re.compile(r"\b(?:\d+\w\w )?[A-Za-z]+ of .*")
_AS_A = re.compile(r"\b[Aa]s an? ([a-z]+),? $")
_THEIR_RULE = re.compile(r"\.?['’]s? (?:[a-z]+ )?(?:(reign)|[Aa]dministration|Ministry|Cabinet|premiership)\b")
_RULER = Role("ruler", "ruler", Standing.OFFICE, 0)
_HEAD_OF_GOVERNMENT = Role("head of government", "head of government", Standing.CALLING, 0)
_SAINT = Role("saint", "saint", Standing.RANK, 0)
_LOOK_BACK = 70


class Claim(NamedTuple):
    """``begins`` is the span of words in which the person takes up the role, if they do so here.

    ``is_sure`` says that the name can mean nobody else, and ``is_implied`` that the role is not in the text's words.
    """

    role: Role
    weight: float
    sentence: int
    begins: tuple[int, int] | None = None
    is_sure: bool = False
    is_implied: bool = False


@lru_cache(maxsize=1 << 15)
def claims_at(text: str, mention: Mention) -> tuple[Claim, ...]:
    """What the words around one mention, in the sentence ``text``, say that the person is."""
    return tuple(_claims_at(text, mention))


def _claims_at(text: str, mention: Mention) -> Iterator[Claim]:
    front = mention.start - len(mention.title) - 1 if mention.title else mention.start
    before = text[max(0, front - _LOOK_BACK) : max(0, front)]
    for role, weight in (*_in_name(mention), *_before(before, text, mention), *_after(before, text, mention.end)):
        yield Claim(role, weight, mention.sentence)
    if implied := _implied(before, text, mention):
        yield Claim(implied, TITLE, mention.sentence, is_implied=True)
    if given := _GIVEN_BY.search(before[-16:]):  # "They made Otto Berger admiral."
        front, found = front - len(given[0]), _AS.match(text, mention.end)
    else:
        found = BECOMES.match(text, mention.end)
        found = found if found and (" who " in found[0] or not _GOVERNED.search(before[-10:])) else None
    if found and (office := read_role(text, found.end(), certain=True)):
        yield Claim(office, STATEMENT, mention.sentence, (front, office.end))


def _implied(before: str, text: str, mention: Mention) -> Role | None:
    """As in "the reign of Tiberius", "Peel's administration", "as a mathematician Pascal" and "St. Basil"."""
    if found := _THEIR_RULE.match(text, mention.end):
        return _RULER if found[1] else _HEAD_OF_GOVERNMENT
    if before.endswith("reign of ") and not before.endswith("sovereign of "):
        return _RULER
    if "s a" in before[-24:] and (found := _AS_A.search(before)) and standing_of(found[1]) == Standing.CALLING:
        return read_role(found[1], 0)
    return _SAINT if mention.title in ("St.", "St", "Saint") else None


@lru_cache(maxsize=1 << 10)
def _title_role(title: str) -> Role | None:
    return read_role(title, 0)


def _in_name(mention: Mention) -> Iterator[tuple[Role, float]]:
    """As in "King Ferrante of Naples" and "Lodovico Sforza, Duke of Milan". A queen's "of" is where she came from."""
    found = _PEERAGE.search(mention.name) if " of " in mention.name else None
    if found and (role := read_role(mention.name, found.start())):
        yield role._replace(text=found[0][0].upper() + found[0][1:]), STATEMENT
    elif mention.title and (role := _title_role(mention.title)):
        realm = mention.name.partition(" of ")[2]
        if realm and role.is_bare and role.head in LISTS["thrones"] | {"duke"} and sex_of_title(role.head) != FEMALE:
            role = role._replace(text=f"{role.text} of {realm}")
        yield role, TITLE


def _before(before: str, text: str, mention: Mention) -> Iterator[tuple[Role, float]]:
    """As in "the Dutch engineer Otto Berger" and "the new king of England, Henry VIII,"."""
    last = before.rstrip(", ").rpartition(" ")[2]
    aside = before.endswith(", ")
    if standing_of(last) is None and not (aside and " of " in before):
        return
    if aside and (not _END_OF_ASIDE.match(text, mention.end) or _IN_A_LIST.match(text, mention.end)):
        return
    stop = len(before.rstrip(", "))
    for article in _ARTICLE.finditer(before):
        is_opening = not article[0]
        if (role := read_role(before, article.end(), stop)) and role.end == stop and not (is_opening and aside):
            if is_opening and not role.is_bare:  # Its first word may have a capital only from its place.
                role = role._replace(text=role.text if len(before) < _LOOK_BACK and _is_people(role.text) else last)
            earlier = before[: article.start()]
            if not (aside and (earlier.endswith(", ") or (_GOVERNED.search(earlier) and role.text == role.head))):
                yield role, STATEMENT if parse(mention.name).size > 1 else TITLE
            return


def _is_people(phrase: str) -> bool:
    """Whether it starts with a word such as "Danish"."""
    return phrase.partition(" ")[0].endswith(("an", "ish", "ese", "ch", "ic", "ek", "i"))


def _after(before: str, text: str, end: int) -> Iterator[tuple[Role, float]]:
    """As in "Otto Berger was an admiral" and "Otto Berger, the Bishop of Ely,"."""
    if (found := _DEFINED.match(text, end) or _IS.match(text, end)) and not _GOVERNED.search(before[-10:]):
        defines = found.re is _DEFINED and len(before) < 10
        plain = re.sub(_BRACKETS, "", text[found.end() : found.end() + 300])
        if role := read_role(plain, 0, certain=defines):
            yield role._replace(end=found.end() + role.end), DEFINITION if defines else STATEMENT
    elif (found := _BESIDE.match(text, end)) and not _OF_ANOTHER.search(before[-14:]):
        role = read_role(text, found.end())
        if not role or not (
            _END_OF_ASIDE.match(text, role.end)
            or (text.startswith(" (", role.end) and not role.is_bare)
            or (text.startswith(" of ", role.end) and role.standing == Standing.CALLING)
        ):
            return
        # In "Fairfax, the King, and Cromwell", the king is someone else.
        may_be_another = found["the"] and not found["time"] and role.standing > Standing.CALLING
        is_subject = _VERB_NEXT.match(text, role.end) and not _GOVERNED.search(before[-10:])
        if not (may_be_another and (_IN_A_LIST.match(text, role.end) or (role.is_bare and not is_subject))):
            yield role, TITLE / 2 if found["time"] == "then " else STATEMENT
