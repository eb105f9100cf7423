"""Labels that were made apart from the finder: who is a person at all, and who is on the timeline."""

from pathlib import Path

from notables import files
from notables.errors import InputError
from notables.files import Source
from notables.names.titles import split_title
from notables.pipeline.labels import read_labels
from notables.records import NameSet, Topic
from notables.text import fold

Judgments = tuple[bool | None, ...]
"""For each name set, whether the timeline names the person, or None where the set is no person."""


def judge(topic: Topic, folder: Source) -> Judgments | None:
    """Match the topic's name sets with ``<folder>/<article's file name>.tsv``; None if an article has no such file."""
    paths = [Path(folder) / f"{files.stem(article.source)}.tsv" for article in topic.articles]
    if not all(path.is_file() for path in paths):
        return None
    listed: dict[str, bool] = {}
    for path in paths:
        for label in read_labels(path):
            if label.listed is None:
                raise InputError(path, "needs three cells with tabs between: person, names, timeline or -", label.line)
            for name in label.names:
                listed.setdefault(_key(name), label.listed)
    return tuple(_judgment(name_set, listed) for name_set in topic.name_sets)


def _key(name: str) -> str:
    return fold(split_title(name.strip())[1])


def _judgment(name_set: NameSet, listed: dict[str, bool]) -> bool | None:
    """By the longest name that is known, whole or else without its realm."""
    names = sorted(name_set.variants, key=len, reverse=True)
    shortened = [name.partition(",")[0].partition(" of ")[0] for name in names]
    return next((listed[key] for key in map(_key, names + shortened) if key in listed), None)
