"""The kinds of ranker, and the features that each takes unless told otherwise."""

from enum import StrEnum


class RankerKind(StrEnum):
    """What `notables train --method` chooses from."""

    FREQUENCY = "frequency"
    PAPER = "paper"
    LIGHTGBM = "lightgbm"
    LAMBDARANK = "lambdarank"
    BLEND = "blend"


_UNPARSED = (
    "spread",
    "cues",
    "dates",
    "subject",
    "sentences",
    "company",
    "ties",
    "events",
    "types",
    "knowledge",
    "known",
)
DEFAULT_GROUPS = {
    RankerKind.FREQUENCY: (),
    RankerKind.PAPER: ("paper",),
    RankerKind.LIGHTGBM: _UNPARSED,
    RankerKind.LAMBDARANK: _UNPARSED,
    RankerKind.BLEND: _UNPARSED,
}
