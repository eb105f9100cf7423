"""The default method's weights, and the file that holds them."""

import math
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from notables.errors import ModelError
from notables.files import Source
from notables.learn import model_files
from notables.session.records import Task
from notables.session.terms import DATA

KIND, FORMAT = "session", 2
SHIPPED = DATA / "weights.json"


class Weights(NamedTuple):
    """What each kind of evidence about a document counts for, in every task."""

    text: float
    title: float
    prose: float
    encyclopedia: float
    dwell: float


class StagedWeights(NamedTuple):
    """One task's part of format 1: ``terms`` weighs the sources of the query, and ``documents`` the evidence."""

    terms: dict[str, float]
    documents: dict[str, float]


Model = Weights | Mapping[Task, StagedWeights]

BEHAVIOUR = ("shown", "shown high", "clicked", "skipped")
_STAGED_DOCUMENTS = ("query", "feedback", "title", "prose", "encyclopedia", "dwell", *BEHAVIOUR)
_STAGED_TERMS = (
    *("current query", "added terms", "kept terms", "dropped terms"),
    *("spellings", "other names", "shown snippets", "clicked snippets"),
)


def save_weights(model: Model, path: Source) -> None:
    """Write weights as JSON. Those that were read from format 1 stay in it."""
    if isinstance(model, Weights):
        model_files.save_model(path, KIND, FORMAT, {"weights": model._asdict()})
    else:
        model_files.save_model(path, KIND, 1, {"tasks": {task.value: model[task]._asdict() for task in Task}})


def load_weights(path: Source | None = None) -> Model:
    """The weights that `save_weights` wrote, or the shipped ones. Raises `ModelError` for any other file."""
    if path is None:
        return _shipped()
    content = model_files.load_model(path, KIND, FORMAT)
    try:
        if content["format"] == 1:
            return {task: _staged(content["tasks"][task.value]) for task in Task}
        return Weights(**_numbers(content["weights"], Weights._fields))
    except (KeyError, TypeError, ValueError):
        raise ModelError(f"{path}: a damaged session model; train it again") from None


def _staged(stored: Mapping[str, Mapping[str, float]]) -> StagedWeights:
    return StagedWeights(_numbers(stored["terms"], _STAGED_TERMS, 0), _numbers(stored["documents"], _STAGED_DOCUMENTS))


def _numbers(stored: Mapping[str, float], names: Iterable[str], least: float = -math.inf) -> dict[str, float]:
    numbers = {name: float(stored[name]) for name in names}
    if not all(math.isfinite(number) and number >= least for number in numbers.values()):
        raise ValueError("weights out of range")
    return numbers


@cache
def _shipped() -> Model:
    return load_weights(SHIPPED)
