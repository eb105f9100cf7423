"""Telling the date of what a sentence tells from a date that it gives in passing."""

import re
from collections.abc import Sequence

from notables.dates.apparatus import is_cited, is_list
from notables.dates.context import WORDS, in_brackets, word_before
from notables.dates.lives import dates_a_life
from notables.dates.record import Aside, Date

CLAUSE = 100
"""How many characters before a date are searched for the start of its clause."""

_WORD = re.compile(r"[^\W\d_]+")
_VALUE_AFTER = re.compile(
    r"\s(?:(?:US|U\.S\.|constant|international)\s?)?(?:dollars|pounds|euros|prices|money|terms|values?|currency|USD"
    r"|GBP|levels?|figures|estimates?|standards)\b|:\s?(?:US)?[$£€]"
)
_MAY_BE_VALUE = re.compile(r"[$£€]|s of|s at|equ|adjusted|inflation|worth|compared|[pn] from|than|against")
_VALUE_BEFORE = re.compile(
    r"(?:\b[Aa]s\s(?:of|at)|(?:equivalent|equal\sto|adjusted|inflation|\bworth\s.{0,12}[$£€\d]|\([^()]{0,12}[$£€])"
    r"[^();]{0,50}\s(?:in|for|to)|\b(?:compared\s(?:to|with)|(?:up|down)\sfrom|than|as\sagainst)[^();]{0,30}\sin)\s$"
)
_CLAUSE_BREAK = re.compile(
    r"[;:—(]|--|,\s(?!\d)|\s(?=(?:and|but|when|while|which|who|whom|whose|where|although|though|because|until)\s)"
)
_UNREAL = re.compile(
    r"\b(?:(?:might|could|would|should|ought\sto)\s(?:\w+\s){0,2}have\s(?!to\b)|might\s|[Ii]f\s.*\b(?:had|were)\s|^Had\s"
    r"|(?:planned|scheduled|slated|intended|expected|due|hoped|meant|supposed|projected|predicted|forecast|proposed"
    r"|postponed|promised)\s(?:for\s|until\s|to\s(?!the\b|an?\b|his\b|its\b|their\b|[A-Z]))|(?:was|were)\sto\shave\s"
    r"|will\s(?:be|reach|have)\s|(?:predicted|expected|hoped|feared|forecast)\sthat\s.*\bwould\s)"
)
_LOOKS_AWAY = re.compile(
    r"\b(?:remembered|recalled|(?:ahead|back|forward)\s(?:to|on|at)|anniversary\sof|memor(?:y|ies)\sof|as\s(?:\w+\s){0,4}had\s(?:\w+\s){1,2}in"
    r"|(?:(?<!early\s)(?<!late\s)as|like|unlike)\sin|(?:that|those)\sof|plans?\sfor)\s(?:the\s)?(?:\w+\sof\s)?$"
)
_YEARS_FROM = re.compile(r"\b(?:years|decades?|centur(?:y|ies)|generations?)\s(?:after|before)\s.{0,45}\b(?:of|in)\s$")
_RELATIVE_CLAUSE = re.compile(r"\s?(?:(?:of|to|in|by|with)\s)?(?:who|whom|whose|which)\s")
_PARTICIPLE = re.compile(
    rf"\b(?:{'|'.join(sorted(WORDS['participles']))})\s(?:up\s)?(?:(?:in|on|about|by|at)\s(?:[\w.’'-]+\s){{0,6}})?$"
)
_AUXILIARY = re.compile(r"\b(?:was|were|is|are|be|been|being|had|has|have|having|he|she|they|I|we)\s")
_HAD = re.compile(r"\bhad\s(?!to\b|an?\b|the\b|no\b)")
_HAD_AFTER = re.compile(r",?(?:\s\w+){1,3}\shad\s(?:\w+ly\s|already\s)?(?:been\b|\w+ed\b|\w+en\b)")
_NOT_UNTIL = re.compile(r"(?:\bnot|n't|\bnever|\b[Nn]or?|\bNot|\bonly)\s")
_OWNER_BEFORE = re.compile(r"([^\W\d_]+)[\"”]?\sof\s(?:the\s)?(?:years?\s)?$")
_OWNER_AFTER = re.compile(r"(?:\s[\w-]+){1,4}")
_VERB_AFTER = re.compile(r"(?:\s\w+){0,3}\s(?:was|were)\s(?!follow)")
_ARTICLES = frozenset({"the", "a", "an", "his", "her", "its", "their", "s"})


