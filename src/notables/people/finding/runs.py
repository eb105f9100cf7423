"""Runs of capitalised words, and the names that each may hold."""

import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from notables.names import titles
from notables.names.titles import is_numeral, is_suffix, is_title, title_length
from notables.words import word_lists

MAX_RUN_WORDS = 24
NAMES_OR_MONTHS = ("April", "May", "June", "August")

_LISTS = word_lists(Path(__file__).with_name("words.toml"))
PEOPLES, DATES = _LISTS["peoples"], _LISTS["dates"]
_FUNCTION_WORDS, _PREPOSITIONS = _LISTS["function_words"], _LISTS["prepositions"]
_HONOURS = _LISTS["honours"]
_NOT_A_NAME = PEOPLES | DATES | _FUNCTION_WORDS
_NO_NAME_ALONE = _NOT_A_NAME | titles.SUFFIXES | _LISTS["not_alone"]


def _either(words: Iterable[str]) -> str:
    return "(?:" + "|".join(map(re.escape, sorted(words, key=lambda word: (-len(word), word)))) + ")"


_CAPITAL = "[" + "".join(c for c in map(chr, [*range(0x250), *range(0x1E00, 0x1F00)]) if c.isupper()) + "]"
_LETTERS = r"[\w\u0300-\u036f]*+"
_STOP = "|".join(rf"(?<=\b{word.title()})" for word in sorted(titles.ABBREVIATIONS))
# After the capital: an initial, or the rest of a word without its possessive.
_REST = (
    rf"(?:\.(?:-?{_CAPITAL}\.){{0,4}}+(?:(?= ?{_CAPITAL}| (?:de|von|van) ){_LETTERS}|(?<=\w\.\w\.))"
    rf"|{_LETTERS}(?:[-'’‘](?!s\b)\w{_LETTERS}){{0,6}}+(?:(?=\.)(?:{_STOP}|(?<=\b[JS]r))\.)?)"
)
_ARTICLE = rf"{_either(titles.ARTICLES)}[-'’][ʿʻ‘']?"
_WORD = rf"(?:{_CAPITAL}|(?:{_ARTICLE}|[ʿʻ]){_CAPITAL}){_REST}"
_ORDINAL = r"\d\d?(?:st|nd|rd|th) "
_FRENCH_RANKS = {"comte", "duc", "marquis", "vicomte"}
_RANK = _either({*map(str.title, titles.PEERAGES), "King", "Queen", "Prince", "Princess"})
_GAP = (
    rf"(?: (?:(?:of the|of|the) |(?:{_either(titles.PARTICLES)} ){{1,2}}|[\"“]{_CAPITAL}\w{{1,20}}[\"”] )??"
    rf"|, {_either(_FRENCH_RANKS)} de "
    rf"|, (?=[JS]r\b)|, (?:the )?(?:{_ORDINAL})?(?={_RANK} (?:of|de) )|, {_ORDINAL}(?={_RANK} ))"
)
RUN = re.compile(rf"{_CAPITAL}(?<!\w\w){_REST}(?:{_GAP}{_WORD}){{0,{MAX_RUN_WORDS}}}+")
"""It starts at a capital, which the engine finds quickly; `LEAD` then looks behind it for "de" or "al-"."""
LEAD = re.compile(rf"(?<![\w-])(?:{_either(titles.LEADING_PARTICLES)} (?:la |der |den )?|{_ARTICLE})\Z")
LEAD_ENDINGS = ("-", "'", "’", "ʿ", *(f"{word} " for word in (*titles.LEADING_PARTICLES, "la", "der", "den")))


class Vocabulary(NamedTuple):
    """Words learnt from a corpus. ``openers`` have a capital only because they start a sentence."""

    openers: frozenset[str]
    given_names: frozenset[str]
    places: frozenset[str]


class Kind(IntEnum):
    """What stands before a name. "Queen Victoria", "St. Victoria" and "Victoria" are judged apart."""

    PLAIN = 0
    TITLED = 1
    SAINT = 2


class Tail(IntEnum):
    NONE = 0
    REALM = 1
    EPITHET = 2
    PEERAGE = 3
    SEAT = 4
    """The name is only a peerage: "Duke of Guise"."""


