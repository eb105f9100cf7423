"""Writing the words of a title so that they are clear without their sentence."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from notables.dates.events.bonds import LOOSEST, bond
from notables.dates.events.trees import OBJECTS, SUBJECTS, DatedTree, Tree
from notables.dates.events.vocabulary import WORDS

MOST_CHARACTERS = 100
QUOTED_WORDS = 10
"""A quotation has about so many words, and up to `LEEWAY` more or fewer if it then ends at a pause."""
LEEWAY = 6

_IN_CAPITALS = re.compile(r"\b[A-Z]{5,}(?: [A-Z]{2,})+\b|\b[A-Z]{7,}\b")
_QUOTATION_MARKS = re.compile(r'["“”]')
_SMALL_WORDS = WORDS["prepositions"] | WORDS["determiners"] | {"and", "or"}
_PAUSE = re.compile(r" ?[,—–-]+ ?")
_NO_END = ("IN", "TO", "DT", "CC", "PRP$", "WDT", "WP", ",", ":", ".", "``")
_NO_START = WORDS["adverbs"] - {"first"}
_SUBJECTS = ("he", "she", "it", "they")
_POSSESSIVES = ("his", "her", "their", "its")
_POINTING = frozenset((*_SUBJECTS, *_POSSESSIVES, "him", "them", "i", "we", "me", "us", "you", "my", "our", "your"))
_POINTING |= {"this", "these", "those", "such", "here", "thither", "thence", "latter", "same"}


class Referent(NamedTuple):
    """The pronoun at the character ``start`` of a sentence stands for the person shown as ``name``.

    ``written`` is what the text last called them.
    """

    start: int
    name: str
    written: str


class Wording(NamedTuple):
    """The ``words`` of a title, each with the space or comma before it.

    ``pointing`` has the position, and the offset in the sentence, of each word that points outside the title.
    ``needless`` are the positions of helping verbs that a headline does without: "Louis XVI [was] executed".
    """

    words: Sequence[str] = ()
    pointing: Sequence[tuple[int, int]] = ()
    needless: Sequence[int] = ()
    head: str = ""
    has_name: bool = False

    def written(self, referents: Sequence[Referent]) -> tuple[str, bool]:
        """The title, with names for its pronouns, and whether any stays unexplained.

        An unknown subject is left out, as in a chronicle: "Entered Rome".
        """
        words, names = list(self.words), {each.start: each.written for each in referents}
        given, leans, left_out = set(), False, list(self.needless)
        for at, start in self.pointing:
            word, name = words[at].strip().lower(), names.get(start)
            if name and name not in given:
                given.add(name)
                words[at] = f" {name}'s" if word in _POSSESSIVES and at + 1 < len(words) else f" {name}"
            leans = leans or not name
            if not name and not at and word in _SUBJECTS and self.head:
                rest = [other.strip() for at, other in enumerate(words) if at and at not in left_out]
                left_out = [0, *left_out] if rest[1:] and rest[0] not in WORDS["auxiliaries"] else []
        title = "".join(word for at, word in enumerate(words) if at not in left_out).strip(" ,")
        if len(_QUOTATION_MARKS.findall(title)) % 2:
            title = _QUOTATION_MARKS.sub("", title)
        if len(title) > MOST_CHARACTERS:
            title = title[: MOST_CHARACTERS - 1].rsplit(" ", 1)[0] + "…"
        return as_headline(title), leans


def wording_of(text: str, dated: DatedTree, head: int, words: list[int]) -> Wording:
    """A cut as a headline, without its first article. ``head`` is its verb or noun."""
    tree, needless = dated.tree, []
    while words[0] != head and tree.tags[words[0]] == "RB" and tree.words[words[0]] in _NO_START:
        words = words[1:]
    if tree.words[words[0]] in ("the", "a", "an") and words[1:] and tree.words[words[1]] not in ("few", "latter"):
        words = words[1:]
    while (
        words[1:]
        and words[-1] != head
        and (tree.tags[words[-1]] in ("TO", "CC") or tree.relations[words[-1]] == "prep")
    ):
        words = words[:-1]
    if tree.is_verb(head):
        group = tree.verb_group(head)[:-1]
        spelt = [tree.words[word] for word in group]
        # "Oda was made queen" would be misread without its "was", and "Oda had taken it" without its "had".
        has_object = any(tree.heads[word] == head and tree.relations[word] in OBJECTS[:4] for word in words)
        is_passive = spelt in (["was"], ["were"], ["had", "been"]) and tree.tags[head] == "VBN" and not has_object
        is_empty = words[-1] == head and tree.words[head] in WORDS["auxiliaries"]  # "Oda's birthday was [3 May]"
        if is_empty and words[1:]:
            needless = [len(words) - 1]
        elif is_passive or (
            spelt == ["had"]
            and all(tree.words[word].endswith("ed") for word in words if tree.tags[word] == "VBN" or word == head)
        ):
            needless = [at for at, word in enumerate(words) if word in group]
    elif words[-1] == head == dated.date - 2 and tree.words[head + 1] == "of" and len(words) <= 2:
        words = [*words, head + 1, dated.date]  # The "Revolution of 1688" has no other name.
    has_name = any(map(tree.is_name, words))
    return Wording(_spaced(text, tree, words), _pointing(tree, words), needless, tree.words[head], has_name)


def excerpt(text: str, dated: DatedTree, start: int | None) -> Wording:
    """Some words as they stand, from ``start`` or else from behind the clause's opening date. "…" shows a cut."""
    tree, own = dated.tree, dated.own or range(len(dated.tree.words))
    if start is None:
        opening = {word for word in own[:12] if any(map(tree.is_time, tree.above(word)))}
        start = next((at for at in own if at not in opening and tree.tags[at] not in ("CC", "RB", ",", ":")), own[0])
    if tree.words[start : start + 2] == ["it", "was"] and tree.words[dated.date + 1 :][:1] == ["that"]:
        start = min(dated.date + 2, len(tree.words) - 1)  # "It was in 1547 that Oda married."
    ends = [min(start + size, len(tree.words)) - 1 for size in range(QUOTED_WORDS - LEEWAY, QUOTED_WORDS + LEEWAY + 1)]
    words = list(range(start, max(ends, key=lambda last: _closes(tree, start, last)) + 1))
    while words[1:] and tree.tags[words[-1]] in _NO_END:
        words.pop()
    is_cut = any(word[0].isalnum() for word in tree.words[words[-1] + 1 :])
    return Wording([*_spaced(text, tree, words), *"…" * is_cut], _pointing(tree, words))


