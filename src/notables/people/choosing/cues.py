"""What the words around one mention say of the person."""

import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from notables.records import Mention
from notables.text import fold
from notables.words import word_lists

_WORDS = word_lists(Path(__file__).with_name("cues.toml"))
_KIN, _DYING = _WORDS["kin"], _WORDS["dying"]
_DYING_WITH_STOPS = frozenset(word + stop for word in _DYING for stop in ("", ",", "."))
_REACH = 48
"""So many characters are read on each side of a name."""
_HEIR_ACTS = re.compile(r"(?:In \d+,? h|H)(?:is|er) (?:\w+ )?\w+,? \Z")
_MERE_LIFE = re.compile(r",? (?:was (?:born|bapti|christened|buried|killed|an? )|died|married|is )")
_SUCCEEDS = re.compile(
    r",? (?:then )?(?:succeeded|inherited|followed|reigned|ruled|ascended|assumed|seized|came to the|took (?:over|the)"
    r"|was (?:crowned|elected|proclaimed|chosen)|became (?!an? ))"
)
_SUCCEEDED_BY = re.compile(r"succeeded by (?:h(?:is|er) (?:\w+ )?\w+,? )?\Z")
_PRONOUN = re.compile(r" (?:[Hh](?:e|is|im|imself)|([Ss]he|[Hh]er|herself))\b")


class Cues(NamedTuple):
    """``relative`` marks "his son Richard" and "married Anne"; ``forebear`` marks the Otto of "a son of Otto".

    ``listed`` says that the name stands in a row of names, and ``dies`` that a word of dying is beside it.
    ``heir`` marks a descendant who goes on with the story, as in "His son Richard went to sea", and ``succeeds``
    anyone who takes an office or an inheritance. ``born`` marks the Otto of "Otto was born".
    """

    relative: bool
    forebear: bool
    subject: bool
    possessive: bool
    bracketed: bool
    listed: bool
    dies: bool
    heir: bool
    succeeds: bool
    born: bool


def cues(mention: Mention, text: str) -> Cues:
    """The cues of a mention, given the text of its sentence."""
    start = mention.start - len(mention.title) - 1 if mention.title else mention.start
    before = text[start - _REACH if start > _REACH else 0 : start].lower().rsplit(None, 3) if start > 0 else []
    rest = text[mention.end : mention.end + _REACH].removeprefix(".")  # "Leo III. beat them"
    after = rest.split(None, 4)
    last, earlier = before[-1] if before else "", before[-2] if len(before) > 1 else ""
    # "The king, Olaf, had no son", and "Mary, Queen of Scots, fled"
    between_commas = (last.endswith(",") or "," in mention.name) and after[:1] == [","] and len(after) > 1
    following = after[1] if between_commas else after[0] if after and rest[0] == " " else ""
    if last in ("the", "named", "young", "little"):
        last, earlier = earlier, before[-3] if len(before) > 2 else ""
    apposed = rest[:1] == "," and after[1:2] in (["his"], ["her"]) and any(w.strip(",.") in _KIN for w in after[2:4])
    kin_title = bool(mention.title) and mention.title.lower() in _KIN - {"father", "mother", "brother", "sister"}
    opens = not last or last[-1] in ",;:" or last[-1].isdigit() or last in _WORDS["openers"]
    acts = (following.islower() or following[:1] == "(") and following not in _WORDS["not_verbs"]
    follows = "succeeded by" in text and bool(_SUCCEEDED_BY.search(text, max(0, start - _REACH), max(0, start)))
    goes_on = acts and last.rstrip(",") in _WORDS["heirs"] and _HEIR_ACTS.match(text, 0, start)
    return Cues(
        relative=last.rstrip(",:") in _KIN or last in _WORDS["marrying"] or apposed or kin_title,
        forebear=last in ("of", "to") and (earlier in _KIN or earlier == "born"),
        subject=opens and acts,
        possessive=rest[:1] in ("'", "’"),
        bracketed="(" in text and text.rfind("(", 0, mention.start) > text.rfind(")", 0, mention.start),
        listed=len(after) > 1 and after[0] in (",", "and") and after[1][0].isupper(),
        dies=earlier in _DYING or not _DYING_WITH_STOPS.isdisjoint(after[:3]),
        heir=follows or bool(goes_on and not _MERE_LIFE.match(rest)),
        succeeds=follows or bool(acts and _SUCCEEDS.match(rest)),
        born=following in ("was", "is") and "born" in after[1:3],
    )


TITLE_KINDS = ("crowns", "before_given_names", "before_surnames")


@lru_cache(maxsize=1 << 12)
def last_title(title: str) -> str:
    """The word that stands next to the name: "general" for "Major-General"."""
    return fold(title).rpartition(" ")[2]


def is_of_kind(title: str, kind: str) -> bool:
    """Whether a `last_title` is of one of the `TITLE_KINDS`."""
    return title in _WORDS[kind]


def pronoun_sex(following: str) -> int:
    """1 if the first pronoun in the text after a name is a woman's, -1 if it is a man's, and 0 if there is none."""
    found = _PRONOUN.search(following)
    return 0 if not found else 1 if found[1] else -1
