"""Whether English can stop after a word, as it can after "Rome" but hardly after "consisted" or "siege [to]"."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from math import log2
from pathlib import Path

from notables.dates.events.vocabulary import WORDS
from notables.learn.model_files import load_model, save_model

SHIPPED = Path(__file__).with_name("bonds.json.gz")
FEWEST = 20
"""A word that is used less often is left out."""
LOOSEST = 4
"""A bond of n says that about one use of a word in 2 to the power of n goes on that way."""

STOP = "."
_KIND, _FORMAT = "bonds of words", 1
_TOKEN = re.compile(r"(?P<stop>(?:\b(?:in|on) (?:\w+ ){0,2})\d{4}|[.,;:(])|[^\W\d_]+")


def bond(word: str, following: str) -> int | None:
    """How loosely a word holds to a preposition or to `STOP`, from 0 to `LOOSEST`. None for an unknown word."""
    known = _table().get(word)
    return None if known is None else known.get(following, LOOSEST)


def count_bonds(sentences: Iterable[str]) -> None:
    """Write the table. A date after a word counts as a stop, since a title leaves it out."""
    uses, pairs = Counter[str](), Counter[tuple[str, str]]()
    for sentence in sentences:
        for word, following in pairwise(STOP if token["stop"] else token[0] for token in _TOKEN.finditer(sentence)):
            if word.islower():
                uses[word] += 1
                pairs[word, following] += following == STOP or following in WORDS["prepositions"]
    table: dict[str, dict[str, int]] = {word: {} for word in sorted(uses) if uses[word] >= FEWEST}
    for (word, following), times in sorted(pairs.items()):
        if word in table and times and (looseness := int(log2(uses[word] / times))) < LOOSEST:
            table[word][following] = looseness
    save_model(SHIPPED, _KIND, _FORMAT, {"words": table})


@cache
def _table() -> dict[str, dict[str, int]]:
    return dict(load_model(SHIPPED, _KIND, _FORMAT)["words"])
