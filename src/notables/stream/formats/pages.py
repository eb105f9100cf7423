"""Documents from web pages and plain text."""

from notables.errors import InputError
from notables.stream.documents import Document, make_document

MAX_TITLE_LINE = 200


def from_text(text: str, id: str) -> Document:
    """A first line that is short and no sentence is the title."""
    first, _, rest = (part.strip() for part in "\n".join(text.strip().splitlines()).partition("\n"))
    runs_on = rest[:1].islower() or first.endswith((".", ","))
    if rest and len(first) <= MAX_TITLE_LINE and not runs_on:
        return make_document(id, None, first.lstrip("# "), rest)
    return make_document(id, None, "", text)


def from_html(html: str, id: str, *, fragment: bool = False) -> Document:
    """A web page's title, published date and text, without menus, scripts and footers. A ``fragment`` has no menus.

    Raises `InputError` for a page that is cut off or nested too deep.
    """
    from notables.pages import inline, marks, webpage
    from notables.pages.problems import Unreadable

    try:
        outline = (webpage.read_fragment if fragment else webpage.read)(html, "")
    except Unreadable as error:
        raise InputError(id, error.problem, error.line) from None
    blocks = marks.lift_all(outline.blocks)
    lines = (inline.plain(block.text or " | ".join(dict.fromkeys(block.cells))) for block in blocks)
    return make_document(id, outline.published, outline.title, "\n".join(filter(None, lines)))
