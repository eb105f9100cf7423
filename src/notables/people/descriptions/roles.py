"""Reading a role from a phrase: "the illustrious Scotch geologist, who" gives "Scotch geologist"."""

import re
from enum import IntEnum
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from notables.text import fold
from notables.words import word_lists

LISTS = word_lists(Path(__file__).with_name("words.toml"))
MOST_WORDS = 9
MOST_ADJECTIVES = 3

_WORD = re.compile(r"[\w’'-]+|\S")
_OF = re.compile(
    r" (?:of|for) (?:(?P<name>(?:the )?(?:[A-ZÀ-Þ][\w’'-]*|St\.)"
    r"(?: (?:(?:of|and|de|for) (?:the )?)?[A-ZÀ-Þ][\w’'-]*)*+)"
    r"(?P<noun> [a-z]+)?|(?P<subject>[a-z]+))"
)
_BODIES = (" dynasty", " empire", " army", " fleet", " navy", " party", " forces", " order", " school", " movement")


class Standing(IntEnum):
    """In the order in which a description prefers them."""

    RANK = 0
    CALLING = 1
    OFFICE = 2
    HIGH_OFFICE = 3
    THRONE = 4


class Role(NamedTuple):
    """``head`` is the chief word of ``text`` in lower case, and ``end`` is where the role ends in its sentence."""

    text: str
    head: str
    standing: Standing
    end: int

    @property
    def is_bare(self) -> bool:
        return " " not in self.text


_STANDINGS = {
    word: standing
    for standing, name in zip(Standing, ("ranks", "callings", "offices", "high_offices", "thrones"), strict=True)
    for word in LISTS[name]
}


@lru_cache(maxsize=1 << 14)
def standing_of(word: str) -> Standing | None:
    """None for a word that is no role. "Major-General" stands as a general does, and "Vice-President" lower."""
    plain = word.lower() if word.isascii() else fold(word).replace(" ", "-")
    if plain in _STANDINGS:
        return _STANDINGS[plain]
    if plain.endswith(("logist", "grapher")):
        return Standing.CALLING
    first, _, last = plain.rpartition("-")
    if last in _STANDINGS and (first in _STANDINGS or first in LISTS["qualifiers"]):
        return min(_STANDINGS[last], Standing.OFFICE)
    return None


def read_role(text: str, start: int, stop: int | None = None, *, certain: bool = False) -> Role | None:
    """The role that starts at ``start``, after any article, and is complete where it ends or at ``stop``.

    ``certain`` says that an office is meant, as after "was appointed", even if what follows its "of" cannot be read.
    """
    stop = len(text) if stop is None else stop
    words = list(_WORD.finditer(text, start, min(stop, start + 120)))
    if not (first := _noun(words, 0)):
        return None
    kept, at = first
    head, end = kept[-1], words[at - 1].end()
    while joined := _joined(words, at):  # "historian, biographer and essayist"
        kept, at = [*kept, *joined[0]], joined[1]
        end = words[at - 1].end()
    standing = standing_of(head)
    assert standing is not None
    if text.startswith(" of ", end, stop) or (head in ("Minister", "Secretary") and _of_what(text, end, stop)):
        if owned := _of_what(text, end, stop):
            kept, end = [*kept, owned.strip()], end + len(owned)
        elif (
            standing != Standing.CALLING and not certain
        ):  # "the sovereign of the men of letters" is a figure of speech.
            return None
    elif not _is_closed(text, end, stop):
        return None
    said = " ".join(kept).replace(" ,", ",")
    said = said.title() if said.isupper() else said  # From a heading
    if said.count(" ") >= MOST_WORDS or (head.lower() in LISTS["incomplete"] and not _is_told_apart(kept)):
        return None
    if said.lower().startswith("prime minister"):
        return Role(said, "prime minister", Standing.HIGH_OFFICE, end)
    if head.lower() in LISTS["incomplete"] - {"officer"}:
        standing = Standing.CALLING
    elif said == "president":  # As often of a meeting as of a state.
        standing = Standing.OFFICE
    elif standing == Standing.RANK and head[0].isupper() and (" of " in said or head == "Secretary" != said):
        standing = Standing.OFFICE  # "Mayor of Paris", "Foreign Secretary"
    if lesser := [word for word in said.lower().split() if word in ("vice", "deputy", "crown")]:
        return Role(said, f"{lesser[0]} {fold(head)}", min(standing, Standing.OFFICE), end)
    return Role(said, fold(head), standing, end)


def _noun(words: list[re.Match[str]], start: int) -> tuple[list[str], int] | None:
    """A role's word with the adjectives that are worth keeping, and the number of the word after them."""
    kept: list[str] = []
    for at in range(start, min(len(words), start + MOST_ADJECTIVES + 2)):
        word = words[at][0]
        following = words[at + 1][0] if at + 1 < len(words) else ""
        if standing_of(word) is not None:
            kept.append(word)
            if standing_of(following) is None:
                return kept, at + 1
        elif word.lower() in LISTS["ends"] or not word[0].isalnum() or word.endswith(("'s", "’s", "s'", "s’")):
            return None
        elif word[0].isupper() or word in LISTS["qualifiers"]:
            kept.append(word)
        elif word.endswith("ing") and word != "leading":  # "leaving the King" is a deed.
            return None
    return None


def _joined(words: list[re.Match[str]], at: int) -> tuple[list[str], int] | None:
    """A further calling, with the comma or "and" before it."""
    joints = [word[0] for word in words[at : at + 2]]
    joints = joints if joints == [",", "and"] else joints[:1] if joints[:1] in ([","], ["and"]) else []
    found = _noun(words, at + len(joints)) if joints else None
    if not found or found[0][0][0].isupper() or standing_of(found[0][-1]) not in (Standing.CALLING, Standing.OFFICE):
        return None
    return [joints[-1], *found[0]], found[1]


def _of_what(text: str, start: int, stop: int) -> str:
    """The " of Ely" of a bishop or the " of finance" of a minister, if nothing of it is lost by stopping there."""
    if not (found := _OF.match(text, start, stop)):
        return ""
    ends = [found.end()] if found["subject"] or found["noun"] in _BODIES else [found.end("name")]
    if found["subject"] in LISTS["ends"] or text[: ends[0]].endswith(("'s", "’s")):
        return ""
    return text[start : ends[0]] if _is_closed(text, ends[0], stop, verb_too=bool(found["name"])) else ""


def _is_closed(text: str, end: int, stop: int, *, verb_too: bool = False) -> bool:
    """Whether a phrase can end here, as "a general" cannot in "a general assault" or "General Monk"."""
    following = found[0] if (found := _WORD.search(text, end, stop)) else "."
    return not following[0].isalnum() or following in LISTS["ends"] or (verb_too and following.endswith("ed"))


def _is_told_apart(words: list[str]) -> bool:
    return words[-1].startswith("of ") or (len(words) > 1 and words[0] != "chief")
