"""The trained finder, and its file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from notables.errors import ModelError
from notables.files import Source
from notables.learn.forest import Forest
from notables.learn.model_files import load_model, save_model
from notables.people.finding import rules
from notables.people.finding.candidates import find_candidates
from notables.people.finding.cutting import Cutter
from notables.people.finding.decision import HOPELESS, Proposal, Proposals
from notables.people.finding.evidence import LEXICON_COLUMNS, LOWER_CASE_COLUMNS, Evidence
from notables.people.finding.features import Features
from notables.people.finding.hashing import KeyedRows
from notables.people.finding.pieces import Vocabulary
from notables.records import Mention, Sentence

SHIPPED = Path(__file__).with_name("finder.json.gz")
KIND, FORMAT = "finder", 2
FORMAT_1_COLUMNS, ADDED_COLUMNS = 79, 21
"""How many columns `Features.own` had in format 1, and how many have followed them since."""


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
        odds = rules.for_occurrences(features, self.judge(features))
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
        content = {
            "vocabulary": [" ".join(sorted(words)) for words in self.vocabulary],
            "evidence": [table.to_data() for table in self.evidence],
            "passes": [self.first_pass.to_data(), self.second_pass.to_data()],
            "cutting": self.cutting and self.cutting.to_data(),
        }
        save_model(path, KIND, FORMAT, content)

    @classmethod
    def load(cls, path: Source) -> Self:
        content = load_model(path, KIND, FORMAT)
        try:
            vocabulary = Vocabulary(*(frozenset(words.split()) for words in content["vocabulary"]))
            evidence = Evidence(*map(KeyedRows.from_data, content["evidence"]))
            first_pass, second_pass = map(Forest.from_data, content["passes"])
            if content["format"] == 1:
                return cls(vocabulary, _widened(evidence), first_pass, _renumbered(second_pass))
            cutting = content["cutting"] and Forest.from_data(content["cutting"])
            return cls(vocabulary, evidence, first_pass, second_pass, cutting)
        except (AttributeError, KeyError, TypeError, ValueError):
            raise ModelError(f"{path}: a part of this finder is missing or damaged") from None


def _widened(evidence: Evidence) -> Evidence:
    """The tables of format 1, with zeros in the columns that its trees never read."""
    lower_case, lexicon = (
        KeyedRows(table.keys, np.pad(table.values, [(0, 0), (0, len(columns) - table.values.shape[1])]))
        for table, columns in ((evidence.lower_case, LOWER_CASE_COLUMNS), (evidence.lexicon, LEXICON_COLUMNS))
    )
    return evidence._replace(lower_case=lower_case, lexicon=lexicon)


def _renumbered(second_pass: Forest) -> Forest:
    """The second pass of format 1 reads columns that now stand further to the right."""
    feature = second_pass.feature
    return replace(second_pass, feature=np.where(feature >= FORMAT_1_COLUMNS, feature + ADDED_COLUMNS, feature))
