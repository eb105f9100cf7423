"""The trained finder, and its file."""

from collections.abc import Sequence
from dataclasses import dataclass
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
from notables.people.finding.decision import HOPELESS, Proposal, Proposals
from notables.people.finding.evidence import Evidence
from notables.people.finding.features import Features
from notables.people.finding.hashing import Table
from notables.people.finding.runs import Vocabulary
from notables.records import Mention, Sentence

SHIPPED = Path(__file__).with_name("finder.json.gz")
KIND, FORMAT = "finder", 1


@dataclass(frozen=True)
class TrainedFinder:
    """Judges each distinct name of a topic once, by all its occurrences. Make one with `load_finder`."""

    vocabulary: Vocabulary
    evidence: Evidence
    first_pass: Forest
    second_pass: Forest

    def propose(self, sentences: Sequence[Sentence]) -> Proposals:
        found = find_candidates(sentences, self.vocabulary)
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
        }
        save_model(path, KIND, FORMAT, content)

    @classmethod
    def load(cls, path: Source) -> Self:
        content = load_model(path, KIND, FORMAT)
        try:
            vocabulary = Vocabulary(*(frozenset(words.split()) for words in content["vocabulary"]))
            evidence = Evidence(*map(Table.from_data, content["evidence"]))
            return cls(vocabulary, evidence, *map(Forest.from_data, content["passes"]))
        except (AttributeError, KeyError, TypeError, ValueError):
            raise ModelError(f"{path}: a part of this finder is missing or damaged") from None
