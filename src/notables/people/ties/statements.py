"""The ways in which a sentence states a tie, as patterns over its outline."""

import re
from collections.abc import Iterator
from functools import cache
from statistics import median_low

from notables.dates import dates_of
from notables.names.sex import sex_of
from notables.people.ties.outlines import outlines
from notables.records import NameSet, Tie, Topic

PARENT, SPOUSE, SIBLING, SUCCESSOR = "parent", "spouse", "sibling", "successor"
_CHILD, _PREDECESSOR = "child", "predecessor"
_OPPOSITE = {_CHILD: PARENT, _PREDECESSOR: SUCCESSOR}
_WORDS = {
    "father": (PARENT, "male"),
    "mother": (PARENT, "female"),
    "parent": (PARENT, ""),
    "son": (_CHILD, "male"),
    "daughter": (_CHILD, "female"),
    "child": (_CHILD, ""),
    "children": (_CHILD, ""),
    "husband": (SPOUSE, "male"),
    "wife": (SPOUSE, "female"),
    "widow": (SPOUSE, "female"),
    "spouse": (SPOUSE, ""),
    "brother": (SIBLING, "male"),
    "sister": (SIBLING, "female"),
    "sibling": (SIBLING, ""),
    "successor": (SUCCESSOR, ""),
    "predecessor": (_PREDECESSOR, ""),
}
"""What each word says that someone is to another, and the sex that it implies."""
MOST_YEARS_APART = 80
"""Between the usual years of two tied people. Any more, and one of the names meant a namesake."""
LONGEST_SENTENCE = 2000
"""A longer one is a list or a table, and is not searched."""

