"""The table that pairs each topic's articles with its timelines."""

from pathlib import Path
from typing import NamedTuple

from notables.errors import InputError
from notables.files import Source
from notables.tables import read_table

_SYNONYMS = {"article": "articles", "timeline": "timelines", "name": "topic"}


class Pair(NamedTuple):
    """Topics of one ``group`` overlap, so they are never split between training and test."""

    topic: str
    group: str
    articles: tuple[Path, ...]
    timelines: tuple[Path, ...]
    line: int


def read_manifest(manifest: Source) -> list[Pair]:
    """Its rows, with paths taken from the manifest's folder. Every file must exist, before any is read."""
    pairs: dict[str, Pair] = {}
    groups: dict[str, str] = {}
    for line, row in read_table(manifest, ("topic", "articles", "timelines"), _SYNONYMS):
        topic = " ".join(row["topic"].split())
        if not topic:
            raise InputError(manifest, "the topic has no name", line)
        if earlier := pairs.get(topic.casefold()):
            problem = f"the topic {topic!r} is already on line {earlier.line}; join several files with | in one row"
            raise InputError(manifest, problem, line)
        articles, timelines = (_paths(manifest, line, column, row[column]) for column in ("articles", "timelines"))
        group = " ".join(row.get("group", "").split()) or topic
        pairs[topic.casefold()] = Pair(topic, groups.setdefault(group.casefold(), group), articles, timelines, line)
    if not pairs:
        raise InputError(manifest, "no topics")
    return list(pairs.values())


def manifest_inputs(manifest: Source) -> list[Source]:
    """The manifest and all that it names, which no output may overwrite."""
    return [manifest, *(path for pair in read_manifest(manifest) for path in pair.articles + pair.timelines)]


def _paths(manifest: Source, line: int, column: str, cell: str) -> tuple[Path, ...]:
    names = dict.fromkeys(name.strip().replace("\\", "/") for name in cell.split("|") if name.strip())
    if not names:
        raise InputError(manifest, f"no {column} for this topic", line)
    paths = tuple(Path(manifest).parent / name for name in names)
    for path in paths:
        if not path.exists():
            raise InputError(manifest, f"no such file: {path}", line)
    return paths
