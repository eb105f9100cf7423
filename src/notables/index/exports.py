"""Writing an index in any of its formats."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from notables import files
from notables.errors import NotablesError
from notables.files import Source
from notables.index.entries import Index, Locator
from notables.index.formats import IndexFormat
from notables.index.layout import headnote, letters, title_of
from notables.output import Format, pick_format, spreadsheet_cell, text_output, write_rows

_MARKUP = re.compile(r"[\\`*_\[\]<>&~|#$]")
_MARKDOWN = {"": "", "bold": "**", "italic": "*"}
_NO_MENTION = dict.fromkeys(Locator._fields)


def write_index(index: Index, out: Source | None = None, format: IndexFormat | str | None = None) -> None:
    """Write to ``out``, whose ending picks the format, or to standard output as Markdown.

    Raises `InputError` if the ending is unknown or ``out`` is one of the work's own files.
    """
    format = pick_format(IndexFormat, format, out)
    inputs = [article.source for article in index.topic.articles]
    if format == IndexFormat.DOCX:
        from notables.index.word import write_docx

        if out is None:
            raise NotablesError("a Word file cannot go to standard output; name it with --out")
        with files.whole_file(out, inputs) as draft:
            write_docx(index, draft)
    elif write := {IndexFormat.MARKDOWN: _markdown, IndexFormat.HTML: _html, IndexFormat.TABS: _tabs}.get(format):
        with text_output(out, inputs) as stream:
            stream.writelines(f"{line}\n" for line in write(index))
    else:
        shown = "sort_name", "see", "page", "chapter", "section", "paragraph", "written"
        write_rows(_rows(index), Format(format), out, shown=shown, inputs=inputs)


def _rows(index: Index) -> Iterator[dict[str, Any]]:
    for entry in index.entries:
        for mention in [mention._asdict() for mention in entry.mentions] or [_NO_MENTION]:
            yield {
                "sort_name": entry.sort_name,
                "name": entry.name or None,
                "see": entry.see,
                **mention,
                "gloss": entry.gloss,
            }


def _markdown(index: Index) -> Iterator[str]:
    yield f"# {_plain(title_of(index))}\n\n{headnote(index)}"
    for letter, entries in letters(index):
        yield f"\n## {_plain(letter)}\n"
        for pieces in entries:
            yield "- " + "".join(f"{_MARKDOWN[style]}{_plain(text)}{_MARKDOWN[style]}" for text, style in pieces)


def _html(index: Index) -> Iterator[str]:
    from jinja2 import Template

    template = Template(Path(__file__).with_name("page.html").read_text("utf-8"), autoescape=True, trim_blocks=True)
    yield template.render(title=title_of(index), headnote=headnote(index), letters=list(letters(index)))


def _tabs(index: Index) -> Iterator[str]:
    """A record for each reference, as indexing programs keep them: the heading, any subheading, and the locator."""
    for entry in index.entries:
        records = [[entry.heading, f"See {other}"] for other in entry.see]
        records += ([entry.heading, *filter(None, [r.within]), r.label.replace("–", "-")] for r in entry.references)
        yield from ("\t".join(spreadsheet_cell(" ".join(field.split())) for field in record) for record in records)


def _plain(text: str) -> str:
    """As text that Markdown does not take for markup or HTML."""
    return _MARKUP.sub(r"\\\g<0>", re.sub(r"\s+", " ", text))
