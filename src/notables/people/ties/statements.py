"""The ways in which a sentence states a tie, as patterns over its outline."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations

from notables.people.ties.kinds import SPOUSE, SUCCESSOR, WORDS

MOST_LISTED = 12
"""Of a longer list of brothers and sisters, only so many are tied to each other."""

_PATTERN_PARTS = {
    "KIN": rf"(?:half[- ])?(?P<word>{'|'.join(WORDS)})(?P<many>s)?(?: and (?:heir|heiress|successor))?(?![-\w])",
    "WHICH": (
        r"(?:(?:own|only|elder|older|younger|eldest|oldest|youngest|first|second|third|fourth|fifth|last|late|new"
        r"|young|infant|little|twin|surviving|illegitimate|natural|legitimate|future|former|favou?rite|beloved"
        r"|posthumous|immediate|two|three|four|five|six|seven|eight|identical|other"
        r"|[A-Z][a-z]+(?:an|ish|ek|ch|ese)|\w+-year-old) ){0,3}"
    ),
    # What may stand before a name: "the Dutch painter". It has no small word that would start another phrase.
    "ROLE": (
        r"(?!and )(?:(?:the|an?) )?"
        r"(?:(?:(?!(?:of|to|in|at|on|by|with|for|from|as|was|is|had|who|that|when)\b)[\w.-]+(?<!ed) ){1,4}?(?<!and ))??"
    ),
    "NAME": r"<\d+>(?!'s)",
    "AUXILIARY": r"(?:(?:had|has|was|is|were|would|then|later|also|soon|afterwards|first|twice|been|\w+ly) ){0,3}",
    "WHEN": r"(?:,? (?:in|on|at|about) [^<>,;]{1,30}?,?){0,2}",
}


@cache
def _pattern(template: str) -> re.Pattern[str]:
    return re.compile(re.sub("|".join(_PATTERN_PARTS), lambda part: _PATTERN_PARTS[part[0]], template))


@lru_cache(maxsize=1 << 13)
def statements(outline: str) -> tuple[tuple[int, str, int], ...]:
    """Triples such as (Oliver, "son", Richard), which says that Richard is Oliver's son. People are marks' numbers."""
    return tuple(_statements(outline))


def _statements(outline: str) -> Iterator[tuple[int, str, int]]:
    # "Oliver's son, Richard", "his parents were Ann and Tom", "Oliver had two sons, Richard and Henry"
    owner = r"<(?P<one>\d+)>(?:'s|(?: and <\d+>)? (?:had|has|bore)(?: an?| one)?)"
    link = r"(?:[,:]| was| were| is| are|,? named| included?|, including)?"
    for m in _pattern(rf"{owner} WHICHKIN{link} ROLE(?=NAME)").finditer(outline):
        others = _listed(outline, m.end(), several=bool(m["many"]) or m["word"] == "children")
        yield from ((int(m["one"]), m["word"], other) for other in others)
    # "the brothers Richard and Henry", "they had three children, Ann, Tom and Ida"
    for m in _pattern(_BROOD).finditer(outline):
        if not outline.endswith(("-", "respective "), 0, m.start()):
            is_subject = outline.count(" ", 0, m.start()) <= 2
            pairs = combinations(_listed(outline, m.end(), several=True, is_subject=is_subject)[:MOST_LISTED], 2)
            yield from ((one, "sibling", other) for one, other in pairs)
    # "Richard, the son of Oliver and Elizabeth", "he was born in 1626, the son of Oliver"
    for m in _pattern(r"(?:\b(?:[Tt]he|[Aa]n?) )?WHICH\bKIN (?:of|to) ROLE(?=NAME)").finditer(outline):
        if (meant := _described(outline, m.start())) is not None:
            several = WORDS[m["word"]][0] not in (SPOUSE, SUCCESSOR) and " who " not in outline[: m.start()]
            several = several and not _pattern(r"NAME, and").match(outline, m.end())
            others = _listed(outline, m.end(), several=several)
            if m["word"] in ("son", "daughter") and (mother := _pattern(_BY_MOTHER).match(outline, m.end())):
                others = [others[0], int(mother[1])]
            yield from ((one, m["word"], meant) for one in others)
    # "Richard, Oliver's son"
    for m in _pattern(r"<(?P<one>\d+)>'s WHICHKIN(?=[,.;]| and| who|$)(?!,? ROLE<)").finditer(outline):
        if (meant := _described(outline, m.start())) is not None:
            yield int(m["one"]), m["word"], meant
    if not re.search("marri|divorc|wedded|succeeded|born", outline):
        return
    for template, word, several in _DEEDS:
        for m in _pattern(template).finditer(outline):
            if (doer := _subject(outline, m.start())) is not None:
                yield from ((doer, word, other) for other in _listed(outline, m.end(), several=several))
    for template in _WEDDINGS:
        yield from ((int(m[1]), "spouse", int(m[2])) for m in _pattern(template).finditer(outline))


_BROOD = (
    r"\b(?:sons|daughters|children|(?<!half[- ])(?:brothers|sisters|siblings))(?:[,:]| were| are| included?)? (?=NAME)"
)
_BY_MOTHER = (
    r"<\d+>(?:, [^<>,]{1,40},)? (?:by|and) (?:<\d+>'s WHICH(?:wife|queen|mistress),? )?"
    r"<(\d+)>(?!'s| (?:was|had|is|\w+ed)\b)"
)
_RELATIVE = r"(?:<\d+>'s WHICH[\w-]+,? )?"
_DEEDS = (
    (
        rf" AUXILIARY(?:(?:re)?marrie[ds]|divorced|wedded)WHEN(?: to)? {_RELATIVE}ROLE(?=NAME(?! to (?:<|the)))",
        "spouse",
        False,
    ),
    (rf" AUXILIARYsucceeded(?: as [\w ]{{1,30}}?| on the throne)?WHEN by {_RELATIVE}ROLE(?=NAME)", "successor", False),
    (rf" (?:(?:had|then|later) )?succeeded {_RELATIVE}ROLE(?=NAME)", "predecessor", False),
    (r" (?:was|is) born(?: [^<>;]{1,70}?)? to (?:parents )?ROLE(?=NAME)", "parent", True),
)
"""What follows a subject, the word for what the object then is to the subject, and whether there may be several."""
_WEDDINGS = (
    r"<(\d+)>'s WHICHmarriageWHEN (?:to|with) ROLE<(\d+)>(?!'s)",
    r"\bmarriage (?:of|between) ROLE<(\d+)>,? (?:to|with|and) ROLE<(\d+)>(?!'s)",
    r"<(\d+)> and <(\d+)> AUXILIARY(?:married|divorced)\b(?! <)",
)


def _listed(outline: str, start: int, *, several: bool, is_subject: bool = False) -> list[int]:
    """The person at ``start`` and, with ``several``, those who follow in a list that "and" closes.

    A verb after the last name makes it the start of a new clause, unless the list is the sentence's subject.
    """
    more = r"(?:, <\d+>)*(?:, [^<>,]{1,40},)?,? and (?:<\d+>'s WHICHwife,? )?ROLENAME"
    no_verb = "" if is_subject else r"(?! (?:was|had|is|\w+ed)\b)"
    found = _pattern(f"NAME(?:{more}{no_verb})?" if several else "NAME").match(outline, start)
    return [int(number) for number in re.findall(r"<(\d+)>(?!'s)", found[0])] if found else []


def _subject(outline: str, verb: int) -> int | None:
    """Who does what starts at ``verb``: the person just before it, or the sentence's subject after "and"."""
    before = outline[:verb]
    if near := _pattern(r"(?<! of )(?<!\b[Tt]o )<(\d+)>(?:,? who|WHEN)$").search(before):
        return int(near[1])
    opening = _pattern(r"[^<>]*?(?<! of )(?<! by )(?<! to )<(\d+)>(?: [^<>]* and|, [^;]*,)WHEN$").match(before)
    return int(opening[1]) if opening else None


def _described(outline: str, phrase: int) -> int | None:
    """Of whom the phrase that starts at ``phrase`` is said: the person before it, or the subject of "was"."""
    before = outline[:phrase]
    if re.fullmatch(r"(?:Born [^<>]*,? (?:as )?)?", before):  # "The son of Oliver, he"
        later = _pattern(r"[^<>]*<\d+>(?:(?:, [^<>,]{1,40},)? and ROLE<\d+>)?, <(\d+)> ").match(outline, phrase)
        return int(later[1]) if later else None
    if beside := _pattern(r"<(\d+)>(?:,? who)?(?:,| AUXILIARY(?:was|is)(?: also)?) $").search(before):
        # In "the son of Oliver, the brother of Henry", it is not clear whose brother is meant.
        return (
            None if re.search(r"\b(?:of|and) $", before[: beside.start()]) and before.endswith(", ") else int(beside[1])
        )
    opening = _pattern(r"[^<>]*<(\d+)>,? (?:was|is) [^<>;]*(?:,| and| as| and (?:was|is)) $").match(before)
    return int(opening[1]) if opening else None
