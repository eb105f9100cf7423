"""A row of the results table: one system's figures on one set of topics, against another system's."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from notables.learn import statistics
from notables.learn.statistics import Floats, bootstrap_interval, micro_f1, paired_test
from notables.ranking.corpus import LabelledTopic


class Scored(NamedTuple):
    """What a system said of a topic's people, and their labels."""

    topic: LabelledTopic
    scores: Floats
    selected: NDArray[np.bool_]
    labels: NDArray[np.bool_]

    def without_false_persons(self) -> "Scored":
        real = np.array([judgment is not None for judgment in self.topic.judgments or ()], dtype=bool)
        return Scored(self.topic, self.scores[real], self.selected[real], self.labels[real])


class Result(NamedTuple):
    """Precision, recall and F1 are micro averages. ``low`` and ``high`` bound 95% of bootstrap samples of the topics.

    ``gain`` is over the system compared with, and ``p`` is from a paired randomisation test of that gain.
    """

    set: str
    system: str
    topics: int
    map: float
    map_low: float
    map_high: float
    map_gain: float
    map_p: float
    precision: float | None = None
    recall: float | None = None
    f1: float | None = None
    f1_low: float | None = None
    f1_high: float | None = None
    f1_gain: float | None = None
    f1_p: float | None = None


def compare(
    name: str, system: str, ours: Sequence[Scored], theirs: Sequence[Scored], selection_too: bool = True
) -> Result:
    first, second = (np.array([statistics.average_precision(t.scores, t.labels) for t in s]) for s in (ours, theirs))
    gain = float(first.mean() - second.mean())
    figures = [float(first.mean()), *bootstrap_interval(first), gain, paired_test(first, second)]
    if selection_too:
        first, second = (
            np.array([statistics.selection_counts(t.selected, t.labels) for t in s]) for s in (ours, theirs)
        )
        gain = float(micro_f1(first.sum(axis=0)) - micro_f1(second.sum(axis=0)))
        figures += statistics.selection(*first.sum(axis=0).tolist())
        figures += *bootstrap_interval(first, micro_f1), gain, paired_test(first, second, micro_f1)
    return Result(name, str(system), len(ours), *figures)


def label_agreement(corpus: Sequence[LabelledTopic]) -> statistics.Selection:
    """The automatic labels against the judgments, over the judged topics' name sets. A false person is not wanted."""
    pairs = [pair for item in corpus if item.judgments for pair in zip(item.labels, item.judgments, strict=True)]
    counts = statistics.selection_counts([ours for ours, _ in pairs], [bool(theirs) for _, theirs in pairs])
    return statistics.selection(*counts)