def with_asides(text: str, dates: Sequence[Date]) -> list[Date]:
    """The dates of a sentence, with those marked that are not the date of what it tells."""
    if is_list(text, dates):
        return [_marked(date, Aside.LIFE if dates_a_life(text, date) else Aside.LIST) for date in dates]
    asides = [_aside(text, date) for date in dates]
    if asides.count(None) > 1:
        # A date that would do for want of a better gives way to one that dates a clause.
        weak = [aside or _second_best(text, date) for aside, date in zip(asides, dates, strict=True)]
        asides = weak if None in weak else asides
    return [_marked(date, aside) if aside else date for date, aside in zip(dates, asides, strict=True)]


def clause_before(text: str, position: int) -> str:
    """The words of a clause that stand before this position in it."""
    start = max(0, position - CLAUSE)
    for found in _CLAUSE_BREAK.finditer(text, start, position):
        start = found.end()
    return text[start:position]


def opens_a_look_back(text: str, date: Date) -> bool:
    """True for "In April he had urged peace", but not for "By April he had won"."""
    return word_before(text, date.start) in ("in", "on") and bool(_HAD_AFTER.match(text, date.end))


def looks_back(clause: str) -> bool:
    """Whether a clause is in the past perfect, as "he had left in" is."""
    return bool(_HAD.search(clause))


def _marked(date: Date, aside: Aside) -> Date:
    return date._replace(aside=aside)


def _aside(text: str, date: Date) -> Aside | None:
    if date.start <= len("In the ") and "(" not in text[: date.start]:
        return Aside.VALUE if text.startswith("As of") or _is_price(text, date) else _limit(text, date, "")
    if dates_a_life(text, date):
        return Aside.LIFE
    window = max(0, date.start - 80), date.start
    may_be_value = date.first >= 1800 and _MAY_BE_VALUE.search(text, *window)
    if _is_price(text, date) or (may_be_value and _VALUE_BEFORE.search(text, *window)):
        return Aside.VALUE
    if date.first >= 1500 and is_cited(text, date):
        return Aside.CITATION
    clause = clause_before(text, date.start)
    if text.endswith("?") or (not WORDS["unreal"].isdisjoint(clause.split()) and _UNREAL.search(clause)):
        return Aside.UNREAL
    looks_away = not WORDS["looks_away"].isdisjoint(clause.split()[-7:]) and _LOOKS_AWAY.search(clause)
    counts_from = ("after " in clause or "before " in clause) and _YEARS_FROM.search(clause)  # "Ten years after"
    if looks_away or counts_from or _describes_a_thing(text, date, clause):
        return Aside.OTHER_TIME
    return _limit(text, date, clause)


def _is_price(text: str, date: Date) -> bool:
    """True for "in 2021 dollars", but not for "In 2021 prices rose"."""
    found = None if date.month or not date.exact else _VALUE_AFTER.match(text, date.end)
    return found is not None and (date.start > len("In ") or text.startswith(",", found.end()))


def _governing_word(text: str, date: Date) -> str:
    """The "since" of "since 1947", "since the 1940s" and "since the spring of 1947"."""
    words = text[max(0, date.start - 40) : date.start].lower().replace("(", "( ").split()
    while words and (words[-1] in ("the", "of", "at", "least") or words[-1] in WORDS["parts_of_time"]):
        words.pop()
    return words[-1] if words else ""


def _limit(text: str, date: Date, clause: str) -> Aside | None:
    """ "The first since Daly in 1947" and "before 1914" give a time when the thing told did not happen."""
    word = _governing_word(text, date)
    if word == "since":
        opens = text.startswith(("Since", "But since", "Ever since")) and date.start <= len("Ever since the ")
        opens = opens and not looks_back(text[date.end : date.end + CLAUSE])
        return None if opens else Aside.LIMIT
    is_deadline = date.relative or date.carried or text.endswith(" of ", 0, date.start)  # "Before the end of May"
    if (
        (word == "before" and not is_deadline)
        or " since " in f" {clause}"
        or clause.lower().endswith(("prior to ", "pre-"))
    ):
        return Aside.LIMIT
    return Aside.LIMIT if word in ("until", "till", "after", "to") and in_brackets(text, date) else None


