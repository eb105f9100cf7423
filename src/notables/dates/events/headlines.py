"""Writing the words of a title so that they are clear without their sentence."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from notables.dates.events.grammar import Part, Token
from notables.dates.events.tellings import Telling
from notables.dates.events.vocabulary import COMMON, WORDS

MOST_CHARACTERS = 90
MOST_NAMES = 3
CUT = Token("…", -1, Part.STOP)
"""It ends a title that stops before its verb or noun is complete."""

_IN_CAPITALS = re.compile(r"\b[A-Z]{5,}(?: [A-Z]{2,})+\b|\b[A-Z]{7,}\b")
_POSSESSIVES = ("his", "her", "their", "its")
_POINTING = frozenset(("he", "she", "him", "it", "they", "them", "i", "we", "me", "us", "you", "my", "our", "your"))
_POINTING |= {"this", "these", "those", "such", "there", "here", "thither", "thence", "latter", "former"}
_NO_NAME = COMMON | {"i", "b.c.", "a.d.", "bc", "ad", "rev", "excellency", "majesty", "highness"}


class Referent(NamedTuple):
    """The pronoun at the character ``start`` of a sentence stands for the person shown as ``name``.

    ``written`` is what the text last called them.
    """

    start: int
    name: str
    written: str


def written(words: Sequence[Token], referents: Sequence[Referent]) -> str:
    """The words as a title, with a name for a pronoun that opens it. It is "" if another pronoun would stay bare.

    An unknown "he" is left out, as in a chronicle: "Entered Rome".
    """
    if len(words) > 2 and words[-1].text in ("there", "here", "thither"):
        words = words[:-1]
    for at in range(2, len(words) - 1):  # "Wolsey dismissed for this failure" is clear without its last phrase.
        is_last_phrase = words[at].text in ("for", "in", "at", "on", "during", "after")
        if is_last_phrase and words[at + 1].text in ("this", "these", "such") and words[at - 1].part != Part.AUXILIARY:
            words = words[:at]
            break
    names = {referent.start: referent.written for referent in referents}
    kept: list[str] = []
    for at, token in enumerate(words):
        word, name = token.text, names.get(token.start)
        lower = word if at and token.part == Part.NAME else word.lower()
        is_bare = lower in _POINTING or (not at and lower.endswith(("self", "selves")))
        is_bare = is_bare or (lower in _POSSESSIVES and not _has_an_owner(words[:at]))
        if is_bare and name and name not in kept:
            kept.append(f"{name}'s" if lower in _POSSESSIVES and at + 1 < len(words) else name)
        elif is_bare and not at and lower in ("he", "she") and _is_clear_without_subject(words[1:]):
            continue
        elif is_bare and not (lower == "former" and at + 1 < len(words) and words[at + 1].part == Part.NAME):
            return ""
        elif (at or lower not in ("the", "a", "an")) and (kept or lower != "was"):
            kept.append(word)
    title = " ".join(kept).replace(f" {CUT.text}", CUT.text)
    return as_headline(title if len(title) <= MOST_CHARACTERS else title[:MOST_CHARACTERS].rsplit(" ", 1)[0] + "…")


def _has_an_owner(before: Sequence[Token]) -> bool:
    """True for the "his" of "Oda left his kingdom", which follows a verb with its subject."""
    return any(token.part in (Part.VERB, Part.AUXILIARY, Part.NAME) for token in before)


def _is_clear_without_subject(words: Sequence[Token]) -> bool:
    """True for "entered Rome" and "was born at Ely", but not for "was defeated", which would read as a victory."""
    if words and words[0].text == "was":
        return len(words) > 3 and words[1].part == Part.VERB and words[2].part == Part.PREPOSITION
    return len(words) > 1 and words[0].part == Part.VERB


def names_near(tokens: Sequence[Token], date: int, telling: Telling) -> str:
    """The few names of the clause that stand nearest to the date, in their order: "Napoleon, Berlin"."""
    own = [(at, name) for at, name in _names(tokens) if telling.start <= tokens[at].start < telling.end]
    nearest = sorted(sorted(own, key=lambda item: abs(item[0] - date))[:MOST_NAMES])
    return ", ".join(dict.fromkeys(as_headline(name) for _, name in nearest))[:MOST_CHARACTERS]


def _names(tokens: Sequence[Token]) -> Iterator[tuple[int, str]]:
    """Each run of words with capitals, and where it starts. One such word that opens a sentence may be no name."""

    def is_name(at: int) -> bool:
        return at < len(tokens) and tokens[at].part == Part.NAME and tokens[at].text.lower() not in _NO_NAME

    end = 0
    for start in range(len(tokens)):
        if start >= end and is_name(start):
            end = start + 1
            while is_name(end) or (is_name(end + 1) and tokens[end].text in ("of", "the", "de", "von", "van")):
                end += 1
            if end > start + 1 or (start and tokens[start - 1].part not in (Part.STOP, Part.DATE)):
                name = " ".join(token.text for token in tokens[start:end])
                yield start, name.removesuffix("'s").removesuffix("’s")


def as_headline(text: str) -> str:
    """With a capital first. Words that were all printed in capitals get their usual case."""
    words = _IN_CAPITALS.sub(lambda run: " ".join(map(_usual_case, run[0].split())), text)
    text = " ".join(map(_usual_case, text.split())) if text.isupper() else words
    return text[:1].upper() + text[1:]


def _usual_case(word: str) -> str:
    if not word.strip("IVX."):
        return word
    return word.lower() if word.lower() in WORDS["prepositions"] | WORDS["determiners"] else word.capitalize()
