"""The trained finder, and its file."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from notables.files import Source
from notables.learn.forest import Forest
from notables.people.finding import rules
from notables.people.finding.candidates import find_candidates
from notables.people.finding.cutting import Cutter
from notables.people.finding.decision import HOPELESS, Proposal, Proposals
from notables.people.finding.evidence import Evidence
from notables.people.finding.features import Features
from notables.people.finding.occurrences import for_occurrences
from notables.people.finding.pieces import Vocabulary
from notables.people.finding.storing import Parts, read_parts, write_parts
from notables.records import Mention, Sentence

SHIPPED = Path(__file__).with_name("finder.npz")


@dataclass(frozen=True)
class TrainedFinder:
    """Judges each distinct name of a topic once, by all its occurrences. Make one with `load_finder`."""

    vocabulary: Vocabulary
    evidence: Evidence
    first_pass: Forest
    second_pass: Forest
    cutting: Forest | None = None
    """The trees of a `Cutter`. A finder that had too little text to learn them uses the shipped finder's."""

    @cached_property
    def cutter(self) -> Cutter:
        if self.cutting is None:
            return TrainedFinder.load(SHIPPED).cutter
        return Cutter(self.vocabulary, self.evidence, self.cutting)

    def propose(self, sentences: Sequence[Sentence]) -> Proposals:
        found = find_candidates(sentences, self.vocabulary, self.cutter.cut)
        if not found.groups:
            return Proposals(())
        features = Features(found, self.evidence)
        odds = for_occurrences(features, self.judge(features))
        hopeful = odds > HOPELESS
        hopeful[list(found.links)] = True
        kept = np.flatnonzero(hopeful)
        proposals = []
        for at, sentence, start, value in zip(
            kept.tolist(), found.sentence[kept].tolist(), found.start[kept].tolist(), odds[kept].tolist(), strict=True
        ):
            piece = found.pieces[at]
            end = start + len(piece.name)
            name = sentences[sentence].text[start:end]
            proposals.append(Proposal(Mention(sentence, start, end, name, piece.title, found.links.get(at)), value))
        return Proposals(tuple(proposals))

    def judge(self, features: Features) -> NDArray[np.float64]:
        """Each group's log-odds of naming a person. The second pass is spared the hopeless ones."""
        odds = self.first_pass.predict(features.own)
        hopeful = odds > HOPELESS
        odds[hopeful] = self.second_pass.predict(features.with_relatives(odds)[hopeful])
        return rules.for_groups(features, odds)

    def save(self, path: Source) -> None:
        """Write it as JSON or, if the name ends in ``.npz``, as arrays, which load several times as fast."""
        write_parts(path, Parts(self.vocabulary, self.evidence, self.first_pass, self.second_pass, self.cutting))

    @classmethod
    def load(cls, path: Source) -> Self:
        """Raises `ModelError` for a file that is no finder, or a damaged one."""
        return cls(*read_parts(path))
