"""What speaks for or against a candidate, as named numbers. The first word of a name is the kind of evidence."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import log, log1p
from typing import NamedTuple

from notables.knowledge.linking.candidates import Candidate, Match
from notables.names.parts import Parts, could_shorten, parse
from notables.names.spelling import GIVEN_NAMES
from notables.people.persons import commonness
from notables.records import Meaning
from notables.text import fold

USUAL_SITELINKS = 15
"""For an entity of which no source gives the number."""

USUAL_KNOWN_SHARE = 0.6

_LONGEST_LIFE, _CHILDHOOD = 85, 10
_USUAL_COMMONNESS, _VERY_COMMON, _GREAT_SITELINKS = 3, 8, 80
_CUE_BEFORE, _CUE_AFTER = 50, 30
_CAPITALISED = re.compile(r"[A-Z][a-z]{3}")
_COMMON = re.compile(r"\b[a-z]{4}")
_CITED = re.compile(
    r"\b(?:[Hh]istori|[Ss]cholar|[Bb]iograph|[Aa]ccording|[Aa]uthor|[Aa]rchaeolog|[Pp]rofessor|[Cc]ritic|wr[io]t|argu|"
    r"note|sugges|describ|book|stud|says|states|believ|conclu|estimat)"
)
_QUALIFIED = re.compile(r"_\([^0-9]")
_NO_CLUE = frozenset({"from", "with", "thei", "unti", "know", "born", "form", "firs", "betw", "also", "afte", "duri"})

Evidence = dict[str, float]


class Work(NamedTuple):
    """What a whole text is about. ``years`` are sorted; ``capitalised`` counts words by their first four letters.

    ``known`` is the share of its full names that some known person has.
    """

    years: Sequence[int]
    capitalised: Counter[str]
    concept: str
    known: float = USUAL_KNOWN_SHARE

    @classmethod
    def of(cls, text: str, years: Sequence[int], concept: str = "") -> "Work":
        return cls(sorted(years), Counter(_CAPITALISED.findall(f"{concept} {text}")), fold(concept))


class Setting(NamedTuple):
    """How a text speaks of one person.

    ``years`` are those near the mentions, and ``life`` the years that the text gives for the birth and death.
    ``passage`` is the text around the first mentions, and ``titles`` those that stand before the name.
    ``cited`` says that the person is named as a source, and so may have lived long after the events.
    """

    variants: Sequence[str]
    work: Work
    passage: str = ""
    titles: Sequence[str] = ()
    sex: str = ""
    years: Sequence[int] = ()
    life: Sequence[int] = ()
    cited: bool = False


def evidence(setting: Setting, candidate: Candidate, namesakes: int) -> Evidence:
    """Short names need more of the other evidence than full ones, so most of it has a weight for each.

    ``namesakes`` counts the candidates who meet the same name. Where many known people have it, so do unknown ones.
    """
    kind = _kind(candidate.name)
    length = "bare" if kind == "bare" else "short" if kind in ("numbered", "initials", "peerage") else "full"
    if kind == "bare" and is_part(candidate.name, setting.variants):
        length = "part"  # Anyone may have a famous name as a part of their own.
    meaning = candidate.meaning
    found = dict(_name(setting, candidate, kind))
    found[f"fame {length}"] = log((meaning.sitelinks or USUAL_SITELINKS) / USUAL_SITELINKS)
    found[f"name has namesakes, {length}"] = log(namesakes)
    found[f"fame is great, {length}"] = max(0, log((meaning.sitelinks or 1) / _GREAT_SITELINKS))
    found["fame is not given"] = length == "full" and not (meaning.sitelinks or meaning.links)
    found["fame links"] = log1p(meaning.links)
    for name, value in (*_life(setting, meaning), *_topic(setting, meaning)):
        found[name] = value
        if length != "full":
            found[f"{name}, {length}"] = value
    return found


def is_cited(sentence: str, start: int, end: int) -> bool:
    """Whether words such as "historian" or "argues" stand beside the name at this place of a sentence."""
    return bool(_CITED.search(sentence, max(0, start - _CUE_BEFORE), end + _CUE_AFTER))


def life_span(meaning: Meaning) -> tuple[int, int] | None:
    """The years of birth and death, with a long life where only one is known."""
    known = meaning.born or meaning.died
    return (meaning.born or known - _LONGEST_LIFE, meaning.died or known + _LONGEST_LIFE) if known else None


def is_part(word: str, variants: Sequence[str]) -> bool:
    """True for "Raphael" beside "Max Raphael", but not for "Charlemagne" beside "Charles the Great"."""
    return any(parse(name).size > 1 and f" {fold(word)} " in f" {fold(name)} " for name in variants)


def _kind(name: str) -> str:
    parts = parse(name)
    if not parts.core:
        return "peerage"
    if parts.size != 2:
        return "bare" if parts.size < 2 else "long"
    if len(parts.stems) == 2:
        return "initials" if len(parts.stems[0]) == 1 else "two words"
    return "numbered" if parts.numbers else "byname"


def _name(setting: Setting, candidate: Candidate, kind: str) -> Iterator[tuple[str, float]]:
    meaning, name, match, names = candidate
    ours, theirs = parse(name), parse(meaning.name)
    yield f"name {kind}", 1
    yield f"name {match}", 1
    yield f"name {kind}, {match}", 1
    if kind == "bare" and match is not Match.MAIN:
        family_name = ours.stems == theirs.stems[-1:] != theirs.stems or ours.stems == theirs.realm
        yield "name is the surname" if family_name else "name is the first name", 1
    elif match is Match.ALIAS and not could_shorten(ours, theirs):
        yield "name unlike the main one", 1
    if kind == "bare":
        yield "name is a common given name", fold(name) in GIVEN_NAMES
        yield "name is a long word", log(len(name) / 6)
    yield from _rarity(ours, meaning, kind, match)
    fullest = max(map(parse, setting.variants), key=lambda parts: parts.size)
    sizes = [parse(other).size for other in names]
    yield "name has more variants that fit", log(max(1, sum(size > 1 for size in sizes)))
    if theirs.realm and (realms := {word for other in setting.variants for word in parse(other).realm}):
        yield "name has another realm" if realms.isdisjoint(theirs.realm) else "name has the realm", 1
    if fullest.size > max(sizes) and (kind != "bare" or is_part(name, setting.variants)):
        yield "name has an unknown fuller one", 1
        if kind == "bare" and ours.stems[:1] == fullest.stems[:1]:
            yield "name only starts the fuller one", 1
    if _QUALIFIED.search(meaning.entity):  # A page "John Gibson (sculptor)" shows that there are others.
        yield "name is shared", 1
    if setting.sex and meaning.sex and setting.sex != meaning.sex:
        yield "name of the other sex", 1
    if meaning.person is None:
        yield "name of what may be no person", 1


def _rarity(ours: Parts, meaning: Meaning, kind: str, match: Match) -> Iterator[tuple[str, float]]:
    """A loose match will do for Edward Hammond Hargraves, and not for Edward Hammond Smith.

    Someone without sitelinks may be from a user's own list, whose John Smith is likely to be the text's.
    """
    theirs = parse(meaning.name)
    words = [word for word in ours.stems if len(word) > 1 and word in theirs.stems]
    shared = [commonness(word) if meaning.sitelinks else _USUAL_COMMONNESS for word in words]
    if shared and len(ours.stems) > 1:
        yield f"name is rare, {match}", 1 - min(shared) / _VERY_COMMON
        yield "name is rare throughout", 1 - sum(shared) / len(shared) / _VERY_COMMON
        if match in (Match.EXTENDED, Match.SHORTENED):
            yield f"name has the same last word, {match}", ours.stems[-1:] == theirs.stems[-1:]
            yield f"name has the same first word, {match}", ours.stems[:1] == theirs.stems[:1]
    elif shared:
        yield f"name is rare, {kind}", 1 - min(shared) / _VERY_COMMON
    if theirs.numbers and len(theirs.stems) == 1:
        yield "name has the number" if ours.numbers else "name lacks the number", 1


def _life(setting: Setting, meaning: Meaning) -> Iterator[tuple[str, float]]:
    if (span := life_span(meaning)) is None:
        return
    born, died = span
    if setting.life:
        agree = any(abs(year - own) <= 2 for year in setting.life for own in (meaning.born, meaning.died) if own)
        inside = all(born <= year <= died for year in setting.life)  # As those of a reign or an office are.
        yield "life dates agree" if agree else "life dates lie within" if inside else "life dates differ", 1
    if years := setting.years:
        alive = sum(born + _CHILDHOOD <= year <= died + 1 for year in years)
        if alive:
            yield "life covers a year nearby", 1
            yield "life covers years nearby", alive / len(years)
            # Few known people lived long ago, so a life fits by chance less often there.
            yield "life covers a year long ago", min(1, max(0, log(max(2000 - born, 1) / 100)) / 2)
        elif max(years) < born + _CHILDHOOD:
            # The unborn are named only as those who wrote about the time.
            gap = log1p((born + _CHILDHOOD - max(years)) / 20)
            yield "life is later, and cited" if setting.cited else "life is later", gap
            yield "life is later than many years", 0 if setting.cited else gap * log(len(set(years)))
        else:
            yield "life is earlier", log1p(min(abs(year - died) for year in years) / 20)
    if years := setting.work.years:
        within = max(0, bisect_right(years, died + 5) - bisect_left(years, born + _CHILDHOOD))
        yield "life covers the work's years", (within / len(years)) ** 0.5
        if len(years) >= 10:
            yield "life misses the work's years", not within
        # The last few years of a work may be those of its sources, or of the publisher's advertisements.
        if (end := years[len(years) * 19 // 20]) < born + _CHILDHOOD and not setting.cited:
            yield "life is after the work", log1p((born + _CHILDHOOD - end) / 20)


def _topic(setting: Setting, meaning: Meaning) -> Iterator[tuple[str, float]]:
    """Words are compared by their first four letters, so that "England" meets "English"."""
    said, capitalised, common = _clues(meaning.entity, meaning.name, meaning.description)
    work, passage = setting.work, setting.passage
    yield "topic names known people", 4 * (work.known - USUAL_KNOWN_SHARE)
    realm = [word[:4].title() for word in parse(meaning.name).realm]
    if realm:
        yield "topic has the realm", log1p(max(work.capitalised[word] for word in realm)) / 4
    if work.concept[:4].title() in realm:
        yield "topic is the realm", 1
    elif work.concept and f" {work.concept} " in said:
        yield "topic is the person" if work.concept == fold(meaning.name) else "topic is in the description", 1
    if capitalised := capitalised.difference(word[:4] for name in setting.variants for word in name.split()):
        most = max(work.capitalised[word] for word in capitalised)
        yield "topic has the places", log1p(most) / log(max(work.capitalised.total(), 20))
        yield "topic lacks the places", not most
        yield "topic has the places nearby", any(word in passage for word in capitalised)
    if common:
        yield "topic has the calling nearby", any(f" {word}" in passage for word in common)
    if setting.titles:
        fits = any(f" {word} " in said for title in setting.titles for word in fold(title).split())
        yield "topic has the title" if fits else "topic has another title", 1


@lru_cache(maxsize=1 << 13)
def _clues(entity: str, name: str, description: str) -> tuple[str, frozenset[str], frozenset[str]]:
    """All that is said of an entity, folded; and the starts of its capitalised and other words, but for its name."""
    realm = " ".join(parse(name).realm).title()
    qualifier = entity.partition("_(")[2].replace("_", " ")
    words = f"{realm} {qualifier} {description}"
    common = frozenset(_COMMON.findall(words)) - _NO_CLUE
    return f" {fold(name)} {fold(words)} ", frozenset(_CAPITALISED.findall(words)), common
