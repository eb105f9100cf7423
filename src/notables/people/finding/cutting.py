"""Parting a run where a comma is missing: "After Naseby Cromwell marched", "the head of the CIA Walter Hanson"."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from notables.learn.forest import Forest
from notables.names.titles import is_numeral, is_suffix, is_title
from notables.people.finding.candidates import SENTENCE_STARTS
from notables.people.finding.evidence import Evidence
from notables.people.finding.hashing import Floats, hashes
from notables.people.finding.pieces import Vocabulary
from notables.people.finding.runs import FUNCTION_WORDS, LISTS, Run
from notables.people.finding.words import Shape, Words

_SORTS = (LISTS["at_a_place"], LISTS["at_a_time"], LISTS["other_prepositions"], {"of"}, {"the"}, LISTS["owners"])
_SORT_OF = {word: sort for sort, words in enumerate(_SORTS, 1) for word in words}
"""The words after which a run can start with something other than a person's name."""
_PLACE, _TIME, _OTHER, _OF, _THE, _OWNER = range(1, len(_SORTS) + 1)
_ONE_OF = np.eye(len(_SORTS) + 1, dtype=int)[:, 1:].tolist()
_CLAUSE = re.compile(r".*(?:[\n,;:(\"“—]| (?:that|and|but|when|while)(?= )) ?", re.DOTALL)
_NEXT = re.compile(r" ?(\w+|.)", re.DOTALL)
_LOOK_BACK = 80
_SHAPES = (Shape.NUMERAL, Shape.CAPITALS, Shape.HYPHEN, Shape.PLURAL, Shape.PEOPLE, Shape.TITLE)


class Join(NamedTuple):
    """A space between two capitalised words of a run, at ``offset`` in the text."""

    offset: int
    words: tuple[str, str, str]
    """The word on its left, the word on its right, and the last word of the name on its right."""
    next_word: str
    in_office: bool
    """Whether the left side follows "Minister of" or the like."""
    numbers: tuple[int, ...]
    """What the sentence and the rest of the text say."""


class Cutter(NamedTuple):
    """Trees that tell where a writer could have put a comma between two capitalised words."""

    vocabulary: Vocabulary
    evidence: Evidence
    trees: Forest

    def cut(self, text: str, runs: list[Run]) -> tuple[str, list[Run]]:
        """The text with a comma in place of each such space, so that offsets hold, and its runs parted there."""
        found = list(joins(text, runs, self.vocabulary))
        odds = self.trees.predict(join_rows(found, self.evidence)).tolist() if found else []
        cuts = [found[at].offset for at, value in enumerate(odds) if value > 0 and _is_best(found, odds, at)]
        if not cuts:
            return text, runs
        parted, waiting = [], cuts[::-1]
        for start, run in runs:
            while waiting and waiting[-1] < start + len(run):
                length = waiting.pop() - start
                parted.append((start, run[:length]))
                start, run = start + length + 1, run[length + 1 :]
            parted.append((start, run))
        return ",".join(text[low + 1 : high] for low, high in pairwise([-1, *cuts, len(text)])), parted


def _is_best(found: Sequence[Join], odds: Sequence[float], at: int) -> bool:
    """A word is not cut off on both its sides."""
    sides = (one for one in (at - 1, at) if 0 <= one < len(found) - 1)
    touching = (one for one in sides if found[one + 1].offset - found[one].offset == len(found[one].words[1]) + 1)
    return all(odds[at] >= max(odds[one], odds[one + 1]) for one in touching)


