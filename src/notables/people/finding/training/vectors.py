"""Word vectors of capitalised words, which tell names from places even where no training text has them."""

from typing import NamedTuple

import numpy as np

from notables.errors import ModelError
from notables.files import Source
from notables.language import load_pipeline
from notables.people.finding.hashing import Floats

_COMPONENTS = ("tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer", "ner")


class Vectors(NamedTuple):
    words: list[str]
    values: Floats


def read_vectors(pipeline: Source | None) -> Vectors:
    """From a spaCy pipeline, by name or folder; None gives no vectors."""
    if pipeline is None:
        return Vectors([], np.zeros((0, 0), np.float32))
    vocabulary = load_pipeline(pipeline, exclude=_COMPONENTS).vocab
    rows = {vocabulary.strings[key]: row for key, row in vocabulary.vectors.key2row.items()}
    words = sorted(word for word in rows if len(word) > 1 and word.isalpha() and word.istitle())
    if not words:
        raise ModelError(f"{pipeline}: this spaCy pipeline has no vectors of capitalised words")
    return Vectors(words, np.asarray(vocabulary.vectors.data)[[rows[word] for word in words]])
