"""Word vectors, which tell names from places even where no training text has them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from notables.errors import ModelError
from notables.files import Source
from notables.language import load_pipeline
from notables.people.finding.hashing import Floats

_COMPONENTS = ("tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer", "ner")


class Vectors(NamedTuple):
    rows: dict[str, int]
    values: Floats

    def of(self, words: Sequence[str]) -> Floats:
        return self.values[[self.rows[word] for word in words]]

    def capitalised(self) -> list[str]:
        return sorted(word for word in self.rows if len(word) > 1 and word.isalpha() and word.istitle())


def read_vectors(pipeline: Source | None) -> Vectors:
    """From a spaCy pipeline, by name or folder; None gives no vectors."""
    if pipeline is None:
        return Vectors({}, np.zeros((0, 0), np.float32))
    vocabulary = load_pipeline(pipeline, exclude=_COMPONENTS).vocab
    rows = {vocabulary.strings[key]: row for key, row in vocabulary.vectors.key2row.items()}
    vectors = Vectors(rows, np.asarray(vocabulary.vectors.data))
    if not vectors.capitalised():
        raise ModelError(f"{pipeline}: this spaCy pipeline has no vectors of capitalised words")
    return vectors
