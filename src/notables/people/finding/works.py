"""The works and ships that are named like people: the opera "King Lear", Dickens's David Copperfield."""

import numpy as np
from numpy.typing import NDArray

from notables.people.finding.candidates import Candidates, Marks
from notables.people.finding.features import Features
from notables.people.finding.pieces import Kind, Tail
from notables.people.finding.runs import LISTS
from notables.people.finding.windows import LEFT, RIGHT

_SURELY_A_PERSON = 2.0
"""Log-odds. An owner below them may be a firm, as in "DuPont's Crawford Greenewalt"."""


def only_works(features: Features, odds: NDArray[np.float64]) -> Marks:
    """The groups that the text never uses except as it would the title of a work. ``odds`` are those of a person."""
    found = features.candidates
    untitled = (features.kinds == Kind.PLAIN)[found.group]
    is_a_work = _quoted(found) | ((_after_a_work_word(found) | _a_persons(found, odds)) & untitled)
    return np.asarray((np.bincount(found.group, is_a_work) == features.counts) & (features.tails != Tail.EPITHET))


def _quoted(found: Candidates) -> Marks:
    """Alone in quotation marks, but not as a signature, a cry or what someone is called."""
    closed = found.has(RIGHT, '"', "”") | (found.has(RIGHT, ",", ".", ";") & found.has(RIGHT + 1, '"', "”"))
    return np.asarray(found.has(LEFT, '"', "“") & closed & ~found.has(LEFT + 1, "\n", ".", ":", "(", *LISTS["calling"]))


def _after_a_work_word(found: Candidates) -> Marks:
    """As in "published Oliver Twist" and "the novel Ivanhoe", but not in '"It fell," wrote Gibbon'."""
    is_quoting = found.has(LEFT + 1, ",", '"', "”", "'", "’", "as", "so", "thus", "So", "Thus")
    is_made = found.has(LEFT, *LISTS["authoring"]) & ~is_quoting & ~found.has(RIGHT, "that", "a", "an", "to", "about")
    is_a_kind = found.has(LEFT, *LISTS["kinds_of_work"])
    acts = found.has(RIGHT, "'", "’", "wrote", "had", "says", "said")
    return np.asarray((is_made | is_a_kind) & ~acts)


def _a_persons(found: Candidates, odds: NDArray[np.float64]) -> Marks:
    """Just behind a person's possessive, as in "Verdi's Otello". "Britain's Lloyd George" is not."""
    follows_a_person = np.roll((found.gap == len("'s ")) & (odds[found.group] > _SURELY_A_PERSON), 1)
    return np.asarray(follows_a_person & found.has(LEFT + 1, "'", "’"))
