"""One feature vector for each mention, name or name set, and vectors as a matrix."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import repeat
from operator import add
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from notables.features.values import Aggregate, Described, Level, Prefixed, Values
from notables.pipeline import mention_id
from notables.records import Topic

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix


class Vector(NamedTuple):
    """``person`` indexes the topic's name sets. The features are named ``group.feature``."""

    id: str
    person: int
    name: str
    values: Values


def vectors(topic: Topic, description: dict[str, Described], level: Level, aggregate: Aggregate) -> list[Vector]:
    """A set's own features stand in each of its vectors; those of its mentions are aggregated."""
    found = []
    prefixed = {group: Prefixed(f"{group}.") for group in description}
    for person, name_set in enumerate(topic.name_sets):
        shared: Values = {}
        for group, described in description.items():
            if described.sets:
                shared.update(prefixed[group].items_of(described.sets[person]))
        members: dict[tuple[str, str], list[int]] = defaultdict(list)
        for number, mention in enumerate(name_set.mentions):
            if level == Level.MENTION:
                members[mention_id(topic, mention), mention.name].append(number)
            elif level == Level.NAME:
                members[f"{name_set.id}#{mention.name}", mention.name].append(number)
            else:
                members[name_set.id, name_set.name].append(number)
        for (id, name), numbers in members.items():
            values = shared if len(members) == 1 else dict(shared)
            for group, described in description.items():
                if described.mentions:
                    merged = _aggregated([described.mentions[person][number] for number in numbers], aggregate)
                    values.update(prefixed[group].items_of(merged))
            found.append(Vector(id, person, name, values))
    return found


def _aggregated(parts: list[Values], aggregate: Aggregate) -> Values:
    if len(parts) == 1:
        return parts[0]
    merged = dict(parts[0])
    combine = max if aggregate == Aggregate.MAX else add
    for part in parts[1:]:
        for name, value in part.items():
            if value or name not in merged:
                merged[name] = combine(merged.get(name, 0), value)
    return {name: value / len(parts) for name, value in merged.items()} if aggregate == Aggregate.MEAN else merged


def dense(rows: Iterable[Values], columns: Sequence[str]) -> NDArray[np.float64]:
    cells = [list(map(values.get, columns, repeat(0.0))) for values in rows]
    return np.array(cells, dtype=float).reshape(len(cells), len(columns))


def sparse(rows: Iterable[Values], columns: Sequence[str]) -> "csr_matrix":
    """Features that are not among the columns are left out."""
    from scipy.sparse import csr_matrix

    numbers = {column: number for number, column in enumerate(columns)}
    cells, places, starts = [], [], [0]
    for values in rows:
        for name, value in values.items():
            if value and name in numbers:
                cells.append(value)
                places.append(numbers[name])
        starts.append(len(cells))
    return csr_matrix((cells, places, starts), (len(starts) - 1, len(columns)), dtype=float).sorted_indices()