def _closes(tree: Tree, start: int, last: int) -> tuple[bool, bool, bool]:
    """How well a quotation ends here: after its verb, at a pause, and with no word cut off from the one it leads to."""
    has_its_verb = any(
        tree.is_verb(at) and tree.subject(at) is not None and tree.relations[at] not in ("acl", "relcl")
        for at in range(start, last)
    )
    is_open = tree.tags[last] in _NO_END or any(
        tree.heads[at] > last and tree.tags[at][0] in "DJC" for at in range(start, last + 1)
    )
    following = "".join(tree.words[last + 1 :][:1])
    can_stop = following != "of" and (tree.is_name(last) or bond(tree.words[last], following) in (None, LOOSEST))
    can_stop = can_stop and tree.tags[last][0] == "N" and tree.heads[last] < last
    return has_its_verb, not is_open and not following.isalnum(), not is_open and can_stop


def _spaced(text: str, tree: Tree, words: Sequence[int]) -> list[str]:
    """A quotation mark stays if the words on both sides of it do, and so does a comma in a list."""
    spaced: list[str] = []
    for last, word in pairwise((words[0], *words)):
        token = tree.tokens[word]
        gap = text[tree.tokens[last].end : token.start] if last < word else " "
        is_listed = any(tree.relations[above] == "conj" and not tree.is_verb(above) for above in tree.above(word)[:2])
        if any(map(str.isalnum, gap)):
            is_parted = is_listed and "," in gap and tree.tags[last] != "CC" and tree.tags[word] not in ("CC", "IN")
            gap = "" if token.word == "," else ", " if is_parted else " "
        elif not (is_listed or tree.relations[last] == "amod"):
            gap = _PAUSE.sub(" ", gap)
        is_moved = not word and bool(spaced) and not tree.is_name(word)  # "Born in 1468, Doria": "Doria born"
        spaced.append(gap + (tree.words[word] if is_moved else text[token.start : token.end]))
    return spaced


def _pointing(tree: Tree, words: Sequence[int]) -> list[tuple[int, int]]:
    """The "his" of "Oda left his kingdom" is not among them, since it follows its owner."""
    found = []
    for at, word in enumerate(words):
        points = tree.words[word] in _POINTING or (tree.words[word], tree.tags[word]) == ("that", "DT")
        points = points or (tree.words[word] == "one" and tree.words[word - 1] == "the" and tree.heads[word] < word)
        # "The beginning [of 1584] found Oda at Marn."
        points = points or (tree.relations[word] in SUBJECTS and tree.is_time(word))
        if points and not tree.is_name(word):
            has_owner = any(tree.is_verb(other) or tree.is_name(other) for other in words[:at])
            if not (tree.tags[word] == "PRP$" and has_owner):
                found.append((at, tree.tokens[word].start))
    return found


def as_headline(text: str) -> str:
    """With a capital first. Words that were all printed in capitals get their usual case."""
    words = _IN_CAPITALS.sub(lambda run: " ".join(map(_usual_case, run[0].split())), text)
    text = " ".join(map(_usual_case, text.split())) if text.isupper() else words
    return text[:1].upper() + text[1:]


def _usual_case(word: str) -> str:
    if not word.strip("IVX."):
        return word
    return word.lower() if word.lower() in _SMALL_WORDS else word.capitalize()
