"""The methods' names and options. The command line imports this, so it needs nothing heavy."""

from enum import StrEnum
from typing import NamedTuple


class Probability(StrEnum):
    ENTITY = "entity"
    """P(URL|s), equation 1."""
    STRING = "string"
    """P(s|URL), equation 2."""
    PRODUCT = "product"


class Combine(StrEnum):
    MAX = "max"
    MEAN = "mean"


class Scaling(StrEnum):
    HIGHEST = "highest"
    """By the entity's highest score, equation 3."""
    FLOORED = "floored"
    """The same, but by no less than 10%."""
    NONE = "none"


class Output(StrEnum):
    RUN = "run"
    JSONL = "jsonl"
    ATOM = "atom"


class Settings(NamedTuple):
    """The options of the paper's methods, with the values of its runs."""

    perplexity: float = 100.0
    """``trigram``: a document counts if its perplexity is below this."""
    context: int = 400
    """``disambiguator``: characters on each side of a name."""
    probability: Probability = Probability.PRODUCT
    combine: Combine = Combine.MAX
    min_probability: float = 0.0
    """``dictionary``: strings that are less probable are not searched for."""
    strip: bool = False
    """``dictionary``: ignore case and punctuation."""
    scaling: Scaling = Scaling.HIGHEST


DEFAULT, NAME, PREFIX_SUFFIX, TRIGRAM = "default", "name", "prefix-suffix", "trigram"
DISAMBIGUATOR, DICTIONARY = "disambiguator", "dictionary"
TRAINED = (DEFAULT, PREFIX_SUFFIX, TRIGRAM)
PRESETS = {
    "google-dic-1": Settings(scaling=Scaling.FLOORED),
    "google-dic-3": Settings(),
    "google-strip-1": Settings(strip=True, scaling=Scaling.FLOORED),
    "google-strip-2": Settings(strip=True),
}
"""The dictionary's four submitted runs."""
METHODS = (DEFAULT, NAME, PREFIX_SUFFIX, TRIGRAM, DISAMBIGUATOR, DICTIONARY, *PRESETS)
OPTIONS = {
    TRIGRAM: ("perplexity",),
    DISAMBIGUATOR: ("context",),
    DICTIONARY: ("probability", "combine", "min_probability", "strip", "scaling"),
}
AFFIX_LENGTH = 10
"""The paper's K."""
SHORTEST_WATCH, USUAL_WATCH = 1, 900
"""Seconds between two looks at watched sources."""
MODEL_KIND, MODEL_FORMAT = "stream", 1
