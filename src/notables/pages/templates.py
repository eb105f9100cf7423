"""Rendering the wikitext templates that hold dates, numbers, names or prose, by the table in ``templates.toml``."""

import re
import tomllib
from functools import lru_cache
from pathlib import Path

from notables.dates.record import MONTHS
from notables.pages import inline

_TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_PATTERNS = {name.strip(): pattern for names, pattern in _TABLE.pop("patterns").items() for name in names.split(",")}
_KINDS = {name.strip(): kind for kind, names in _TABLE.items() for name in names.split(",")}
_PREFIXES = {name[:-1]: kind for name, kind in _KINDS.items() if name.endswith("*")}
_NAMED = re.compile(r"\s*([\w -]{1,40})=")
_SLOT = re.compile(r"\[([^$\]]*)\$(\d)([^\]]*)\]|\$(\d)")
_RANGE_WORDS = ("to", "and", "or", "-", "–", "by", "x")


def render(parts: list[str]) -> str | None:
    """The text of ``{{parts[0]|parts[1]|...}}``, or None if the template is unknown."""
    name, colon, first = parts[0].strip().removeprefix("Template:").partition(":")
    name = " ".join(name.lower().replace("_", " ").split())
    kind = "pattern" if name in _PATTERNS else _kind(name)
    if kind is None or kind == "silent":
        return kind and ""
    values, named = _arguments([first, *parts[1:]] if colon else parts[1:])
    if kind == "pattern":
        if name in ("convert", "cvt") and values[1:2] and values[1] in _RANGE_WORDS:
            return " ".join(values[:4])
        return _fill(_PATTERNS[name], values or [named.get("single", "")])  # As in {{reign|single=1840}}.
    if kind == "quotes":
        return f"\n\n{named.get('text') or named.get('quote') or ''.join(values[:1])}\n\n"
    if not values:
        return ""
    if kind == "lists":
        return inline.join(item.lstrip("*# ") for value in values for item in value.split("\n"))
    if kind == "links":
        return inline.link(inline.article_key(values[0]), named.get("lt") or values[0])
    return _date(values) if kind == "dates" else values[-1]


@lru_cache(maxsize=4096)
def _kind(name: str) -> str | None:
    return _KINDS.get(name) or next((kind for prefix, kind in _PREFIXES.items() if name.startswith(prefix)), None)


def _arguments(parts: list[str]) -> tuple[list[str], dict[str, str]]:
    values, named = [], {}
    for part in parts:
        match = _NAMED.match(part)
        if match and not match[1].strip().isdecimal():
            named[match[1].strip()] = part[match.end() :].strip()
        else:
            values.append(part[match.end() if match else 0 :].strip())
    return values, named


def _fill(pattern: str, values: list[str]) -> str:
    def slot(match: re.Match[str]) -> str:
        number = int(match[2] or match[4])
        value = values[number - 1] if number <= len(values) else ""
        return value and f"{match[1] or ''}{value}{match[3] or ''}"

    return _SLOT.sub(slot, pattern)


def _date(values: list[str]) -> str:
    year, month, day = [*values, "", ""][:3]
    if not re.fullmatch(r"-?\d{1,5}", year):
        return year
    if re.fullmatch(r"0?[1-9]|1[0-2]", month):
        month = MONTHS[int(month) - 1]
    year = f"{year[1:]} BC" if year.startswith("-") else year
    return f"{day.lstrip('0')} {month} {year}".strip() if month.isalpha() else year
