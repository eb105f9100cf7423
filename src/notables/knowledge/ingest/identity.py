"""Which keys of a load are one entity."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from notables.knowledge.ingest.stage import Stage

_JOINS = """SELECT a.number::INTEGER AS one, b.number::INTEGER AS other, firm
    FROM joins JOIN joined AS a ON one = a.key JOIN joined AS b ON other = b.key"""


class Joins(NamedTuple):
    """Pairs of keys, by their numbers in the table ``joined``, of which there are ``size``."""

    size: int
    one: NDArray[np.int32]
    other: NDArray[np.int32]
    firm: NDArray[np.bool_]

    def components(self, only_firm: bool = False) -> NDArray[np.int32]:
        """For each key, the lowest number among the keys that a chain of joins connects it to."""
        used = self.firm if only_firm else slice(None)
        one, other, lowest = self.one[used], self.other[used], np.arange(self.size, dtype=np.int32)
        while not np.array_equal(ours := lowest[one], theirs := lowest[other]):
            np.minimum.at(lowest, np.maximum(ours, theirs), np.minimum(ours, theirs))
            while not np.array_equal(further := lowest[lowest], lowest):
                lowest = further
        return lowest


def identify(stage: Stage) -> None:
    """Make the table ``ids``. Keys that a chain of joins connects are one entity, which goes by the best of them."""
    joins = _read_joins(stage)
    if len(fusing := _fusing_redirects(stage, joins)):
        stage.sql("INSERT INTO unfollowed SELECT key FROM joined WHERE number IN ?", [fusing.tolist()])
        stage.sql("DELETE FROM facts WHERE says = 'redirect' AND subject IN (FROM unfollowed)")
        stage.report.count("redirects not followed", len(fusing))
        joins = _read_joins(stage)
    if joins.size:
        stage.add_table("winners", pa.table({"number": np.arange(joins.size), "winner": joins.components()}))
    stage.run("ids")


def _read_joins(stage: Stage) -> Joins:
    stage.run("keys")
    columns = stage.sql(_JOINS).fetchnumpy().values()
    return Joins(stage.count("FROM joined"), *map(np.asarray, columns))


def _fusing_redirects(stage: Stage, joins: Joins) -> NDArray[np.int32]:
    """The titles with a Wikidata id whose redirects lead to another such id.

    "Orville Wright" and "Wilbur Wright" both redirect to "Wright brothers", and are two people all the same.
    """
    if joins.firm.all():
        return joins.one[:0]
    part, whole = joins.components(only_firm=True), joins.components()
    items = np.asarray(stage.sql("SELECT number FROM joined WHERE is_item(key)").fetchnumpy()["number"])
    parts_with_item, first = np.unique(part[items], return_index=True)
    items_in_whole = np.bincount(whole[items[first]], minlength=joins.size)
    crossing = joins.one[part[joins.one] != part[joins.other]]
    return np.unique(crossing[np.isin(part[crossing], parts_with_item) & (items_in_whole[whole[crossing]] > 1)])
