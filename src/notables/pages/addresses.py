"""The addresses of Wikipedia's pages."""

import re
from urllib.parse import quote

from notables.files import Source
from notables.text import title_key

_ADDRESS = re.compile(r"https?://|en\.(?:m\.)?wikipedia\.org/wiki/", re.IGNORECASE)


def wikipedia_address(title: str) -> str:
    """The address of an English Wikipedia page, spelt as Wikipedia and Wikidata spell it. `read_pages` fetches it."""
    return (
        title if is_address(title) else "https://en.wikipedia.org/wiki/" + quote(title_key(title), safe=";@$!*(),/~:")
    )


def is_address(source: Source) -> bool:
    """Whether a source is on the web and not on disk."""
    return isinstance(source, str) and _ADDRESS.match(source) is not None
