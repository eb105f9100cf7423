"""The numbers by which the trees judge each group of candidates: first alone, then beside its relatives."""

import re

import numpy as np
from numpy.typing import ArrayLike, NDArray

from notables.learn.forest import sigmoid
from notables.people.finding.candidates import Candidates
from notables.people.finding.context import context_of
from notables.people.finding.evidence import (
    LEXICON_COLUMNS,
    LOWER_CASE_COLUMNS,
    Evidence,
    group_keys,
    name_keys,
    score,
)
from notables.people.finding.hashing import Floats, hashes
from notables.people.finding.pieces import Kind
from notables.people.finding.runs import LISTS
from notables.people.finding.windows import LEFT, RIGHT, occur
from notables.people.finding.words import Shape, Words

_QUALIFIER = re.compile(r"_\(|,_|_of_")
_CUES = {
    "the": (LEFT, ("the", "The", "a", "an", "A")),
    "in": (LEFT, ("in", "In", "at", "near")),
    "of": (LEFT, ("of",)),
    "by": (LEFT, ("by", "under")),
    "opening": (LEFT, ("\n",)),
    "quote": (LEFT, ('"', "“")),
    "bracket": (LEFT, ("(",)),
    "possessive": (RIGHT, ("'", "’")),
    "before_of": (RIGHT, ("of",)),
    "before_bracket": (RIGHT, ("(",)),
}
"""Tokens that may stand next to a name, with their side."""


