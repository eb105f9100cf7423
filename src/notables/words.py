"""Word lists, which are data files beside the code that uses them."""

import tomllib
from pathlib import Path


def word_lists(path: Path) -> dict[str, frozenset[str]]:
    """The lists of a TOML file. Each is a string of words, or of phrases where it has commas."""
    return {
        name: frozenset(map(str.strip, text.split("," if "," in text else None)))
        for name, text in tomllib.loads(path.read_text("utf-8")).items()
    }