class Piece(NamedTuple):
    """A possible name at ``run[start:end]``. Its titles start at ``front``; ``core`` is the name without its tail."""

    front: int
    start: int
    end: int
    name: str
    core: str
    title: str
    kind: Kind
    tail: Tail


class _Part(NamedTuple):
    """Words ``low`` to ``high`` of a run, and what joins them to the part before: "of", "the", "of the" or ","."""

    low: int
    high: int
    joint: str


def pieces(run: str, opener: bool, vocabulary: Vocabulary) -> tuple[Piece, ...]:
    """The possible names in a run, in order. One may lie in another's tail, as "Anjou" does in "Henry of Anjou".

    ``opener`` says that the first word has its capital only from starting the sentence.
    """
    if " " not in run:
        return () if opener or _is_no_name(run) else (Piece(0, 0, len(run), run, run, "", Kind.PLAIN, Tail.NONE),)
    words = run.split(" ")
    if len(words) == 2 and not opener and _is_plain(words[0]) and _is_plain(words[1]):
        return (Piece(0, 0, len(run), run, run, "", Kind.PLAIN, Tail.NONE),)
    starts = [0, *accumulate(len(word) + 1 for word in words)]
    parts = list(_parts(words))
    found = []
    for at, (low, high, joint) in enumerate(parts):
        if at == 0 and opener and not is_title(words[0]):
            low = _after_place(words, 1, high, vocabulary) if words[0].lower() in _PREPOSITIONS else 1
        elif joint.startswith("of") and is_title(words[parts[at - 1].high - 1]):
            low = _after_office(words, low, high, vocabulary)
        elif joint == "of" and words[parts[at - 1].high - 1].lower() in _LISTS["events_of"]:
            low = _after_battle(words, low, high, vocabulary)
        front = low
        while low < high - 1 and _is_prefix(words[low:high], vocabulary):
            low += 1
        following = parts[at + 1 : at + 4]
        seat = bool(following) and following[0].joint == "of" and words[high - 1].lower() in titles.PEERAGES
        start = high - 1 if seat else low + title_length(words[low:high])
        title = " ".join(words[low:start]) if start > low and is_title(words[start - 1]) else ""
        while start < high - 1 and _is_prefix(words[start:high], vocabulary) and not title:
            start += 1
        if not seat and (high := _without_trailer(words, start, high, vocabulary)) < parts[at].high:
            following = []
        core = " ".join(words[start:high]).rstrip(",")
        if not seat and (start >= high or (high - start == 1 and _is_no_name(core))):
            continue
        end, tail = following[0].high if seat else high, Tail.SEAT if seat else Tail.NONE
        if following and not seat:
            end, tail = _tail(words, start, high, following, bool(title), vocabulary)
        name = " ".join(words[start:end]).rstrip(",")
        if name.endswith(".") and is_numeral(words[end - 1][:-1]):
            name, core = name[:-1], core.rstrip(".")
        saint = title and words[start - 1].rstrip(".").lower() in titles.SAINTS
        kind = Kind.SAINT if saint else Kind.TITLED if title else Kind.PLAIN
        first = starts[start]
        found.append(Piece(starts[front] if title else first, first, first + len(name), name, core, title, kind, tail))
    return tuple(found)


def _parts(words: list[str]) -> Iterator[_Part]:
    low, joint = 0, ""
    for at, word in enumerate(words):
        if word in ("of", "the") or word[0].isdigit():
            if at > low:
                yield _Part(low, at, joint)
                joint = ""
            low, joint = at + 1, joint if joint == "," else f"{joint} {word}".strip()
        elif at + 1 < len(words) and (gap := _break_after(words, at)):
            yield _Part(low, at + 1, joint)
            low, joint = at + 1, gap
    yield _Part(low, len(words), joint)


def _break_after(words: list[str], at: int) -> str:
    word, following = words[at], words[at + 1]
    if word[-1] == ",":
        return "" if is_suffix(following) else ","
    if word[-1] == "." and (following.lower() in _FUNCTION_WORDS or following == "He" or is_suffix(word)):
        return "" if following[0].islower() else "."
    numbered = word in ("I", "II") and words[at - 1] == "War"
    ends_an_event = at and (numbered or (word.lower() in _LISTS["events"] and not is_numeral(following)))
    return "." if ends_an_event and following[0].isupper() else ""


