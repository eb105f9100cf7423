"""The learnt method's weights for each task, and the file that holds them."""

import math
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from notables.errors import ModelError
from notables.files import Source
from notables.learn import model_files
from notables.session.records import Task
from notables.session.terms import DATA

KIND, FORMAT = "session", 1
SHIPPED = DATA / "weights.json"


class Weights(NamedTuple):
    """``terms`` weighs the sources of the first query, and ``documents`` the evidence for the final score."""

    terms: dict[str, float]
    documents: dict[str, float]


Model = Mapping[Task, Weights]

START = Weights(
    terms={
        "current query": 0.5,
        "added terms": 0.5,
        "kept terms": 0.25,
        "dropped terms": 0.25,
        "spellings": 0.5,
        "other names": 0.25,
        "shown snippets": 0.25,
        "clicked snippets": 0.25,
    },
    documents=dict.fromkeys(
        ("query", "feedback", "title", "prose", "encyclopedia", "shown", "shown high", "clicked", "dwell", "skipped"),
        0.0,
    ),
)
"""Where training starts. A weight stays here unless the judgments move it."""


def save_weights(model: Model, path: Source) -> None:
    model_files.save_model(path, KIND, FORMAT, {"tasks": {task.value: model[task]._asdict() for task in Task}})


def load_weights(path: Source | None = None) -> Model:
    """A model that `save_weights` wrote, or the shipped one."""
    if path is None:
        return _shipped()
    content = model_files.load_model(path, KIND, FORMAT)
    try:
        return {task: _weights(content["tasks"][task.value]) for task in Task}
    except (KeyError, TypeError, ValueError):
        raise ModelError(f"{path}: a damaged session model; train it again") from None


def _weights(stored: Mapping[str, Mapping[str, float]]) -> Weights:
    terms = {name: float(stored["terms"][name]) for name in START.terms}
    documents = {name: float(stored["documents"][name]) for name in START.documents}
    if min(terms.values()) < 0 or not all(map(math.isfinite, [*terms.values(), *documents.values()])):
        raise ValueError("weights out of range")
    return Weights(terms, documents)


@cache
def _shipped() -> Model:
    return load_weights(SHIPPED)
