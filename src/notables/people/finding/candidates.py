"""Every string of a topic that may be a name, with what can be said of it before any model is asked."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from notables.names.titles import LEADING_PARTICLES, SURNAMES, is_numeral, is_title
from notables.people.finding.hashing import Indices, Keys
from notables.people.finding.pieces import Piece, Tail, Vocabulary, is_office, pieces, whole
from notables.people.finding.runs import LISTS, Run, find_runs
from notables.people.finding.windows import windows
from notables.records import Link, Sentence

Marks = NDArray[np.bool_]

_PRONOUN = re.compile(r"[ \n](?:[Hh](?:e|is|im|er|imself)|[Ss]he|who|whom)\b")
_LIFE = re.compile(r",?(?: [A-Z]+,?){0,5} \([^\n]{0,200}?\d[^\n(]{0,60}?\)[^\n.]{0,120}? (?:was|is) ")
_NAMES_OR_MONTHS = ("April ", "May ", "June ", "August ")
_BEFORE_MONTH = re.compile(r"(?:\d|\bin) \Z")
_BEFORE_OFFICE = re.compile(r"\b(?i:the|an?|as|his|her|their|our|my|your|became|crowned|elected|made) (?:[a-z]+ )?\Z")
_BEFORE_RANK = re.compile(rf"\b(?:{'|'.join(sorted(LISTS['before_ranks']))}) (?:the |him |(?:[A-Z]\w+ )+)?\Z")
_MAKING = re.compile(rf"\b(?:{'|'.join(sorted(LISTS['making']))}) \Z")
_BEFORE_CLAUSE = r"""(?:\n|[:.?!]['"’”]? |—|--|, (?=["“]))[\["“('‘]?"""
_OPENING = re.compile(rf"{_BEFORE_CLAUSE}\Z")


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
    tokens: dict[str, int]
    """The distinct tokens around the candidates, each with its number, in order."""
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
    all_tokens: Keys
    """As `Windows` has them."""
    length: int
    subject: int | None
    """The group that the text opens with as a biography does: "Spartacus (c. 111–71 BC) was ... He ..."."""
    held: frozenset[str]
    """The seats of the ranks that someone is said to hold: "Kent" for "was made Duke of Kent"."""

    def has(self, place: int, *tokens: str) -> NDArray[np.bool_]:
        """For each occurrence, whether one of the tokens is at this place of its window."""
        marked = np.zeros(len(self.tokens), bool)
        marked[[self.tokens[token] for token in tokens if token in self.tokens]] = True
        return marked[self.around[:, place]]


@lru_cache(maxsize=1 << 12)
def _ends_a_clause(behind: str) -> bool:
    return bool(_OPENING.search(behind))


def opens(text: str, start: int) -> bool:
    """Whether any word would have a capital here: at the start of a sentence or a quotation, or after a dash."""
    return _ends_a_clause(text[start - 4 : start] if start > 3 else text[:start])


def plain_text(sentences: Sequence[Sentence]) -> str:
    """The sentences, a line each, between two empty lines."""
    return "\n".join(["", *map(_plain, sentences), ""])


def find_candidates(
    sentences: Sequence[Sentence],
    vocabulary: Vocabulary,
    cut: Callable[[str, list[Run]], tuple[str, list[Run]]] | None = None,
) -> Candidates:
    """``cut`` parts the runs that hold two names, as `Cutter.cut` does."""
    text = plain_text(sentences)
    runs = find_runs(text)
    if cut:
        text, runs = cut(text, runs)
    size = len(text)
    numbers: dict[tuple[str, int], int] = {}
    groups: list[Piece] = []
    held = set()
    found, group, fronts, starts, ends = [], [], [], [], []
    for offset, piece in _occurrences(text, runs, vocabulary):
        front = offset + piece.front
        if piece.tail is Tail.SEAT:
            behind = text[max(0, front - 40) : front]
            if _BEFORE_RANK.search(behind) and not piece.title:
                held.add(piece.name.rpartition(" ")[2])
                continue
            front -= len("the ") * behind.endswith(("the ", "The "))  # It marks a thing, but not in "the Duke of Kent".
        number = numbers.setdefault((piece.name, piece.kind), len(numbers))
        if number == len(groups):
            groups.append(piece)
        group.append(number)
        found.append(piece)
        starts.append(offset + piece.start)
        ends.append(offset + piece.end)
        fronts.append(front)
    tokens, around, all_tokens = windows(text, fronts, ends)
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
        tokens=tokens,
        around=around,
        gap=np.append(start[1:], 2 * size + 1000) - end,
        pronoun=pronouns[pronouns.searchsorted(end)] - end,
        links=links,
        in_anchor=in_anchor,
        all_tokens=all_tokens,
        length=size,
        subject=_subject(text, starts, ends, found, group),
        held=frozenset(held),
    )


def _subject(text: str, starts: list[int], ends: list[int], found: list[Piece], group: list[int]) -> int | None:
    """A heading may come before the opening sentence."""
    for at, piece in enumerate(found[:3]):
        opens = text[starts[at] - (piece.start - piece.front) - 1] == "\n"
        if opens and (lead := _LIFE.match(text, ends[at])) and _PRONOUN.search(text, lead.end(), lead.end() + 400):
            return group[at]
    return None


def _plain(sentence: Sentence) -> str:
    """The text at the same offsets, with plain spaces, and a tab between two anchors so that no run joins them."""
    text = sentence.text.replace("\xa0", " ").replace("\n", " ")
    if not sentence.links:
        return text
    cuts = [
        before.end
        for before, after in pairwise(sentence.links)
        if after.start - before.end == 1
        and text[before.end] == " "
        and not is_title(text[before.start : before.end].rpartition(" ")[2])
    ]
    return "\t".join(text[low + 1 : high] for low, high in pairwise([-1, *cuts, len(text)])) if cuts else text


def _occurrences(text: str, runs: Sequence[Run], vocabulary: Vocabulary) -> Iterator[tuple[int, Piece]]:
    """Each piece with the offset of its run."""
    opening = [opens(text, start) for start, _ in runs]
    # What has a capital in the middle of a sentence is a name at the start of one too: "An Lushan", "Beams".
    split = [run.split(" ") for run in {run for (_, run), first in zip(runs, opening, strict=True) if not first}]
    named = {words[-1] for words in split} | {" ".join(words[:2]) for words in split}
    longer = {run for _, run in runs if " " in run}
    with_office = {run for run in longer if is_title(run.rpartition(" ")[2])}
    surnames = _titles_as_surnames(with_office.union(run for run in longer if "St." in run or "Jr." in run), vocabulary)
    for (start, run), first in zip(runs, opening, strict=True):
        if run in surnames:
            found: tuple[Piece, ...] = () if _BEFORE_OFFICE.search(text, max(0, start - 24), start) else (whole(run),)
        elif run.startswith(_NAMES_OR_MONTHS) and _BEFORE_MONTH.search(text, max(0, start - 4), start):
            found = pieces(run, True, vocabulary)
        else:
            opener = first and run.partition(" ")[0] in vocabulary.openers and not _is_named(run, named)
            is_given_office = run in with_office and _MAKING.search(text, max(0, start - 24), start)
            found = pieces(_without_office(run) if is_given_office else run, opener, vocabulary)
        for piece in found:
            yield start, piece


def _without_office(run: str) -> str:
    """The run of "made Cromwell Protector" without its last words. "Ahmad Khan" and "Tom King" keep theirs."""
    words = run.split(" ")
    while len(words) > 1 and is_office(words[-1]):
        words.pop()
    return " ".join(words) if words[-1].istitle() and words[-1].isalpha() else run


def _titles_as_surnames(runs: Iterable[str], vocabulary: Vocabulary) -> set[str]:
    """What looks like a title but is a family name here: "Pope" beside "Alexander Pope", or Oliver's "St. John"."""
    found = set()
    for words in (run.removesuffix(" Jr.").rstrip(",").split(" ") for run in runs if " " in run):
        start = len(words) - (2 if words[-2:-1] == ["St."] else words[-1].lower() in SURNAMES)
        if not 0 < start < len(words) or vocabulary.given_names.isdisjoint(words[:start]):
            continue
        if words[start - 1].istitle() and not is_title(words[start - 1]) and not is_numeral(words[start - 1]):
            found.add(" ".join(words[start:]))
    return found


def _is_named(run: str, named: set[str]) -> bool:
    words = run.split(" ", 2)[:2]
    return (len(words) > 1 and words[0].lower() in LEADING_PARTICLES) or " ".join(words) in named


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
