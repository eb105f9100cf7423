"""What a Wikipedia page says of its own subject: whether it is a person, their years, and their full name."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from notables.dates import find_dates
from notables.knowledge.keys import page_key
from notables.knowledge.records import Fact, Says
from notables.knowledge.vocabulary import nouns
from notables.records import Page

_PARAGRAPHS_READ = 8
_OPENING_CHARACTERS = 600
_LONGEST_LIFE = 115
_LONGEST_NAME = 8
_MOST_DESCRIPTION = 120

_PERSONAL = re.compile(r"\b(?:[Hh]e|[Hh]is|[Hh]im|[Ss]he|[Hh]er)\b")
_IMPERSONAL = re.compile(r"\b(?:[Ii]ts|It|[Tt]heir|They)\b")
_VERB = re.compile(r" (was|is|were|are|served|reigned|ruled|became|refers|may refer|has been)\b")
_AFTER_THE_NOUN = re.compile(
    r"[.;:](?: |$)| \(| (?:by|in|on|of|from|for|to|at|with|during|who|whose|that|which|known|built|written)\b"
)
_AGENT = re.compile(r"[a-z]{3,}(?:er|or|ist|ian|man|ess)s?")
_LOST_DASH = re.compile(r"(?<=\b[12][0-9]{3})(?=[0-9]{1,2} [A-Z]|[A-Z][a-z]+ [0-9])")
_FIRST_DATE = re.compile(r"(?:(?:[A-Z][A-Za-z]{1,8}|born|died) )?[0-9]")
_NO_LIFE = re.compile(r"\b(?:r|fl|reigned|ruled|reign|floruit|active|flourished)\b")
_BORN, _DIED = re.compile(r"\b(?:born|b\.|baptised|baptized)"), re.compile(r"\b(?:died|d\.)")
_DASH = re.compile("[-–—]")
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
    subject, verb, rest = _split_at_verb(opening)
    born, died = _life(subject)
    # "In 1896, William McKinley was elected" opens a page about the election.
    person = (
        None
        if subject.startswith(("In ", "On "))
        else _is_person(verb, rest, " ".join(paragraphs), born is not None or died is not None)
    )
    if person is not None:
        yield Fact(key, Says.PERSON, number=person)
    if person:
        yield from (Fact(key, says, number=year) for says, year in ((Says.BORN, born), (Says.DIED, died)) if year)
        if sex := _sex(" ".join(paragraphs)):
            yield Fact(key, Says.SEX, sex)
        if name := _full_name(subject):
            yield Fact(key, Says.ALIAS, name)
        if description := _description(rest):
            yield Fact(key, Says.DESCRIPTION, description)


def _split_at_verb(opening: str) -> tuple[str, str, str]:
    """The first sentence before its verb, which is outside brackets; the verb; and what follows."""
    for verb in _VERB.finditer(opening):
        before = opening[: verb.start()]
        if before.count("(") <= before.count(")"):
            return before, verb[1], opening[verb.end() :]
    return "", "", ""


def _life(subject: str) -> tuple[int | None, int | None]:
    """The years in the first bracket or clause that has any and is not about a reign."""
    for part in re.split(r"[();]", subject)[1:]:
        part = _NO_LIFE.split(part)[0]
        start = _FIRST_DATE.search(part)
        # Text from WikiExtractor lacks a dash that was written as a template: "1 May 19122 June 1983".
        dates = find_dates(f"({_LOST_DASH.sub(' – ', part[start.start() :])})") if start else []
        if not (years := [year for date in dates if date.exact for year in (date.first, date.last)]):
            continue
        if 0 < years[-1] - years[0] <= _LONGEST_LIFE and (years[-1] - years[0] > 1 or not _DIED.search(part)):
            return years[0], years[-1]
        if _DIED.search(part):
            return None, years[-1]
        if _BORN.search(part) or (len(set(years)) == 1 and _BORN.search(subject) and not _DASH.search(part)):
            return years[0], None
    return None, None


def _is_person(verb: str, rest: str, text: str, dated: bool) -> bool | None:
    """By what the first sentence calls the subject, its life dates, and "he" or "she" against "it". Two must agree."""
    called = re.findall(r"[a-z]+", _AFTER_THE_NOUN.split(rest.removeprefix(" one of"))[0].lower())
    if verb in ("were", "are", "refers", "may refer") or (called and called[-1] in nouns("thing")):
        return False
    named = any(word.removesuffix("s") in nouns("person") for word in called)
    role = named or any(map(_AGENT.fullmatch, called[-1:] if not dated else called))
    personal, impersonal = len(_PERSONAL.findall(text)), len(_IMPERSONAL.findall(text))
    per_thousand_words = 1000 * personal / (text.count(" ") + 1)
    spoken_of = personal > impersonal and per_thousand_words >= 10
    if role + dated + spoken_of >= 2 or (dated and personal >= impersonal):
        return True
    return False if not (role or dated) and per_thousand_words < 3 and impersonal >= 2 else None


def _sex(text: str) -> str:
    """By the pronouns of a biography's first paragraphs, where one kind clearly prevails."""
    pronouns = [word.lower() for word in _PERSONAL.findall(text)]
    female = sum(word in ("she", "her") for word in pronouns)
    male = len(pronouns) - female
    return "male" if male > 4 * female + 2 else "female" if female > 2 * male + 2 else ""


def _full_name(subject: str) -> str:
    """The name that the page opens with, such as "Oscar Fingal O'Flahertie Wills Wilde"."""
    words = _NICKNAME.sub("", re.split(r"[(,;\[]", subject)[0]).split()
    named = 1 < len(words) <= _LONGEST_NAME and words[0][0].isupper() and words[-1][0].isupper()
    return " ".join(words) if named and not {"or", "and", "also"} & set(words) else ""


def _description(rest: str) -> str:
    """Gives "Irish author" for " an Irish author, playwright and poet. After ..."."""
    clause = re.split(r"[,;(]|(?<=[a-z0-9]{3})\.(?: |$)| who | whose ", rest)[0].strip()
    clause = re.sub(r"^(?:an?|the|as) ", "", clause)
    return clause if len(clause) <= _MOST_DESCRIPTION else ""