class Features:
    """``own`` has a row for each group, and ``context`` the log-odds that each occurrence's neighbours give.

    ``bare`` marks the groups that are one word, without a title or a tail.
    """

    def __init__(self, candidates: Candidates, evidence: Evidence) -> None:
        self.candidates, self.evidence = candidates, evidence
        self.words = Words.of([piece.core for piece in candidates.groups])
        self.counts = np.bincount(candidates.group)
        self.kinds = np.array([piece.kind for piece in candidates.groups], np.int8)
        self.tails = np.array([piece.tail for piece in candidates.groups], np.int8)
        self.bare = (self.words.sizes == 1) & (self.kinds == Kind.PLAIN.value) & (self.tails == 0)
        self.context = evidence.of_context(context_of(candidates))
        self.known = evidence.of_words(self.words)
        self.known["lower_here"] = occur(self.words.lower, candidates.all_tokens).astype(np.float32)
        self.columns = self._of_names() | self._of_words() | self._of_tails() | self._of_contexts() | self._of_links()
        usage = evidence.lower_case.get(hashes(list(candidates.tokens)))
        self.columns |= self._of_usage(usage) | self._of_places(usage)
        self.own = _matrix(self.columns)

    def _of_names(self) -> dict[str, ArrayLike]:
        groups, words = self.candidates.groups, self.words
        shapes = np.bitwise_or.reduceat(words.shapes[words.flat], words.starts)
        return {
            "kind": self.kinds,
            "tail": self.tails,
            "words": words.sizes,
            "letters": [len(piece.core) for piece in groups],
            "name": score(self.evidence.name, group_keys(groups, words)),
            "topic_length": np.full(len(groups), np.log2(self.candidates.length).round()),
            **{f"has_{shape.name}": shapes & shape.value > 0 for shape in Shape},
            **{f"ends_{shape.name}": words.shapes[words.last] & shape.value > 0 for shape in _ENDINGS},
        }

    def _of_words(self) -> dict[str, ArrayLike]:
        words, known = self.words, self.known
        columns = self._of_ends(*LEXICON_COLUMNS[:8], "lower", "commonness", "lower_here", "spelling", "personal")
        telling = (words.shapes & _UNTELLING == 0)[words.flat]
        for name in ("commonness", "spelling", "personal"):
            values = np.where(telling, known[name][words.flat], np.nan)
            columns[f"most_{name}"] = np.fmax.reduceat(values, words.starts)
            columns[f"least_{name}"] = np.fmin.reduceat(values, words.starts)
        return columns

    def _of_ends(self, *names: str) -> dict[str, ArrayLike]:
        ends = ("first", self.words.first), ("last", self.words.last)
        return {f"{end}_{name}": self.known[name][word] for name in names for end, word in ends}

    def _of_tails(self) -> dict[str, ArrayLike]:
        """The last word tells "Henry of Anjou" from "Bill of Rights"."""
        groups = self.candidates.groups
        tailed = np.flatnonzero(self.tails)
        last = [groups[at].name.rpartition(" ")[2] for at in tailed]
        lower, place = np.full((2, len(groups)), np.nan)
        lower[tailed] = self.evidence.lower_case.get(hashes([word.lower() for word in last]))[:, 0]
        place[tailed] = self.evidence.lexicon.get(hashes(last))[:, LEXICON_COLUMNS.index("as_place")]
        return {"tail_lower": lower, "tail_place": place, "in_tail": self._mean(np.roll(self.candidates.gap < 0, 1))}

    def _of_contexts(self) -> dict[str, ArrayLike]:
        found = self.candidates
        order, starts = found.group.argsort(kind="stable"), self.counts.cumsum() - self.counts
        columns: dict[str, ArrayLike] = {
            "count": self.counts,
            "context_mean": self._mean(self.context),
            "context_sum": self._mean(self.context) * self.counts,
            "context_most": np.maximum.reduceat(self.context[order], starts),
            "context_least": np.minimum.reduceat(self.context[order], starts),
            "pronoun_next": self._mean(found.pronoun < found.gap),
            "pronoun_near": self._mean(1 / (1 + found.pronoun / 50)),
        }
        return columns | {name: self._mean(found.has(place, *tokens)) for name, (place, tokens) in _CUES.items()}

    def _of_links(self) -> dict[str, ArrayLike]:
        found, size = self.candidates, len(self.counts)
        columns = {name: np.full(size, np.nan) for name in ("target", "target_first", "target_last", "qualified")}
        targets = {int(found.group[at]): target for at, target in found.links.items()}
        if targets:
            parts = [_QUALIFIER.split(target, maxsplit=1) for target in targets.values()]
            names = [part[0].replace("_", " ") for part in parts]
            words, linked = Words.of(names), list(targets)
            personal = self.evidence.lexicon.get(words.keys)[:, 3:7] @ np.array([1, 1, -1, -1])
            lower = (words.shapes & Shape.PARTICLE > 0)[words.last]
            columns["target"][linked] = score(self.evidence.name, name_keys(names, words))
            columns["target_first"][linked] = personal[words.first]
            columns["target_last"][linked] = np.where(lower, -3, personal[words.last])
            columns["qualified"][linked] = [len(part) for part in parts]
        return {**columns, "in_anchor": np.bincount(found.group[found.in_anchor], minlength=size) / self.counts}

    def _of_usage(self, usage: Floats) -> dict[str, ArrayLike]:
        """How a large corpus uses the name's words and its neighbours. ``usage`` has a row for each token."""
        found, words = self.candidates, self.words
        around = found.around
        left, right = (
            usage[np.where(found.has(LEFT, ","), around[:, LEFT + 1], around[:, LEFT])],
            usage[around[:, RIGHT]],
        )
        pairs = [" ".join(piece.core.rsplit(" ", 2)[-2:]) if " " in piece.core else "" for piece in found.groups]
        lengths = np.array(list(map(len, words.words)))
        columns = self._of_ends(*LEXICON_COLUMNS[8:12], "human")
        for at, name in enumerate(LOWER_CASE_COLUMNS[1:], 1):
            columns[f"left_{name}"], columns[f"right_{name}"] = self._mean(left[:, at]), self._mean(right[:, at])
        return columns | {
            "context_for": self._mean(self.context > 1),
            "context_against": self._mean(self.context < -2.5),
            "context_clipped": self._mean(self.context.clip(-3, 3) + 1) * np.sqrt(self.counts),
            "first_letters": lengths[words.first],
            "pair_fame": self.evidence.lexicon.get(hashes(pairs))[:, LEXICON_COLUMNS.index("fame")],
        }

    def _of_places(self, usage: Floats) -> dict[str, ArrayLike]:
        """Signs of a town, a church, a family or a foreign phrase. New columns come last, so that old trees hold."""
        found, words = self.candidates, self.words
        foreign = np.array([token.islower() for token in found.tokens]) & (usage[:, 0] < _ENGLISH)
        named = np.maximum(self.known["given"], self.known["family"])
        telling = (words.shapes & _UNTELLING == 0)[words.flat]
        known = set(words.words)
        return self._of_ends("town") | {
            "saintly": np.array([word.lower() in LISTS["saintly"] for word in words.words])[words.first],
            "plural": np.array([word[-1] == "s" and word[:-1] in known for word in words.words])[words.last],
            "foreign_near": self._mean(foreign[found.around].sum(axis=1)),
            "foreign_next": self._mean(foreign[found.around[:, RIGHT]]),
            "most_borne": np.maximum.reduceat(named[words.flat] * telling, words.starts),
            "unborne": np.add.reduceat((named[words.flat] == 0) * telling, words.starts),
            "towards": self._mean(found.has(LEFT, "to", "from", "into", "towards", "through")),
        }

    def _mean(self, values: NDArray[np.generic]) -> NDArray[np.float64]:
        return np.asarray(np.bincount(self.candidates.group, values.astype(float)) / self.counts)

    def with_relatives(self, odds: NDArray[np.float64]) -> Floats:
        """``own``, and what the first pass's log-odds say of names that share a word or stand in one list."""
        words, chance = self.words, sigmoid(odds)
        several, titled = words.sizes > 1, self.kinds == Kind.TITLED
        context = np.asarray(self.columns["context_sum"])
        columns: dict[str, ArrayLike] = {"odds": odds, "beside": self._beside(chance)}
        for side, word in (("first", words.first), ("last", words.last)):
            for name, among in (("longer", several), ("bare", ~several & ~titled), ("titled", titled)):
                best = np.full(len(words.words), np.nan)
                np.fmax.at(best, word[among], odds[among])
                columns[f"{name}_{side}"] = best[word]
            others = _of_others(word, np.ones(len(word)))
            columns[f"sharing_{side}"] = others
            columns[f"sharing_{side}_chance"] = _ratio(_of_others(word, chance), others)
            columns[f"sharing_{side}_context"] = _ratio(_of_others(word, context), _of_others(word, self.counts))
        anywhere = np.full(len(words.words), np.nan)
        np.fmax.at(anywhere, words.flat, np.repeat(np.where(several, odds, np.nan), words.sizes))
        columns["inside_longer"] = anywhere[words.last]
        for side, place in (("left", LEFT), ("right", RIGHT)):
            columns[f"same_{side}"] = self._with_same_token(place, chance)
        columns["town_beside"] = self._beside((self.known["town"][words.last] > 0) * (1 - chance))
        return np.hstack([self.own, _matrix(columns)])

    def _with_same_token(self, place: int, chance: NDArray[np.float64]) -> NDArray[np.float64]:
        """The mean chance of the other names that this text has beside the same words, as after "besieged"."""
        group, token = self.candidates.group, self.candidates.around[:, place]
        share = 1 / self.counts[group]
        return self._mean((_of_others(token, chance[group] * share) + 0.5) / (_of_others(token, share) + 1))

    def _beside(self, chance: NDArray[np.float64]) -> NDArray[np.float64]:
        """The mean chance of the names that a comma or "and" joins to each group's occurrences."""
        found = self.candidates
        pairs = np.flatnonzero(found.has(RIGHT, ",", "and", "or", "&") & (found.gap > 0) & (found.gap <= len(", and ")))
        own, other = found.group[np.append(pairs, pairs + 1)], found.group[np.append(pairs + 1, pairs)]
        return _ratio(np.bincount(own, chance[other], len(chance)), np.bincount(own, minlength=len(chance)))


_ENGLISH = 1.0
"""The lower-case count, on the lexicon's scale, below which a word may be of another language."""
_ENDINGS = (Shape.TITLE, Shape.PEOPLE, Shape.PLURAL, Shape.INITIAL)
_UNTELLING = (Shape.NUMERAL | Shape.SUFFIX | Shape.INITIAL | Shape.PARTICLE).value


def _of_others(word: NDArray[np.integer], values: NDArray[np.number]) -> NDArray[np.float64]:
    return np.asarray(np.bincount(word, values)[word] - values, float)


def _ratio(total: NDArray[np.number], count: NDArray[np.number]) -> NDArray[np.float64]:
    return np.asarray(total / np.where(count > 0, count, np.nan))


def _matrix(columns: dict[str, ArrayLike]) -> Floats:
    return np.ascontiguousarray(np.array(list(columns.values()), np.float32).T)
