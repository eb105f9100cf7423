"""How well a sentence can be read without those around it."""

import re
from collections.abc import Sequence

from notables.dates.apparatus import is_run_in_heading
from notables.dates.events.headlines import Referent
from notables.dates.events.tellings import Telling
from notables.dates.events.vocabulary import COMMON
from notables.records import Topic

LONG = 300
"""Characters, beyond which a sentence is hard to take in at a glance."""

_OPENING = (
    r"(?:(?:But|And|Yet|However|Then|Thus|Finally|Meanwhile|Accordingly|So|At last|At length|Soon),? )?"
    r"(?:(?:In|On|By|At|Early|Late)\b[^,]{0,30}?\d\w*(?:, \d+)?,? )?"
)
_POINTS_BACK = re.compile(
    _OPENING + r"(?:(?i:they|their|it(?! (?:was|is) (?:\w+ ){1,2}(?:to|that) )|its|this|these|that|those|such|here"
    r"|there(?! w)|thence|both|another|after (?:this|that)|the (?:latter|former|two|other|same))\b"
    r"|[Tt]he (?:war|conflict|battle|siege|treaty|agreement|act|bill|city|town|place|work|book|plan|attempt|result)"
    r" (?!of|between|with|against|[A-Z]))"
)
_GOES_ON = re.compile(r"(?:But|And|Yet|Nor|So|Then|Thus|Accordingly|Hence|Therefore|Still|Again|Of course|In fact)\b")
_PRONOUN = re.compile(r"\b(?:[Hh](?:e|is|im|er)|[Ss]he|[Tt]he(?:y|m|ir))\b")
_PLURAL = re.compile(r"[a-z]{2}[a-rt-z]s |\b(?:men|people|and) ")
_SOMEBODY = re.compile(r"(?<![\w-])[A-ZÀ-Ž][\w’'-]+")
_DATES_A_PAPER = re.compile(
    r"(?:\bdated?|\b(?:[Ll]etters?|[Dd]espatch|[Dd]ispatch|Gazette|Times|[Jj]ournal|[Dd]iary))(?: \w+)?,? (?:the )?$"
)
_AFTER_A_PREPOSITION = re.compile(r"\b(?i:of|at|in|to|from|near|on|into|with|against) (?:the )?(?:[A-Z][a-z]+ )?$")
_AUTHOR = re.compile(
    r"(?:^|[a-z,;] )(?:I|[Ww]e|[Mm]y|[Oo]ur) [a-z]|\bthe following (?:letter|extract|account|passage|allusion)"
)
_POINTS_ELSEWHERE = re.compile(r"\b(?:this|these|the latter|the former|thither|thence)\b(?! (?:year|time|day))")
_OPINION = re.compile(
    r"\b(?:[Aa]ccording to (?:the )?[A-Z]|[Hh]istorians?\b|[Ss]cholars\b|argue[sd]?\b|estimates?\b"
    r"|(?:states|notes|writes|suggests|believes|claims|points out) that\b)"
)
_OUTSIDE_THE_STORY = re.compile(r"(?i)(?:\w+['’]s )?(?:preface|foreword|acknowledg|appendix|notes?\b|historiography)")
_IN_PASSING = re.compile(r"\b(?:after|since|before|than|had) [^,;]*$")
_NO_DEED = re.compile(r"^If |\b(?:did not|had not|no longer|was to|were to|would|remained|continued|wrote to|says)\b")
_WHOLE = re.compile(r"""(?=.*? [a-z]{3})[A-ZÀ-Ž\d].*[.!?]["'”’)\]]{0,3}$""", re.DOTALL)
_QUOTATION_MARK = re.compile('["“”]')
_SPEAKS = re.compile(r"""^["“‘']|\b(?:I|[Ww]e|[Mm]y|[Yy]ou|[Oo]ur) (?:have|am|are|shall|had|was|were|will|think)\b""")


def stands_alone(topic: Topic, telling: Telling, referents: Sequence[Referent] = ()) -> float:
    """From 0 to 1. A sentence loses if it leans on the one before, is long or broken, quotes, or gives an opinion.

    So it does if it is of a preface, names nothing, tells no deed, or dates a letter. So it does if it dates the deed
    only in passing. ``referents`` are its known pronouns.
    """
    sentence = topic.sentences[telling.sentence]
    text = sentence.text
    at = telling.date.start
    names = [match for match in _SOMEBODY.finditer(text, 0, 2 * LONG) if _is_a_name(match)]
    pronoun, points_back = _pronoun_before_its_name(text, names), _POINTS_BACK.match(text)
    faults = (
        (0.7 if telling.name and telling.name.brief else 0.5, points_back),
        (0.8 if pronoun and any(pronoun.start() == each.start for each in referents) else 0.45, pronoun),
        (0.6, not (names or referents or points_back or pronoun)),
        (0.8, _GOES_ON.match(text)),
        (0.4, _OUTSIDE_THE_STORY.match(topic.sections[sentence.section].title)),
        (0.7, _IN_PASSING.search(text, max(0, at - 80), at)),
        (0.85, _POINTS_ELSEWHERE.search(text)),
        (0.5, _OPINION.search(text)),
        (0.5, not (_WHOLE.match(text) or is_run_in_heading(text))),
        (0.5, _SPEAKS.search(text) or _AUTHOR.search(text) or _is_quoted(text, at)),
        (0.5, sentence.note),
        (0.4, _DATES_A_PAPER.search(text, max(0, at - 40), at)),
        (0.3, text.count("--") + text.count("—") > 3),  # The list of contents with which a chapter opens.
        (0.8, len(text) > LONG),
        (0.5, len(text) > 2 * LONG),
        (0.6, _NO_DEED.search(text, telling.start, max(telling.start, at) + 60)),
        (0.9, telling.date.relative),
        (0.7, telling.date.life),
    )
    left = 1.0
    for share, has_it in faults:
        left *= share if has_it else 1
    return left


def _is_quoted(text: str, at: int) -> bool:
    """Whether the next quotation mark closes one that was opened before this character, as a letter's is."""
    mark = _QUOTATION_MARK.search(text, at)
    return mark is not None and mark[0] != "“" and text[mark.start() - 1] not in " (-—"


def _is_a_name(word: re.Match[str]) -> bool:
    lower = word[0].lower()
    if lower in COMMON:
        return False
    return word.start() > 0 or not lower.endswith(("ing", "ly", "ed")) or lower == "king"


def _pronoun_before_its_name(text: str, names: Sequence[re.Match[str]]) -> re.Match[str] | None:
    """The first pronoun, unless the sentence has named, or is about to name, one whom it may stand for."""
    if not (pronoun := _PRONOUN.search(text, 0, LONG)):
        return None
    if pronoun[0].lower().startswith("the") and _PLURAL.search(text, 0, pronoun.start()):
        return None  # "They" needs no name, but only a plural.
    acting = [name for name in names if not _AFTER_A_PREPOSITION.search(text, max(0, name.start() - 30), name.start())]
    if acting and acting[0].start() < pronoun.start():
        return None
    # "After his victory, Oda went home."
    is_named_next = acting and text.endswith(", ", 0, acting[0].start()) and acting[0].start() < pronoun.start() + 60
    return None if is_named_next and pronoun.start() and pronoun[0] in ("his", "her", "their") else pronoun
