"""The word lists of the page readers."""

from pathlib import Path

from notables.words import word_lists

WORDS = word_lists(Path(__file__).with_suffix(".toml"))
