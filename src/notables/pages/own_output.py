"""Telling what this program wrote from a user's texts, when both lie in one folder."""

import re

from notables import files
from notables.errors import InputError

HEAD_BYTES = 4096

_SIGNS = re.compile(
    rb"""\A(?:\xef\xbb\xbf)?(?:
        \#?\ ?Index\ of\ persons\b                                    # An index as Markdown or text.
      | (?:[^\n]*\n)?(?:rank\ +name\ +score|date\ +people\ +section|id\ +date\ +title|sort_name\ \ )  # A table.
      | \{"sort_name":|\{"source":"[^\n]*?","topic":"[^\n]*?","rank":\d|\{[^\n]*?"people":\[[^\n]*?"score":   # Rows.
      | \{\s*"title":\ ?\{\s*"text":\ ?\{\s*"headline"                # TimelineJS.
    )
    | <meta\ name="generator"\ content="notables | <title>[^<>]*:\ a\ timeline</title>\s*<style>""",
    re.VERBOSE,
)
_WORD_FILE_SIGN = b"<dc:creator>notables</dc:creator>"


def is_own_output(source: str) -> bool:
    """Whether a file is a ranking, a timeline or an index that an earlier run wrote."""
    try:
        with files.open_bytes(source) as stream:
            if files.suffix(source) != ".docx":
                return _SIGNS.search(stream.read(HEAD_BYTES)) is not None
            import zipfile

            try:
                with zipfile.ZipFile(stream) as archive, archive.open("docProps/core.xml") as properties:
                    return _WORD_FILE_SIGN in properties.read(HEAD_BYTES)
            except (zipfile.BadZipFile, KeyError, RuntimeError, ValueError):
                return False
    except InputError:
        return False  # Its reader will say what is wrong.
