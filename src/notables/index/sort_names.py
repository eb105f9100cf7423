"""A name as an index files it: "Cromwell, Thomas", but "Henry VIII" and "Mao Zedong"."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from notables.index.name_order import learnt, odds_against_surname
from notables.names.parts import parse
from notables.names.sex import is_given_name, sex_of_given_name
from notables.names.titles import EPITHETS, HONORIFICS, PEERAGES, is_numeral, is_suffix, is_title, split_title
from notables.people.descriptions.roles import standing_of
from notables.roman import roman_number
from notables.text import fold
from notables.words import word_lists

_LISTS = word_lists(Path(__file__).with_name("sort_names.toml"))
_ARTICLE = re.compile(r"^(?:al|el|ad|an|ar|as|ash|at|az)-")
_ELIDED = re.compile(r"\b(d['’]|dell['’]) ?(?=[A-ZÀ-Þ])")
_PEER = re.compile(r"(\S+, (?:Lord|Lady|Viscount)) (\S+)")
"""As in "Alfred, Lord Tennyson"."""
_USED_ALONE, _COMPANY = 1.5, 4
"""What it adds to the log-odds of a surname that the text uses the word alone, and what it takes from them if all the
work's other names have none."""


class Company(NamedTuple):
    """What a work's names say of each other.

    ``as_written`` is the share of them that do not end in a surname, and ``families`` are the last words of several.
    """

    as_written: float = 0
    families: frozenset[str] = frozenset()

    @classmethod
    def of(cls, names: Iterable[str]) -> "Company":
        full = [words for name in names if len(words := parse(name).stems) == parse(name).size > 1]
        bearers = Counter(words[-1] for words in full)
        share = fmean(odds_against_surname(words) > 0 for words in full) if full else 0
        return cls(share, frozenset(word for word, count in bearers.items() if count > 1))


def sort_name(
    name: str, variants: Collection[str] = (), titles: Collection[str] = (), company: Company | None = None
) -> str:
    """The heading for a name, given the person's other names in the text, and the titles that stand before them.

    Those show that "Lloyd George" is one surname, and that King Gustavus Adolphus has none.
    """
    if peer := _PEER.fullmatch(name):
        return f"{peer[2]}, {peer[1]}"
    name = _with_comma(name)
    head, _, tail = name.partition(", ")
    title, head = split_title(head)
    words, after = _ELIDED.sub(r"\1 ", head).split(), [tail] if tail else []
    has_initial = any(word.endswith(".") for word in words[:-1])
    if len(words) > 2 and (is_suffix(words[-1]) or (is_numeral(words[-1]) and has_initial)):
        after.insert(0, words.pop())
    ranks = {word for each in (title, *titles) for word in fold(each).split()}
    alone = {_ELIDED.sub(r"\1 ", variant) for variant in variants}
    start = _surname_start(words, alone, ranks, company or Company())
    if not start:
        has_a_name = title and fold(words[0]) not in _LISTS["ends_a_title"]
        return f"{name.removeprefix(title).strip()}, {title}" if has_a_name else name
    heading = ", ".join([" ".join(words[start:]), " ".join([*title.split(), *words[:start]]), *after])
    return _ELIDED.sub(r"\1", heading)


def sort_key(heading: str) -> list[list[str]]:
    """Word by word, without accents or an Arabic article, and with Louis IX between Louis V and Louis X."""
    return [
        [
            f"{roman_number(word):03}" if at and is_numeral(word) else fold(word) or word
            for at, word in enumerate(part.split())
        ]
        for part in _ARTICLE.sub("", heading).split(",")
    ]


def _with_comma(name: str) -> str:
    """With a comma before what is added to a name, as in "Mary Queen of Scots" and "William Pitt the Elder"."""
    words = name.split()
    ranks = PEERAGES | _LISTS["royal"] | _LISTS["princely"]
    styled = (at for at in range(1, len(words) - 2) if words[at + 1] == "of" and words[at].lower() in ranks)
    if len(words) > 3 and words[-2:] in (["the", "Elder"], ["the", "Younger"]):
        end = len(words) - 2
    else:
        end = next((at for at in styled if sex_of_given_name(fold(words[0]))), 0)  # Unlike "Grand Duke of Tuscany".
    return f"{' '.join(words[:end])}, {' '.join(words[end:])}" if end and "," not in name else name


