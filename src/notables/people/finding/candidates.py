"""Every string of a topic that may be a name, with what can be said of it before any model is asked."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from notables.names.titles import LEADING_PARTICLES, is_title
from notables.people.finding.hashing import Indices, hashes
from notables.people.finding.runs import LEAD, LEAD_ENDINGS, NAMES_OR_MONTHS, RUN, Piece, Vocabulary, pieces
from notables.records import Link, Sentence

WINDOW = 3
"""Tokens on each side of a candidate."""

_TOKENS = re.compile(r" {0,3}+(\w{1,30}+|.|)" * WINDOW, re.DOTALL)
_LOWER_CASE = re.compile(r" ([a-z]++)")
_PRONOUN = re.compile(r"[ \n](?:[Hh](?:e|is|im|er|imself)|[Ss]he|who|whom)\b")
_NAMES_OR_MONTHS = tuple(f"{month} " for month in NAMES_OR_MONTHS)
_BEFORE_MONTH = re.compile(r"(?:\d|\bin) \Z")
_SENTENCE_STARTS = ("\n", '\n"', "\n“", "\n(", "\n'", "\n‘", ': "', ": “", ', "', ", “", ": ", ". ", '." ')


@dataclass(frozen=True)
class Candidates:
    """Occurrences, in text order, and the groups of them that are judged together: one name of one `Kind`."""

    groups: list[Piece]
    """The first piece of each group."""
    group: Indices
    pieces: list[Piece]
    sentence: Indices
    start: Indices
    """In the sentence."""
    tokens: list[str]
    """The distinct tokens around the candidates. Those on the left are spelt backwards."""
    around: NDArray[np.int32]
    """For each occurrence, the tokens leftwards from its titles, then rightwards from its end."""
    gap: Indices
    """Characters to the next occurrence."""
    pronoun: Indices
    """Characters to the next "he", "she" or "who"."""
    links: dict[int, str]
    """The target of each occurrence that is a link's anchor."""
    in_anchor: list[int]
    """The occurrences that are only part of an anchor, as in "Ming dynasty"."""
    lower_case: frozenset[int]
    """The hashes of the words that the topic has in lower case."""
    length: int


def find_candidates(sentences: Sequence[Sentence], vocabulary: Vocabulary) -> Candidates:
    text = "\n".join(["", *map(_plain, sentences), ""])
    backwards, size = text[::-1], len(text)
    numbers: dict[tuple[str, int], int] = {}
    groups: list[Piece] = []
    flat: list[str] = []
    found, group, starts, ends = [], [], [], []
    for offset, piece in _occurrences(text, vocabulary):
        number = numbers.setdefault((piece.name, piece.kind), len(numbers))
        if number == len(groups):
            groups.append(piece)
        group.append(number)
        found.append(piece)
        starts.append(offset + piece.start)
        ends.append(offset + piece.end)
        left, right = _TOKENS.match(backwards, size - offset - piece.front), _TOKENS.match(text, offset + piece.end)
        assert left and right  # The pattern also matches nothing.
        flat += left.groups() + right.groups()
    tokens = {token: at for at, token in enumerate(dict.fromkeys(flat))}
    start, end = np.array(starts, np.intp), np.array(ends, np.intp)
    sentence_starts = np.array([1, *(len(sentence.text) + 1 for sentence in sentences)]).cumsum()
    sentence = sentence_starts.searchsorted(start, "right") - 1
    pronouns = np.array([*(match.start() for match in _PRONOUN.finditer(text)), 2 * size + 1000])
    within = start - sentence_starts[sentence]
    links, in_anchor = _links(sentences, sentence.tolist(), within.tolist(), found)
    return Candidates(
        groups=groups,
        group=np.array(group, np.intp),
        pieces=found,
        sentence=sentence,
        start=within,
        tokens=list(tokens),
        around=np.array(list(map(tokens.__getitem__, flat)), np.int32).reshape(-1, 2 * WINDOW),
        gap=np.append(start[1:], 2 * size + 1000) - end,
        pronoun=pronouns[pronouns.searchsorted(end)] - end,
        links=links,
        in_anchor=in_anchor,
        lower_case=frozenset(hashes(list(set(_LOWER_CASE.findall(text)))).tolist()),
        length=size,
    )


def _plain(sentence: Sentence) -> str:
    """The text at the same offsets, with plain spaces, and a tab between two anchors so that no run joins them."""
    text = sentence.text.replace("\xa0", " ").replace("\n", " ")
    cuts = [
        before.end
        for before, after in pairwise(sentence.links)
        if after.start - before.end == 1
        and text[before.end] == " "
        and not is_title(text[before.start : before.end].rpartition(" ")[2])
    ]
    return "\t".join(text[low + 1 : high] for low, high in pairwise([-1, *cuts, len(text)])) if cuts else text


def _occurrences(text: str, vocabulary: Vocabulary) -> Iterator[tuple[int, Piece]]:
    """Each piece with the offset of its run."""
    runs, inner, done = [], set(), 0
    for match in RUN.finditer(text):
        start, end = match.span()
        if text.endswith(LEAD_ENDINGS, 0, start) and (lead := LEAD.search(text, max(done, start - 12), start)):
            start = lead.start()
        run, opens, done = text[start:end], text.endswith(_SENTENCE_STARTS, 0, start), end
        runs.append((start, run, opens))
        if not opens:
            inner.add(run)
    # What has a capital in the middle of a sentence is a name at the start of one too: "An Lushan", "Beams".
    split = [run.split(" ") for run in inner]
    named = {words[-1] for words in split} | {" ".join(words[:2]) for words in split}
    known: dict[tuple[str, bool], tuple[Piece, ...]] = {}
    for start, run, opens in runs:
        if run.startswith(_NAMES_OR_MONTHS) and _BEFORE_MONTH.search(text, max(0, start - 4), start):
            found = pieces(run, True, vocabulary)
        elif (run, opens) in known:
            found = known[run, opens]
        else:
            opener = opens and _is_opener(run.split(" ", 2)[:2], named, vocabulary)
            found = known[run, opens] = pieces(run, opener, vocabulary)
        for piece in found:
            yield start, piece


def _is_opener(words: list[str], named: set[str], vocabulary: Vocabulary) -> bool:
    particle = len(words) > 1 and words[0].lower() in LEADING_PARTICLES
    return words[0] in vocabulary.openers and not particle and " ".join(words) not in named


def _links(
    sentences: Sequence[Sentence], numbers: list[int], starts: list[int], found: list[Piece]
) -> tuple[dict[int, str], list[int]]:
    links, in_anchor = {}, []
    for at, number in enumerate(numbers):
        sentence = sentences[number]
        if sentence.links and (link := link_on(sentence, starts[at], starts[at] + len(found[at].core))):
            if names_the_target(sentence.text, link, starts[at], starts[at] + len(found[at].name), found[at].title):
                links[at] = link.target
            else:
                in_anchor.append(at)
    return links, in_anchor


def link_on(sentence: Sentence, start: int, end: int) -> Link | None:
    """The last link that overlaps a span."""
    at = bisect_right(sentence.links, end - 1, key=lambda link: link.start) - 1
    return sentence.links[at] if at >= 0 and sentence.links[at].end > start else None


def names_the_target(text: str, link: Link, start: int, end: int, title: str) -> bool:
    """Whether an anchor is this name, give or take a title or a realm, and not "Stalin's purges"."""
    after = text[end : min(link.end, end + 8)]
    ends_well = after in ("", "'s", "’s", "'", "’", ".", ",") or after.startswith((" of ", ", ", " the "))
    return ends_well and (link.start >= start or bool(title))
