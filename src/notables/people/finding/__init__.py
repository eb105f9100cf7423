"""Finding the people in a topic: `load_finder`, then `Finder.propose`, then `decide`."""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from notables.people.finding.decision import Proposal, Proposals, decide

if TYPE_CHECKING:
    from collections.abc import Sequence

    from notables.records import Sentence

__all__ = ["Finder", "Proposal", "Proposals", "decide", "load_finder"]


class Finder(Protocol):
    def propose(self, sentences: "Sequence[Sentence]") -> Proposals:
        """The costly part of finding, for one whole topic. It uses links, and no knowledge."""


@lru_cache(maxsize=4)
def load_finder(spec: str | Path | None = None) -> Finder:
    """The shipped finder; one from a file; or, for "spacy" and "spacy:NAME_OR_FOLDER", a spaCy pipeline's persons."""
    if isinstance(spec, str) and spec.partition(":")[0] == "spacy":
        from notables.people.finding.stock import SpacyFinder

        return SpacyFinder(spec.partition(":")[2] or None)
    from notables.people.finding.model import SHIPPED, TrainedFinder

    return TrainedFinder.load(spec or SHIPPED)
