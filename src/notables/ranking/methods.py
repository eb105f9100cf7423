"""The kinds of ranker, and the features that each takes unless told otherwise."""

from enum import StrEnum


class Method(StrEnum):
    FREQUENCY = "frequency"
    PAPER = "paper"
    LIGHTGBM = "lightgbm"
    LAMBDARANK = "lambdarank"
    BLEND = "blend"


_UNPARSED = ("coreference", "semantic", "types", "spread", "cues", "dates", "company", "sentences", "knowledge")
DEFAULT_GROUPS = {
    Method.FREQUENCY: (),
    Method.PAPER: ("paper",),
    Method.LIGHTGBM: _UNPARSED,
    Method.LAMBDARANK: _UNPARSED,
    Method.BLEND: _UNPARSED,
}
