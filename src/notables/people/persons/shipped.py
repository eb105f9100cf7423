"""The shipped model's file. ``python -m benchmarks.persons --rebuild`` learns it from Wikipedia's links."""

from functools import cache
from pathlib import Path

from notables.learn.forest import Forest
from notables.learn.model_files import load_model

KIND, FORMAT = "persons", 2
SHIPPED = Path(__file__).with_name("persons.json.gz")


def commonness(word: str) -> int:
    """How many of 250,000 known people have this folded word in their name, as a power of two; 0 for fewer than 8."""
    return _model()[1].get(word, 0)


def forest() -> Forest:
    """The trees that weigh `notables.people.persons.evidence.clues`."""
    return _model()[0]


@cache
def _model() -> tuple[Forest, dict[str, int]]:
    content = load_model(SHIPPED, KIND, FORMAT)
    powers = {word: power for power, words in enumerate(content["commonness"]) for word in words.split("|")}
    return Forest.from_data(content["forest"]), powers


def forget() -> None:
    """Read the file again, after it was rebuilt."""
    _model.cache_clear()
