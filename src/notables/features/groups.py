"""The groups of features, and working out those that are asked for."""

from collections.abc import Collection, Iterable, Sequence

from notables import resources
from notables.errors import NotablesError
from notables.features import (
    concept,
    coreference,
    cues,
    dates,
    known,
    linguistic,
    queries,
    sentences,
    spread,
    structure,
    subject,
)
from notables.features.values import Described, Recipe
from notables.files import Source
from notables.records import Topic
from notables.store import Store

PAPER_GROUPS = ("structure", "words", "syntax", "coreference", "semantic", "types")
ADDED_GROUPS = (
    *("spread", "cues", "dates", "subject", "concept", "sentences"),
    *("company", "ties", "events", "knowledge", "known"),
)
GROUPS = (*PAPER_GROUPS, *ADDED_GROUPS)
USERS_GROUP = "custom"

_FROM_TEXT = {
    "structure": structure.describe,
    "coreference": coreference.describe,
    "spread": spread.describe,
    "cues": cues.describe,
    "dates": dates.describe,
    "subject": subject.describe,
    "concept": concept.describe,
    "sentences": sentences.describe,
}
_FROM_PARSE = {"words": linguistic.describe_words, "syntax": linguistic.describe_syntax}
KNOWLEDGE_GROUPS = ("semantic", "types", "knowledge", "known")
"""These say little or nothing unless the graph has knowledge."""
_FROM_QUERIES = ("company", "ties", "events", "semantic", "types", "knowledge")
"""A query of ``cypher/features`` belongs to the group that its file's name starts with."""

Description = dict[str, Described]
"""A topic's features, by group."""


def checked(groups: Iterable[str]) -> tuple[str, ...]:
    """Groups as a user names them, in our order. "paper" and "all" stand for several."""
    several = {"paper": PAPER_GROUPS, "all": GROUPS}
    names = [name.strip().lower() for given in groups for name in given.split(",")]
    if unknown := [name for name in names if name not in (*GROUPS, *several)]:
        raise NotablesError(f"no feature group {unknown[0]!r}; there are {', '.join((*GROUPS, *several))}")
    wanted = {group for name in names for group in several.get(name, (name,))}
    return tuple(group for group in GROUPS if group in wanted)


def describe_topics(store: Store, topics: Sequence[Topic], recipe: Recipe) -> list[Description]:
    """The features of a batch of topics that are in the graph."""
    descriptions = [_from_text(topic, recipe.groups, recipe.pipeline) if topic.name_sets else {} for topic in topics]
    if "known" in recipe.groups and topics:
        for description, described in zip(descriptions, known.describe(store, topics), strict=True):
            description["known"] = described
    asked = {group: _our_queries(group) for group in _FROM_QUERIES if group in recipe.groups}
    if recipe.queries:
        asked[USERS_GROUP] = dict(recipe.queries)
    for group, texts in asked.items() if topics else ():
        found = queries.describe(store, topics, texts, ours=group != USERS_GROUP)
        for description, described in zip(descriptions, found, strict=True):
            description[group] = described
    return descriptions


def _our_queries(group: str) -> dict[str, str]:
    return {name: text for name, text in resources.queries("features").items() if name.partition("_")[0] == group}


def _from_text(topic: Topic, groups: Collection[str], pipeline: Source | None) -> Description:
    description = {group: describe(topic) for group, describe in _FROM_TEXT.items() if group in groups}
    if parsed := [group for group in _FROM_PARSE if group in groups]:
        spans = linguistic.parse_mentions(topic, pipeline)
        description.update({group: _FROM_PARSE[group](spans) for group in parsed})
    return description
