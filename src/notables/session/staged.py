"""Ranking with weights of format 1, which weigh the query's terms too, and more of what the searcher did."""

import math
from collections.abc import Sequence

import numpy as np

from notables.session import evidence
from notables.session.index import Index, Rows, Scores
from notables.session.learnt import Aliases, Learnt
from notables.session.ranker import RESULTS_READ
from notables.session.records import State, Turn
from notables.session.terms import Terms, mixed
from notables.session.weights import BEHAVIOUR, StagedWeights


class Staged(Learnt):
    def __init__(self, index: Index, weights: StagedWeights, aliases: Aliases | None = None) -> None:
        # In format 1, feedback brings half of the query's score with it. The column "text" brings all of it.
        documents = dict(weights.documents)
        documents["text"] = fed = documents.pop("feedback")
        documents["query"] -= fed / 2
        super().__init__(index, documents, aliases)
        self.term_weights = weights.terms
        self.feedback_weight = fed / own if (own := documents["query"] + fed) > 0 else 0.0

    def sources(self, turns: Sequence[Turn]) -> dict[str, Terms]:
        bags, related = super().sources(turns), evidence.relatedness(turns, self.index)
        current, earlier = bags["current query"], bags.pop("earlier queries")
        shown = evidence.from_results(
            mixed([(1, current), (1, earlier)]),
            related,
            self.index,
            lambda turn: {position: _attention(position) for position in range(len(turn.results))},
        )
        bags |= {
            "added terms": {name: share for name, share in current.items() if name not in earlier},
            "kept terms": {name: share for name, share in earlier.items() if name in current},
            "dropped terms": {name: share for name, share in earlier.items() if name not in current},
            "shown snippets": shown,
            **{label: mixed([(1 / evidence.INFERRED, bags[label])]) for label in ("other names", "clicked snippets")},
        }
        return {label: mixed([(weight, bags[label])]) for label, weight in self.term_weights.items()}

    def columns(self, turns: Sequence[Turn], states: Sequence[State], index: Index) -> tuple[dict[str, Scores], Rows]:
        columns, rows = super().columns(turns, states, index)
        done = np.zeros((len(BEHAVIOUR), len(index)))
        for factor, turn in evidence.relatedness(turns, index):
            clicked = evidence.satisfaction(turn)
            for position, result in enumerate(turn.results[:RESULTS_READ]):
                if (row := index.row.get(result.id)) is not None:
                    skipped = position < max(clicked, default=0) and position not in clicked
                    values = 1, _attention(position), position in clicked, skipped
                    done[:, row] = np.maximum(done[:, row], factor * np.array(values))
        return columns | dict(zip(BEHAVIOUR, done, strict=True)), np.union1d(rows, np.flatnonzero(done[0]))


def _attention(position: int) -> float:
    return 1 / math.log2(position + 2)
