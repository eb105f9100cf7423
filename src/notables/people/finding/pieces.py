"""The names that a run of capitalised words may hold, with their titles and tails."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from notables.names import titles
from notables.names.sex import FEMALE, sex_of_given_name
from notables.names.spelling import GIVEN_NAMES
from notables.names.titles import is_numeral, is_suffix, is_title, title_length
from notables.people.finding.runs import DATES, FUNCTION_WORDS, LISTS, PEOPLES
from notables.text import fold

_NOT_A_NAME = PEOPLES | DATES | FUNCTION_WORDS
_NO_NAME_ALONE = _NOT_A_NAME | {f"{people}s" for people in PEOPLES} | titles.SUFFIXES | LISTS["not_alone"]
_NOT_PLAIN = _NOT_A_NAME | LISTS["before_given_names"] | LISTS["addresses"]
_NAMES_AFTER_MR = PEOPLES | DATES | titles.SURNAMES
_ENDS_OF_NAMES = titles.SURNAMES | LISTS["after_names"]
_ERAS = ("A.D.", "B.C.", "A.H.", "AD", "BC")
_ONLY_INITIALS = re.compile(r"(?:\w\.[ -]?)++\w?")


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


def whole(run: str) -> Piece:
    """A run that is one name and nothing more."""
    return Piece(0, 0, len(run), run, run, "", Kind.PLAIN, Tail.NONE)


@lru_cache(maxsize=1 << 15)
def pieces(run: str, opener: bool, vocabulary: Vocabulary) -> tuple[Piece, ...]:
    """The possible names in a run, in order. One may lie in another's tail, as "Anjou" does in "Henry of Anjou".

    ``opener`` says that the first word has its capital only from starting the sentence.
    """
    if " " not in run:
        return () if opener or _is_no_name(run) else (whole(run),)
    words = run.split(" ")
    if (
        len(words) < 4
        and not opener
        and all(map(_is_plain, words))
        and (len(words) == 2 or words[1].lower() not in LISTS["events"])
    ):
        return (whole(run),)
    starts = [0, *accumulate(len(word) + 1 for word in words)]
    parts = list(_parts(words))
    found = []
    for at, (low, high, _) in enumerate(parts):
        if at == 0 and opener and not is_title(words[0]):
            low = 1
        front = low = _after_work(words, low, high)
        while low < high - 1 and _is_prefix(words[low:high]):
            low += 1
        following = parts[at + 1 : at + 4]
        seat = bool(following) and following[0].joint == "of" and words[high - 1].lower() in titles.PEERAGES
        if seat and words[high - 1].islower():  # The tail of the name before it: "John, duke of Bedford".
            continue
        start = high - 1 if seat else low + _title_length(words[low:high], vocabulary)
        title = " ".join(words[low:start]) if not seat or (start > low and is_title(words[start - 1])) else ""
        while start < high - 1 and _is_prefix(words[start:high]) and not title:
            start += 1
        if not seat and (high := _without_trailer(words, start, high, vocabulary)) < parts[at].high:
            following = []
        core = " ".join(words[start:high]).rstrip(",")
        if not seat and (start >= high or _is_no_name(core, title)):
            continue
        end, tail = following[0].high if seat else high, Tail.SEAT if seat else Tail.NONE
        if following and not seat:
            end, tail = _tail(words, start, high, following, bool(title), vocabulary)
        name = " ".join(words[start:end]).rstrip(",")
        last = words[high - 1][:-1]
        if core.endswith(".") and (is_numeral(last) or last.lower() in LISTS["short_given_names"]):
            name, core = name if tail else name[:-1], core[:-1]
        saint = title and words[start - 1].rstrip(".").lower() in titles.SAINTS
        kind = Kind.SAINT if saint else Kind.TITLED if title else Kind.PLAIN
        first = starts[start]
        found.append(Piece(starts[front] if title else first, first, first + len(name), name, core, title, kind, tail))
    return tuple(found)


def is_office(word: str) -> bool:
    """Whether a title cannot be the end of a name, as "Archbishop" cannot, and "Khan" and "King" can."""
    return is_title(word) and fold(word) not in _ENDS_OF_NAMES


def _title_length(words: list[str], vocabulary: Vocabulary) -> int:
    """`title_length`, helped by given names: "Don Carlos" has a title, and "James Earl Carter" has none."""
    length, given = title_length(words), vocabulary.given_names
    if length > 1 and words[length - 1].lower() in titles.SURNAMES and given.issuperset(words[: length - 1]):
        return length * any(map(is_title, words[: length - 1]))
    if 0 < length < len(words) - 1 and words[length] in ("Royal", "Mother"):  # "Astronomer Royal Airy"
        return length + 1
    if length < len(words) - 1 and words[length].lower() in LISTS["before_given_names"]:
        return length + (words[length + 1] in given)
    return length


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
    if word[-1] == "." and (following.lower() in FUNCTION_WORDS or following == "He" or is_suffix(word)):
        return "" if following[0].islower() else "."
    numbered = word in ("I", "II") and words[at - 1] == "War"
    if at + 2 < len(words) and words[at + 2] == "of" and _is_plain(word) and following.lower() in LISTS["rulers_of"]:
        return ","  # "Mary Queen of Scots"
    ends_an_event = at and (numbered or (word.lower() in LISTS["events"] and not is_numeral(following)))
    return "." if ends_an_event and following[0].isupper() else ""


def _is_no_name(name: str, title: str = "") -> bool:
    plain = name.rstrip(".").replace("’", "'")
    if name[1:2] == "." and _ONLY_INITIALS.fullmatch(name):  # "M.P."
        return True
    if name.endswith((" Mr.", " Mrs.")):
        return True
    if " " in name or (plain.lower() in _NAMES_AFTER_MR and title.rstrip(".") in ("Mr", "Mrs", "Ms", "Miss", "Dr")):
        return False
    if plain.startswith(("R-", "D-")):  # An American legislator's party and state.
        return True
    return len(plain) < 2 or plain.lower() in _NO_NAME_ALONE or is_numeral(plain) or is_title(plain)


@lru_cache(maxsize=1 << 15)
def _is_plain(word: str) -> bool:
    return word.isalpha() and word.istitle() and word.lower() not in _NOT_PLAIN and not is_title(word)


def _is_prefix(words: list[str]) -> bool:
    """Whether the first word only describes the rest: "French", "Cuban-born", or "South" before "African"."""
    if words[0].lower() in LISTS["addresses"]:
        return True
    if len(words[0]) > len("VIII") and words[0].isupper() and words[0].isalpha() and words[1][-1].islower():
        return not is_numeral(words[0])  # "PRECIOUS Lehzen"
    _, hyphen, last = words[0].rpartition("-")
    if last.lower() in _NOT_A_NAME or (hyphen and last.islower() and last.endswith(("ed", "born", "winning"))):
        return last.lower() in FUNCTION_WORDS or not is_numeral(words[1])
    return len(words) > 3 and words[1].lower() in PEOPLES


def _after_work(words: list[str], low: int, high: int) -> int:
    """Where the name starts in "Mémoires de Sully"."""
    work = low + (high - low > 3 and words[low] in ("Le", "La", "Les"))
    if high - work < 3 or not words[work + 1].islower() or fold(words[work]) not in LISTS["works"]:
        return low
    return next((at for at in range(work + 1, high) if not words[at].islower()), low)


def _without_trailer(words: list[str], start: int, high: int, vocabulary: Vocabulary) -> int:
    """Where the name ends in "Under Louis XIV France grew" and in "Ida Brandt OBE", or runs into the next sentence."""
    if high - start > 1 and words[high - 1] in _ERAS:
        return high - 1
    for at in range(start + 2, high):
        if words[at].lower() in LISTS["honours"] and words[at].isupper():
            return at
        if is_numeral(words[at - 1]) and (words[at] in vocabulary.places or words[at].lower() in _NOT_A_NAME):
            return at
    return high - 1 if high - start > 2 and words[high - 1].lower() in FUNCTION_WORDS else high


def _is_no_surname(word: str) -> bool:
    """Of given names: "Joseph" and "Antoinette" are none, but "Sherman" in "John Sherman of Ohio" is one."""
    return fold(word) in GIVEN_NAMES or sex_of_given_name(fold(word)) == FEMALE


def _tail(
    words: list[str], start: int, high: int, following: list[_Part], titled: bool, vocabulary: Vocabulary
) -> tuple[int, Tail]:
    """Where a name ends with its epithet, realm or peerage, and which of them comes first."""
    regnal = any(is_numeral(word.rstrip(",")) for word in words[start + 1 : high])
    regnal = regnal or (high - start > 1 and is_numeral(words[high - 1].rstrip(".")))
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
            is_double = given and high - start == 2 and _is_no_surname(words[high - 1])
            short = regnal or tail or high - start == 1 or is_double
            if not short or tail == Tail.REALM or top - low > 2 or any(map(is_title, words[low:top])):
                break
            end, tail = top, tail or Tail.REALM
        else:
            break
    return end, tail