def _describes_a_thing(text: str, date: Date, clause: str) -> bool:
    """True for "the letters written in 628", "Oda, who had died in 973, was" and "the patriots of 1853"."""
    if _RELATIVE_CLAUSE.match(clause) and (looks_back(clause) or _interrupts(text, date, clause)):
        return True
    participle = not WORDS["participles"].isdisjoint(clause.split()) and _PARTICIPLE.search(clause)
    if participle and not _AUXILIARY.search(clause) and not _RELATIVE_CLAUSE.match(clause):
        return _participle_describes(text, date, date.start - len(clause) + participle.start())
    return bool(owner := _owner(text, date)) and not _is_happening(owner, date)


def _participle_describes(text: str, date: Date, start: int) -> bool:
    """Whether the "written" at ``start`` describes a thing, and is not the verb of the sentence."""
    before = word_before(text, start)
    if before == "(":  # "The bridge (built 1820) fell", but not "the treaty (signed on 30 March 1912)".
        return not date.month
    if before == ",":
        return _verb_follows(text, date) and not _is_happening([word_before(text, start - len(", "))], date)
    if not before.isalpha() or before in WORDS["closed"] or before == "first" or before.endswith("ly"):
        return False
    is_after_name = text[max(0, start - len(before) - 1)].isupper()  # "Oda signed on 5 May"
    return not _is_happening([before], date) and not is_after_name


def _is_happening(words: list[str], date: Date) -> bool:
    known = WORDS["happenings"] | WORDS["writings"] if date.day else WORDS["happenings"]
    return any(word in known or word.removesuffix("s") in known for word in map(str.lower, words))


def _interrupts(text: str, date: Date, clause: str) -> bool:
    """Whether a relative clause stands between the subject and the verb of its sentence."""
    start = date.start - len(clause)
    return start <= 50 and _verb_follows(text, date) and not _is_happening(_WORD.findall(text, 0, start), date)


def _verb_follows(text: str, date: Date) -> bool:
    after = _WORD.match(text, date.end + 2) if text.startswith(", ", date.end) else None
    return after is not None and (after[0].endswith("ed") or after[0] in WORDS["verbs"])


def _owner(text: str, date: Date) -> list[str]:
    """The words for what a date is attached to, as "treaty" in "the treaty of 1763" and "the 1763 peace treaty"."""
    window = max(0, date.start - 50), date.start
    if text.endswith(("of ", "of the ", "year ", "years "), *window) and (found := _OWNER_BEFORE.search(text, *window)):
        word = found[1]
        if word.lower() in WORDS["parts_of_time"] or word.lower() in WORDS["closed"] or word.endswith(("th", "st")):
            return []
        return [word, "event"] if word[0].isupper() else [word]
    is_adjective = "-centur" in text[date.start : date.end] or (
        date.exact and word_before(text, date.start) in _ARTICLES
    )
    if is_adjective and not date.day and not date.relative and (found := _OWNER_AFTER.match(text, date.end)):
        words = found[0].split()
        if words[0] not in WORDS["closed"]:
            return [*words, "event"] if date.exact and words[0][0].isupper() else words
    return []


def _second_best(text: str, date: Date) -> Aside | None:
    word = _governing_word(text, date)
    if word in ("until", "till", "after", "since"):
        is_delayed = word in ("until", "till") and _NOT_UNTIL.search(text, max(0, date.start - CLAUSE), date.start)
        return None if is_delayed else Aside.LIMIT
    if date.start <= len("In the "):
        return None
    clause = clause_before(text, date.start)
    is_elsewhere = looks_back(clause) or " would " in f" {clause}"
    # In "The treaty of 1763 was revoked in 1770", the first date only says which treaty.
    is_subject = len(clause) == date.start <= 40 and _owner(text, date) and _VERB_AFTER.match(text, date.end)
    return Aside.OTHER_TIME if is_elsewhere or is_subject else None
