"""How well a sentence can be read without those around it."""

import re
from collections.abc import Sequence

from notables.dates.events.tellings import Telling
from notables.dates.events.titles import Referent
from notables.records import Topic

LONG = 300
"""Characters, beyond which a sentence is hard to take in at a glance."""

_OPENING = (
    r"(?:(?:But|And|Yet|However|Then|Thus|Finally|Meanwhile|Accordingly|So),? )?"
    r"(?:(?:In|On|By|At|Early|Late)\b[^,]{0,30}?\d\w*(?:, \d+)?,? )?"
)
_POINTS_BACK = re.compile(
    _OPENING + r"(?:(?i:they|their|it|its|this|these|that|those|such|here|there(?! w)|both|the (?:latter|former|two))\b"
    r"|[Tt]he (?:war|conflict|battle|siege|treaty|agreement|act|bill|city|town|place|work|book|plan|attempt|result)"
    r" (?!of|between|with|against|[A-Z]))"
)
_HE = re.compile(_OPENING + r"(?i:(he|she|his|her))\b")
_POINTS_ELSEWHERE = re.compile(r"\b(?:this|these|the latter|the former|thither|thence)\b(?! (?:year|time|day))")
_OPINION = re.compile(
    r"\b(?:[Aa]ccording to (?:the )?[A-Z]|[Hh]istorians?\b|[Ss]cholars\b|argue[sd]?\b|estimates?\b"
    r"|(?:states|notes|writes|suggests|believes|claims|points out) that\b)"
)
_OUTSIDE_THE_STORY = re.compile(r"(?i)(?:\w+['’]s )?(?:preface|foreword|acknowledg|appendix|notes?\b|historiography)")
_IN_PASSING = re.compile(r"\b(?:after|since|before|than|had) [^,;]*$")
_NO_DEED = re.compile(r"^If |\b(?:did not|had not|no longer|was to|were to|would|remained|continued|wrote to|says)\b")
_WHOLE = re.compile(r"""(?=.*? [a-z]{3})[A-ZÀ-Ž\d].*[.!?]["'”’)\]]{0,3}$""", re.DOTALL)
_SPEAKS = re.compile(r"""^["“‘']|\b(?:I|[Ww]e|[Mm]y|[Yy]ou|[Oo]ur) (?:have|am|are|shall|had|was|were|will|think)\b""")


def stands_alone(topic: Topic, telling: Telling, referents: Sequence[Referent] = ()) -> float:
    """From 0 to 1. A sentence loses if it leans on the one before, is long or broken, quotes, or gives an opinion.

    So it does if it is of a preface, tells no deed, or dates it only in passing. ``referents`` are its known pronouns.
    """
    sentence = topic.sentences[telling.sentence]
    text = sentence.text
    he, at = _HE.match(text), telling.date.start
    faults = (
        (0.5, _POINTS_BACK.match(text)),
        (0.85 if he and any(he.start(1) == each.start for each in referents) else 0.5, he),
        (0.4, _OUTSIDE_THE_STORY.match(topic.sections[sentence.section].title)),
        (0.7, _IN_PASSING.search(text, max(0, at - 80), at)),
        (0.85, _POINTS_ELSEWHERE.search(text)),
        (0.5, _OPINION.search(text)),
        (0.5, not _WHOLE.match(text)),
        (0.5, _SPEAKS.search(text)),
        (0.5, sentence.note),
        (0.8, len(text) > LONG),
        (0.5, len(text) > 2 * LONG),
        (0.6, _NO_DEED.search(text, telling.start, max(telling.start, at) + 60)),
        (0.9, telling.date.relative),
    )
    left = 1.0
    for share, has_it in faults:
        left *= share if has_it else 1
    return left
