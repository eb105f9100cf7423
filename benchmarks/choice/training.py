"""Rebuild the shipped chooser: python -m benchmarks.choice.training"""

import random
import zlib
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from benchmarks.choice.examples import (
    Example,
    from_index,
    from_labels,
    from_passages,
    from_shortened_names,
    from_wikipedia,
)
from benchmarks.choice.fitting import fit_chooser
from benchmarks.choice.made_up import from_made_up_namesakes, from_made_up_passages
from benchmarks.choice.texts import SOURCES, Found, find
from notables.people.choosing.model import SHIPPED, Chooser

SHARES = {
    "index": 0.3,
    "labels": 0.3,
    "biography": 0.15,
    "passages": 0.1,
    "links": 0.2,
    "shortened": 0.1,
    "made up": 0.1,
    "made-up passages": 0.12,
    "made up in books": 0.15,
}
"""How much each kind of example counts in all."""
FOLDS = 3
EVERY = {"biographies": 3, "linked articles": 6}
"""One text in so many is learnt from, which is enough."""


class Lesson(NamedTuple):
    kind: str
    fold: int
    example: Example


def fold_of(found: Found) -> int:
    """By title, so that an article that is in two collections is in one fold. The indexed books are dealt in turn."""
    books = [path.stem for path in SOURCES["indexed books"]]
    return (books.index(found.stem) if found.stem in books else zlib.crc32(found.topic.name.encode())) % FOLDS


def training_texts() -> dict[str, list[Found]]:
    return {source: find(paths, EVERY.get(source, 1)) for source, paths in SOURCES.items()}


def lessons(texts: Mapping[str, Sequence[Found]]) -> Iterator[Lesson]:
    for source, own in texts.items():
        for found in own:
            chance, fold = random.Random(found.topic.name), fold_of(found)
            if source == "indexed books":
                made = {"index": from_index(found)}
            elif source == "other books":
                made = {"labels": from_labels(found), "made up in books": from_made_up_namesakes(found, chance)}
            else:
                made = {"biography" if source == "biographies" else "links": from_wikipedia(found, chance)}
                if source == "histories" or chance.random() < 0.3:
                    made["made up"] = from_made_up_namesakes(found, chance)
            if source == "biographies":
                made["passages"] = from_passages(found, chance)
            if source in ("histories", "other books") or (source == "biographies" and chance.random() < 0.3):
                made["shortened"] = from_shortened_names(found, chance)
            if source in ("histories", "other books"):
                made["made-up passages"] = from_made_up_passages(found, chance)
            yield from (Lesson(kind, fold, example) for kind, examples in made.items() for example in examples)


def train(all_lessons: Sequence[Lesson], without_fold: int | None = None) -> Chooser:
    kept = [lesson for lesson in all_lessons if lesson.fold != without_fold]
    totals = {kind: sum(lesson.example.weight.sum() for lesson in kept if lesson.kind == kind) for kind in SHARES}
    return fit_chooser([lesson.example for lesson in kept], [SHARES[kind] / totals[kind] for kind, _, _ in kept])


if __name__ == "__main__":
    train(list(lessons(training_texts()))).save(SHIPPED)