_SIGN = re.compile(rf"(?:{'|'.join(_WORDS)})s?\b|marri|succeed|divorc|born")
_PATTERN_PARTS = {
    "KIN": rf"(?:half[- ])?(?P<word>{'|'.join(_WORDS)})(?P<many>s)?(?: and (?:heir|heiress|successor))?(?![-\w])",
    "WHICH": (
        r"(?:(?:own|only|elder|older|younger|eldest|oldest|youngest|first|second|third|fourth|fifth|last|late|new"
        r"|young|infant|little|twin|surviving|illegitimate|natural|legitimate|future|former|favou?rite|beloved"
        r"|posthumous|immediate|two|three|four|five|\w+-year-old) ){0,3}"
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


def find_ties(topic: Topic) -> tuple[Tie, ...]:
    """Each tie that the text states, with the first sentence that does. Spouses and siblings are tied both ways."""
    texts = (sentence.text for sentence in topic.sentences)
    wanted = (at for at, text in enumerate(texts) if len(text) <= LONGEST_SENTENCE and _SIGN.search(text))
    people, said = topic.name_sets, dict[tuple[int, str, int], int]()
    dates = dates_of(topic)

    def of_one_time(*pair: int) -> bool:
        years = [[year for m in people[at].mentions if (year := dates.near(m.sentence))] for at in pair]
        return not all(years) or abs(median_low(years[0]) - median_low(years[1])) <= MOST_YEARS_APART

    for number, outline in outlines(topic, wanted):
        for one, word, other in _statements(outline):
            kind, sex = _WORDS[word]
            if one != other and _sexes_fit(people[one], kind, people[other], sex) and of_one_time(one, other):
                said.setdefault((other, _OPPOSITE[kind], one) if kind in _OPPOSITE else (one, kind, other), number)
    ties: dict[tuple[frozenset[int], bool], Tie] = {}
    for (one, kind, other), number in said.items():
        # Two people have one kind of family tie, so a later statement that contradicts the first is a misreading.
        ties.setdefault(
            (frozenset((one, other)), kind == SUCCESSOR), Tie(people[one].id, kind, people[other].id, number)
        )
    mirrored = (Tie(t.other, t.kind, t.name_set, t.sentence) for t in ties.values() if t.kind in (SPOUSE, SIBLING))
    return tuple(sorted((*ties.values(), *mirrored)))


def _statements(outline: str) -> Iterator[tuple[int, str, int]]:
    """Triples such as (Oliver, "son", Richard), which says that Richard is Oliver's son."""
    # "Oliver's son, Richard", "his parents were Ann and Tom", "Oliver had two sons, Richard and Henry"
    owner = r"<(?P<one>\d+)>(?:'s|(?P<had> had(?: an?| one)?))"
    for m in _pattern(rf"{owner} WHICHKIN(?:[,:]| was| were| is| are|,? named)? ROLE(?=NAME)").finditer(outline):
        for other in _listed(outline, m.end(), several=bool(m["many"]) or m["word"] == "children"):
            yield int(m["one"]), m["word"], other
    # "Richard, the son of Oliver and Elizabeth", "he was born in 1626, the son of Oliver"
    for m in _pattern(r"(?:\b(?:[Tt]he|[Aa]n?) )?WHICH\bKIN (?:of|to) ROLE(?=NAME)").finditer(outline):
        if (meant := _described(outline, m.start())) is not None:
            several = _WORDS[m["word"]][0] not in (SPOUSE, SUCCESSOR) and " who " not in outline[: m.start()]
            for one in _listed(outline, m.end(), several=several):
                yield one, m["word"], meant
    # "Richard, Oliver's son"
    for m in _pattern(r"<(?P<one>\d+)>'s WHICHKIN(?=[,.;]| and| who|$)(?!,? ROLE<)").finditer(outline):
        if (meant := _described(outline, m.start())) is not None:
            yield int(m["one"]), m["word"], meant
    for template, word, several in _DEEDS:
        for m in _pattern(template).finditer(outline):
            if (doer := _subject(outline, m.start())) is not None:
                yield from ((doer, word, other) for other in _listed(outline, m.end(), several=several))
    for template in _WEDDINGS:
        yield from ((int(m[1]), "spouse", int(m[2])) for m in _pattern(template).finditer(outline))


_RELATIVE = r"(?:<\d+>'s WHICH[\w-]+,? )?"
_DEEDS = (
    (rf" AUXILIARY(?:(?:re)?married|divorced)WHEN(?: to)? {_RELATIVE}ROLE(?=NAME)", "spouse", False),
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


def _listed(outline: str, start: int, *, several: bool) -> list[int]:
    """The person at ``start`` and, with ``several``, those who follow in a list that "and" closes."""
    more = r"(?:(?:, <\d+>)*(?:, [^<>,]{1,40},)?,? and (?:<\d+>'s WHICHwife,? )?ROLENAME(?! (?:was|had|is|\w+ed)\b))?"
    found = _pattern(r"NAME" + (more if several else "")).match(outline, start)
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
    if re.fullmatch(r"(?:Born [^<>]*, )?", before):  # "The son of Oliver, he"
        later = _pattern(r"[^<>]*<\d+>(?: and ROLE<\d+>)?, <(\d+)> ").match(outline, phrase)
        return int(later[1]) if later else None
    if beside := _pattern(r"<(\d+)>(?:,? who)?(?:,| AUXILIARY(?:was|is)(?: also)?) $").search(before):
        # In "the son of Oliver, the brother of Henry", it is not clear whose brother is meant.
        return (
            None if re.search(r"\b(?:of|and) $", before[: beside.start()]) and before.endswith(", ") else int(beside[1])
        )
    opening = _pattern(r"[^<>]*<(\d+)>,? (?:was|is) [^<>;]*(?:,| and| as| and (?:was|is)) $").match(before)
    return int(opening[1]) if opening else None


def _sexes_fit(one: NameSet, kind: str, other: NameSet, sex: str) -> bool:
    """A pronoun or a name that was misread often shows as a son called Mary, or a man married to a man."""
    ours, theirs = (sex_of(person.own_name, person.mentions[0].title) for person in (one, other))
    return not (sex and theirs and sex != theirs) and not (kind == SPOUSE and ours and ours == (theirs or sex))
