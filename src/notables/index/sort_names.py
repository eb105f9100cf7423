"""A name as an index files it: "Cromwell, Thomas", but "Henry VIII" and "Mao Zedong"."""

import re
from collections.abc import Collection
from functools import cache
from pathlib import Path

from notables.learn.model_files import load_model
from notables.names.sex import sex_of_given_name
from notables.names.titles import LEADING_PARTICLES, PARTICLES, PEERAGES, is_numeral, is_suffix, is_title, split_title
from notables.roman import roman_number
from notables.text import fold
from notables.words import word_lists

KIND, FORMAT = "sort names", 1
SHIPPED = Path(__file__).with_name("sort_names.json.gz")

_LISTS = word_lists(Path(__file__).with_name("sort_names.toml"))
_HYPHENATED_GIVEN_NAME = re.compile(r"[A-Z][a-z]+-[a-z]+")
_ARTICLE = re.compile(r"^(?:al|el|ad|an|ar|as|ash|at|az)-")


def sort_name(name: str, variants: Collection[str] = (), titles: Collection[str] = ()) -> str:
    """The heading for a name, given the person's other names in the text, and the titles that stand before them.

    Those show that "Lloyd George" is one surname, and that King Gustavus Adolphus has none.
    """
    name = _with_comma(name)
    head, _, tail = name.partition(", ")
    title, head = split_title(head)
    words, after = head.split(), [tail] if tail else []
    has_initial = any(word.endswith(".") for word in words[:-1])
    if len(words) > 2 and (is_suffix(words[-1]) or (is_numeral(words[-1]) and has_initial)):
        after.insert(0, words.pop())
    royal = any(not _LISTS["royal"].isdisjoint(fold(each).split()) for each in (title, *titles))
    start = _surname_start(words, variants, royal=royal)
    if not start:
        has_a_name = title and fold(words[0]) not in _LISTS["ends_a_title"]
        return f"{name.removeprefix(title).strip()}, {title}" if has_a_name else name
    return ", ".join([" ".join(words[start:]), " ".join([*title.split(), *words[:start]]), *after])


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
    ranks = PEERAGES | _LISTS["royal"]
    styled = (at for at in range(1, len(words) - 2) if words[at + 1] == "of" and words[at].lower() in ranks)
    if len(words) > 3 and words[-2:] in (["the", "Elder"], ["the", "Younger"]):
        end = len(words) - 2
    else:
        end = next((at for at in styled if sex_of_given_name(fold(words[0]))), 0)  # Unlike "Grand Duke of Tuscany".
    return f"{' '.join(words[:end])}, {' '.join(words[end:])}" if end and "," not in name else name


def _surname_start(words: list[str], variants: Collection[str], *, royal: bool) -> int:
    """Which word the entry is filed under. 0 leaves the name as it is."""
    if len(words) > 2 and words[0].lower() in PEERAGES and (words[1] == "of" or words[1] in PARTICLES):
        return 2
    if (
        len(words) < 2
        or is_title(words[0])
        or words[0] in _LISTS["surname_openers"] | PARTICLES
        or fold(words[0]) in _LISTS["direct"]
    ):
        return 0
    if any(is_numeral(word) or word in _LISTS["direct"] for word in words[1:]):
        return 0
    first, last = fold(words[0]), fold(words[-1])
    if first in _LISTS["family_first"] or (royal and words[-1] not in variants):
        return 0
    is_byname = last in _LISTS["ranks_behind"] or not _learnt("bynames").isdisjoint([last, fold(" ".join(words))])
    if words[-2] in ("da", "di") and words[0] in variants and words[-1] not in variants:  # "Leonardo da Vinci"
        return 0
    if is_byname and (words[-1] not in variants or words[0] in variants or royal):
        return 0
    two_syllables = len(words) == 3 or words[0] in variants or "-" in words[-1]
    family_first = first in _LISTS["often_family_first"] and two_syllables
    if (family_first or _HYPHENATED_GIVEN_NAME.fullmatch(words[-1])) and words[-1] not in variants:
        return 0
    for start in range(1, len(words) - 1):
        if words[start] in _LISTS["surname_openers"] or words[start + 1] in ("y", "Y"):
            return start
        used_alone = " ".join(words[start:]) in variants or words[start] in variants
        if used_alone and words[-1] not in variants and (words[start] in LEADING_PARTICLES or words[start].istitle()):
            return start
    double = len(words) > 2 and fold(" ".join(words[-2:])) in _learnt("double_surnames") and words[-1] not in variants
    return len(words) - 1 - double


@cache
def _learnt(kind: str) -> frozenset[str]:
    """Learnt from the names of known people by ``python -m benchmarks.sort_names``."""
    return frozenset(load_model(SHIPPED, KIND, FORMAT)[kind])