def joins(text: str, runs: Sequence[Run], vocabulary: Vocabulary) -> Iterator[Join]:
    """The spaces worth asking about, in text order."""
    every = [run for _, run in runs]
    split = [run.split(" ") for run in every if " " in run]
    counts, pairs = Counter(every), Counter(chain.from_iterable(map(pairwise, split)))
    ending = Counter([words[-1] for words in split] + [run for run in every if " " not in run])
    leading, led = Counter([left for left, _ in pairs]), Counter([right for _, right in pairs])
    for (start, run), words in zip([run for run in runs if " " in run[1]], split, strict=True):
        # Most runs are two words after a word that no comma can be missing behind.
        if len(words) == 2 and not _sort_of(
            text[max(0, start - 16) : start - 1].rpartition(" ")[2].rpartition("\n")[2]
        ):
            continue
        for low, at, high in _spaces(run):
            if low == 0 and words[0] in vocabulary.openers and text.endswith(SENTENCE_STARTS, 0, start):
                low = 1
            head = start + sum(map(len, words[:low])) + low
            behind = text[max(0, head - _LOOK_BACK) : head]
            earlier, before = ["", "", *behind.lower().rsplit(None, 2)][-2:]
            sort = _sort_of(before) if behind[-1:] == " " else 0
            if low == at or not sort:
                continue
            clause = behind[match.end() :].lower().split() if (match := _CLAUSE.match(behind)) else []
            opening = _sort_of(clause[0]) if clause else 0
            fronted = opening in (_PLACE, _TIME, _OTHER)
            is_office = before in ("of", "for", "to") and (earlier in LISTS["heads"] or is_title(earlier))
            left, right, last = words[at - 1], words[at], words[high - 1].rstrip(",")
            if not fronted and left in vocabulary.given_names and at - low == 1:
                continue
            offset = head + len(" ".join(words[low:at]))
            name = " ".join(words[at:high])
            after = _NEXT.match(text, offset + 1 + len(name))
            next_word = after[1] if after else ""
            numbers = (
                *_ONE_OF[sort],
                *(fronted, opening == _TIME, opening == _PLACE, len(clause), low > 1, is_office),
                *(earlier in ("of", "for"), earlier in LISTS["events_of"], _SORT_OF.get(earlier, 0)),
                *(next_word.islower(), next_word in ("'", "’"), next_word in ("of", "the"), next_word == "and"),
                *(at - low, high - at, left in vocabulary.given_names, right in vocabulary.given_names),
                *(1 if is_office else pairs[left, right], ending[left], leading[left], led[left], counts[left]),
                *(counts[name], counts[right], ending[last], led[right], len(text).bit_length()),
            )
            yield Join(offset, (left, right, last), next_word, is_office, numbers)


def _sort_of(word: str) -> int:
    return _SORT_OF.get(word.lower(), _OTHER if word.endswith("ing") else 0)


@lru_cache(maxsize=1 << 14)
def _spaces(run: str) -> list[tuple[int, int, int]]:
    """For each space that may be cut: where the words before it start, and where those after it start and end."""
    words, low, found = run.split(" "), 0, []
    for at in range(1, len(words)):
        left, right = words[at - 1], words[at]
        if left in ("of", "the") or left[-1] == "," or left.lower() in FUNCTION_WORDS:
            low = at
        elif left[0].isupper() and right[0].isupper() and left[-1] != "." and len(left) + is_numeral(left) > 1:
            high = next((end for end in range(at + 1, len(words)) if _ends_before(words, end)), len(words))
            titled = any(map(is_title, words[low : high - 1])) or (high - at == 1 and is_title(right))
            if not (titled or is_suffix(right) or is_numeral(right.rstrip(",")) or right.lower() in FUNCTION_WORDS):
                found.append((low, at, high))
    return found


def _ends_before(words: list[str], at: int) -> bool:
    return words[at] in ("of", "the") or words[at - 1][-1] == ","


def join_rows(found: Sequence[Join], evidence: Evidence) -> Floats:
    named = [word.rstrip(",") for join in found for word in join.words]
    distinct = {word: at for at, word in enumerate(dict.fromkeys(named))}
    words = Words.of(list(distinct))
    shapes = [words.shapes & shape.value > 0 for shape in _SHAPES]
    known = np.column_stack([*evidence.of_words(words).values(), *shapes]).astype(np.float32)
    following = evidence.lower_case.get(hashes([join.next_word for join in found]))
    # That "State Dulles" is a frequent pair of words does not make it a name.
    pairs = ["" if join.in_office else f"{join.words[0]} {join.words[1]}" for join in found]
    together = evidence.lexicon.get(hashes(pairs))[:, :1]
    numbers = np.array([join.numbers for join in found], np.float32)
    return np.hstack(
        [
            known[words.first[list(map(distinct.__getitem__, named))]].reshape(len(found), -1),
            following,
            together,
            numbers,
        ]
    )