def _is_no_name(word: str) -> bool:
    plain = word.rstrip(".")
    if plain.startswith(("R-", "D-")):  # An American legislator's party and state.
        return True
    return len(plain) < 2 or plain.lower() in _NO_NAME_ALONE or is_numeral(plain) or is_title(plain)


def _is_plain(word: str) -> bool:
    return word.isalpha() and word.istitle() and word.lower() not in _NOT_A_NAME and not is_title(word)


def _is_prefix(words: list[str], vocabulary: Vocabulary) -> bool:
    """Whether the first word only describes the rest: "French", "Cuban-born", or "Japan" in "Japan Ida Brandt"."""
    _, hyphen, last = words[0].rpartition("-")
    if last.lower() in _NOT_A_NAME or (hyphen and last.islower() and last.endswith(("ed", "born", "winning"))):
        return not is_numeral(words[1])
    if len(words) < 3:
        return False
    if len(words) > 3 and words[1].lower() in PEOPLES:  # "South African Jan Smuts"
        return True
    before_ruler = is_numeral(words[2]) and words[0].isalpha() and not is_title(words[0])  # "Troyes Henry V"
    describes = words[0] in vocabulary.places or (before_ruler and words[0] not in vocabulary.given_names)
    return describes and words[1] in vocabulary.given_names


def _after_place(words: list[str], low: int, high: int, vocabulary: Vocabulary) -> int:
    is_setting = high - low > 1 and (words[low] in vocabulary.places or words[low] in NAMES_OR_MONTHS)
    return low + 1 if is_setting else low


def _after_office(words: list[str], low: int, high: int, vocabulary: Vocabulary) -> int:
    """Where the name starts in the last part of "Minister of Foreign Affairs Ida Brandt"."""
    for at in range(low + 1, high):
        if words[at] in vocabulary.given_names and words[low] not in vocabulary.given_names and at < high - 1:
            return at
    if high - low > 1 and words[low] in ("State", "Staff", "War", "Defense", "Defence"):
        return low + 1
    return _after_place(words, low, high, vocabulary)


def _after_battle(words: list[str], low: int, high: int, vocabulary: Vocabulary) -> int:
    """Where the name starts in the last part of "Battle of Borodino Napoleon"."""
    is_place = words[low] not in vocabulary.given_names and words[low].lower() not in _LISTS["place_starts"]
    return low + 1 if high - low > 1 and is_place and words[low + 1] in vocabulary.given_names else low


def _without_trailer(words: list[str], start: int, high: int, vocabulary: Vocabulary) -> int:
    """Where the name ends in "Under Louis XIV France grew" and in "Ida Brandt OBE", or runs into the next sentence."""
    for at in range(start + 2, high):
        if words[at].lower() in _HONOURS and words[at].isupper():
            return at
        if is_numeral(words[at - 1]) and (words[at] in vocabulary.places or words[at].lower() in _NOT_A_NAME):
            return at
    return high - 1 if high - start > 2 and words[high - 1].lower() in _FUNCTION_WORDS else high


def _tail(
    words: list[str], start: int, high: int, following: list[_Part], titled: bool, vocabulary: Vocabulary
) -> tuple[int, Tail]:
    """Where a name ends with its epithet, realm or peerage, and which of them comes first."""
    regnal = any(is_numeral(word.rstrip(",")) for word in words[start + 1 : high])
    given = vocabulary.given_names.issuperset(words[start:high])
    end, tail = high, Tail.NONE
    for at, (low, top, joint) in enumerate(following):
        first = words[low].lower()
        if joint == "the" and at == 0 and top - low == 1:
            known = regnal or given or (high - start == 1 and first.endswith("ian"))
            if first not in titles.EPITHETS and (not known or first.endswith("s") or is_title(first)):
                break
            end, tail = top, Tail.EPITHET
        elif joint == ",":
            if first not in titles.PEERAGES and (high - start > 1 or tail):
                break
            seat = following[at + 1 : at + 2]
            return (seat[0].high if seat and top - low == 1 else top), tail or Tail.PEERAGE
        elif joint == "of" or (joint == "of the" and (regnal or titled) and words[low] in vocabulary.places):
            short = regnal or tail or high - start == 1 or (given and high - start == 2)
            if not short or tail == Tail.REALM or top - low > 2 or any(map(is_title, words[low:top])):
                break
            end, tail = top, tail or Tail.REALM
        else:
            break
    return end, tail