def _surname_start(words: list[str], alone: Collection[str], ranks: set[str], company: Company) -> int:
    """Which word the entry is filed under. 0 leaves the name as it is. ``alone`` are the names that the text uses."""
    if len(words) < 2:
        return 0
    is_a_seat = words[0].lower() in PEERAGES and len(words) > 2 and (words[1] == "of" or _is_particle(words[1]))
    if is_a_seat or (_is_particle(words[0]) and not _keeps_particle(words, alone)):
        return next((at for at, word in enumerate(words[1:], 1) if word != "of" and not _is_particle(word)), 0)
    if _has_no_surname(words, alone, ranks, company):
        return 0
    for start in range(1, len(words) - 1):
        word, rest = words[start], words[start:]
        opens = word in _LISTS["surname_openers"] or rest[1] in ("y", "Y")
        if opens or _keeps_particle(rest, alone) or _go_together(rest, alone, company):
            return start
    is_double = not learnt()["double_surnames"].isdisjoint([fold(words[-2]), fold(" ".join(words[-2:]))])
    return len(words) - 1 - (is_double and len(words) > 2 and words[-1] not in alone)


def _go_together(words: list[str], alone: Collection[str], company: Company) -> bool:
    """Whether the text takes these last words as one surname, as "Lloyd George", and not as in "Friedemann Bach"."""
    first, last = fold(words[0]), fold(words[-1])
    is_used = (" ".join(words) in alone or words[0] in alone) and words[-1] not in alone
    may_be_given = is_given_name(first) or (last in company.families and first not in company.families)
    return is_used and words[0].istitle() and not may_be_given


def _is_particle(word: str) -> bool:
    """Whether it is one such as "de" or "d'", which goes behind with the given names."""
    return word.replace("’", "'") in _LISTS["particles"]


def _keeps_particle(words: list[str], alone: Collection[str]) -> bool:
    """True for "de Gaulle", if the text never has just "Gaulle". No index files anyone under "von"."""
    return _is_particle(words[0]) and words[0] != "von" and " ".join(words) in alone and words[-1] not in alone


def _has_no_surname(words: list[str], alone: Collection[str], ranks: set[str], company: Company) -> bool:
    first, last = words[0], words[-1]
    if is_title(first) or first.islower() or first in _LISTS["surname_openers"] or fold(first) in _LISTS["direct"]:
        return True
    if any(is_numeral(word) or word in _LISTS["direct"] for word in words[1:]):
        return True
    goes_by_first = first in alone and last not in alone
    is_a_prince = not ranks.isdisjoint(_LISTS["princely"]) and fold(last) not in company.families
    is_royal = is_a_prince or not ranks.isdisjoint(_LISTS["royal"])
    is_from_a_place = words[1:-1] in (["da"], ["di"])  # "Leonardo da Vinci"
    if (is_royal or is_from_a_place) and last not in alone:
        return True
    if fold(" ".join(words)) in learnt()["bynames"]:
        return True
    if fold(last) in _LISTS["ranks_behind"] or fold(last) in learnt()["bynames"]:
        return last not in alone or first in alone or is_royal
    if goes_by_first and fold(first) in company.families and not is_given_name(fold(first)):  # "Scipio Nasica"
        return True
    if fold(first) in EPITHETS and standing_of(last) is not None:  # "Black Prince"
        return True
    goes_by_last = (last in alone and first not in alone) or not ranks.isdisjoint(HONORIFICS)
    odds = odds_against_surname(words) + _COMPANY * company.as_written - _USED_ALONE * goes_by_last
    return odds > 0 and not first.endswith(".")
