"""Parting a run where a comma is missing: "After Naseby Cromwell marched", "the head of the CIA Walter Hanson"."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from itertools import chain, compress, pairwise
from typing import NamedTuple

import numpy as np

from notables.learn.forest import Forest
from notables.names.titles import is_numeral, is_suffix, is_title
from notables.people.finding.candidates import opens
from notables.people.finding.evidence import LEXICON_COLUMNS, Evidence
from notables.people.finding.hashing import Floats, hashes
from notables.people.finding.pieces import Vocabulary
from notables.people.finding.runs import FUNCTION_WORDS, LISTS, Run
from notables.people.finding.words import Shape, Words

AFTER_PLACE_BONUS = 3.0
"""For "At Blenheim Marlborough won", where the trees know both words only as places."""
COMMON_WORD, RARELY_BORNE = 1.5, 0.5
"""On the lexicon's scales: about 50 uses in lower case, and 4 bearers."""
USUAL_PAIR = 3
"""Two words that a text has side by side more often than this belong together."""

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
    after_place: bool
    """Whether it reads as "at PLACE NAME verb", with a name that the text has several times."""
    numbers: tuple[int, ...]
    """What the sentence and the rest of the text say."""


class Cutter(NamedTuple):
    """Trees that tell where a writer could have put a comma between two capitalised words."""

    vocabulary: Vocabulary
    evidence: Evidence
    trees: Forest

    def cut(self, text: str, runs: list[Run]) -> tuple[str, list[Run]]:
        """The text with a comma in place of each such space, so that offsets hold, and its runs parted there."""
        found = list(joins(text, runs, self.vocabulary, self._things(runs)))
        if not found:
            return text, runs
        bonus = AFTER_PLACE_BONUS * np.array([join.after_place for join in found])
        odds = (self.trees.predict(join_rows(found, self.evidence)) + bonus).tolist()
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

    def _things(self, runs: list[Run]) -> set[str]:
        """The runs that end in a common word which nobody bears, as "Holy Roman Empire" does. They hide no person."""
        longer = list({run for _, run in runs if " " in run})
        last = [run.rpartition(" ")[2] for run in longer]
        common = self.evidence.lower_case.get(hashes([word.lower() for word in last]))[:, 0] >= COMMON_WORD
        borne = self.evidence.lexicon.get(hashes(last))[:, LEXICON_COLUMNS.index("family")] > RARELY_BORNE
        return {
            run
            for run in compress(longer, common & ~borne)
            if " of " not in run and " the " not in run and run[-1].islower()
        }


def _is_best(found: Sequence[Join], odds: Sequence[float], at: int) -> bool:
    """A word is not cut off on both its sides."""
    sides = (one for one in (at - 1, at) if 0 <= one < len(found) - 1)
    touching = (one for one in sides if found[one + 1].offset - found[one].offset == len(found[one].words[1]) + 1)
    return all(odds[at] >= max(odds[one], odds[one + 1]) for one in touching)


class _Usage:
    """How a text uses its capitalised words: alone, at the end of a run, and beside how many others."""

    def __init__(self, runs: list[str]) -> None:
        split = [run.split(" ") for run in runs if " " in run]
        self.runs = Counter(runs)
        self.pairs = Counter(chain.from_iterable(map(pairwise, split)))
        self.ending = Counter([words[-1] for words in split] + [run for run in runs if " " not in run])
        self.leading = Counter([left for left, _ in self.pairs])
        self.led = Counter([right for _, right in self.pairs])


def joins(
    text: str, runs: Sequence[Run], vocabulary: Vocabulary, passed_over: Set[str] = frozenset()
) -> Iterator[Join]:
    """The spaces worth asking about, in text order, but for those in some runs."""
    usage = _Usage([run for _, run in runs])
    for start, run in runs:
        if " " not in run or run in passed_over:
            continue
        # Most runs of two words follow a word that never leads to a missing comma.
        if run.count(" ") == 1 and not _sort_of(_last_words(text[max(0, start - 16) : start])[1]):
            continue
        words = run.split(" ")
        opener = words[0] in vocabulary.openers and opens(text, start)
        for low, at, high in _spaces(run):
            low = max(low, opener)
            head = start + sum(map(len, words[:low])) + low
            if low < at and (join := _join(text, head, words[low:at], words[at:high], low > 1, usage, vocabulary)):
                yield join


def _join(
    text: str, start: int, head: list[str], name: list[str], in_run: bool, usage: _Usage, vocabulary: Vocabulary
) -> Join | None:
    """The space between ``head``, which is at ``start``, and ``name``. ``in_run`` says that the run starts earlier."""
    behind = text[max(0, start - _LOOK_BACK) : start].lower()
    earlier, before = _last_words(behind)
    if not behind.endswith(" ") or not (sort := _sort_of(before)):
        return None
    in_office = before in ("of", "for", "to") and (earlier in LISTS["heads"] or is_title(earlier))
    if usage.pairs[head[-1], name[0]] > USUAL_PAIR and not in_office:
        return None
    clause = behind[match.end() :].split() if (match := _CLAUSE.match(behind)) else []
    opening = _sort_of(clause[0]) if clause else 0
    fronted = opening in (_PLACE, _TIME, _OTHER)
    left, right, last, given = head[-1], name[0], name[-1].rstrip(","), vocabulary.given_names
    if not fronted and left in given and len(head) == 1:
        return None
    offset, written = start + len(" ".join(head)), " ".join(name)
    next_word = after[1] if (after := _NEXT.match(text, offset + 1 + len(written))) else ""
    numbers = (
        *_ONE_OF[sort],
        *(fronted, opening == _TIME, opening == _PLACE, len(clause), in_run, in_office),
        *(earlier in ("of", "for"), earlier in LISTS["events_of"], _SORT_OF.get(earlier, 0)),
        *(next_word.islower(), next_word in ("'", "’"), next_word in ("of", "the"), next_word == "and"),
        *(len(head), len(name), left in given, right in given, 1 if in_office else usage.pairs[left, right]),
        *(usage.ending[left], usage.leading[left], usage.led[left], usage.runs[left]),
        *(usage.runs[written], usage.runs[right], usage.ending[last], usage.led[right], len(text).bit_length()),
    )
    acts = (next_word.islower() and next_word not in FUNCTION_WORDS) or next_word in ("'", "’")
    placed = sort == _PLACE or (sort == _TIME and usage.runs[left] > 1)
    named = usage.runs[written] > 0 and usage.ending[last] > 2
    after_place = placed and acts and named and left not in given and usage.pairs[left, right] == 1
    return Join(offset, (left, right, last), next_word, in_office, after_place, numbers)


def _last_words(text: str) -> list[str]:
    """The last two, or empty strings."""
    return ["", "", *text.rsplit(None, 2)][-2:]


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
    of_words = evidence.of_words(words)
    named_words = words.first[list(map(distinct.__getitem__, named))]
    towns = of_words.pop("town")[named_words]  # Last, since the trees of format 2 do not have it.
    known = np.column_stack([*of_words.values(), *shapes]).astype(np.float32)[named_words]
    following = evidence.lower_case.get(hashes([join.next_word for join in found]))
    # That "State Dulles" is a frequent pair of words does not make it a name.
    pairs = ["" if join.in_office else f"{join.words[0]} {join.words[1]}" for join in found]
    together = evidence.lexicon.get(hashes(pairs))[:, :1]
    numbers = np.array([join.numbers for join in found], np.float32)
    return np.hstack([known.reshape(len(found), -1), following, together, numbers, towns.reshape(len(found), -1)])
