"""Whether a name ends in a surname, going by its spelling: "Edith Holm" does, but not "Li Shih-min" or "Abu Bekr"."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from unidecode import unidecode

from notables.learn.model_files import load_model

KIND, FORMAT = "sort names", 1
SHIPPED = Path(__file__).with_name("sort_names.json.gz")

_RUNS = (2, 3, 4)
"""The lengths of the runs of letters that are weighed."""


def odds_against_surname(words: Sequence[str]) -> float:
    """The log-odds that the last of two or more words is no surname, so that the name is filed as it is written."""
    weights = learnt()["spelling"]
    return float(sum(weights.get(feature, 0) for feature in features(words)))


def features(words: Sequence[str]) -> Iterator[str]:
    """The first word and the last, whole and in runs of letters. The empty feature is every name's."""
    yield ""
    for place, word in (("first", words[0]), ("last", words[-1])):
        plain = unidecode(word).lower()
        yield f"{place}={plain}"
        marked = f"<{plain}>"
        yield from {f"{place}:{marked[at : at + size]}" for size in _RUNS for at in range(len(marked) - size + 1)}


@cache
def learnt() -> dict[str, Any]:
    """The weights of "spelling", the "bynames" and the "double_surnames", from ``python -m benchmarks.sort_names``."""
    content = load_model(SHIPPED, KIND, FORMAT)
    return content | {kind: frozenset(content[kind]) for kind in ("bynames", "double_surnames")}
