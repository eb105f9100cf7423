"""An index as Markdown, or as a row for each mention."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from notables.files import Source
from notables.index.entries import Index, IndexEntry, Locator
from notables.index.formats import IndexFormat
from notables.index.sort_names import sort_key
from notables.output import Format, pick_format, text_output, write_rows

_MARKUP = re.compile(r"[\\`*_\[\]<>&~|#$]")
_NO_MENTION = dict.fromkeys(Locator._fields)


def write_index(index: Index, out: Source | None = None, format: IndexFormat | str | None = None) -> None:
    """Write to ``out``, whose ending picks the format, or to standard output as Markdown."""
    format = pick_format(IndexFormat, format, out)
    inputs = [article.source for article in index.topic.articles]
    if format == IndexFormat.MARKDOWN:
        with text_output(out, inputs) as stream:
            stream.writelines(f"{line}\n" for line in _markdown(index))
    else:
        shown = "sort_name", "see", "chapter", "section", "sentence", "written"
        write_rows(_rows(index), Format(format), out, shown=shown, inputs=inputs)


def _rows(index: Index) -> Iterator[dict[str, Any]]:
    for entry in index.entries:
        for mention in [mention._asdict() for mention in entry.mentions] or [_NO_MENTION]:
            yield {"sort_name": entry.sort_name, "name": entry.name or None, "see": entry.see, **mention}


def _markdown(index: Index) -> Iterator[str]:
    yield f"# Index of persons: {_plain(index.topic.name)}\n"
    yield "Numbers count the sentences of a section." if index.entries else "No people were found."
    chapters = {mention.chapter for entry in index.entries for mention in entry.mentions}
    for letter, entries in groupby(index.entries, key=_letter):
        yield f"\n## {letter}\n"
        for entry in entries:
            yield from _entry(entry, one_chapter=len(chapters) == 1)


def _letter(entry: IndexEntry) -> str:
    return _plain("".join(sort_key(entry.sort_name)[0])[:1].upper())


def _entry(entry: IndexEntry, *, one_chapter: bool) -> Iterator[str]:
    if entry.see:
        yield f"- {_plain(entry.sort_name)}, *see* {'; '.join(map(_plain, entry.see))}"
        return
    others = [_plain(variant) for variant in entry.variants if variant != entry.name]
    yield f"- **{_plain(entry.sort_name)}**" + (f" (also {'; '.join(others)})" if others else "")
    for (chapter, section), mentions in groupby(entry.mentions, key=lambda mention: mention[:2]):
        parts = [section or "Introduction"] if one_chapter else [chapter, section]
        place = " › ".join(f"*{_plain(part)}*" for part in parts if part)
        numbers = ", ".join(dict.fromkeys(str(mention.sentence) for mention in mentions))
        yield f"  - {place}: {numbers}"


def _plain(text: str) -> str:
    """As text that Markdown does not take for markup or HTML."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
