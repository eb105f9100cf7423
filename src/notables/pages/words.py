"""The word lists of ``words.toml``, as sets."""

import tomllib
from pathlib import Path

_LISTS: dict[str, str] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def word_list(name: str) -> frozenset[str]:
    text = _LISTS[name]
    return frozenset(entry.strip() for entry in text.split("," if "," in text else None))
