"""HTML: Wikipedia in its old and new skins, Parsoid's, and other sites'."""

import re
from collections import Counter
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from notables.pages import chapters, grid, inline, marks, markup
from notables.pages.outline import Apparatus, Block, LeftOut, Outline
from notables.pages.problems import MAX_DEPTH, Unreadable
from notables.pages.words import WORDS

_HARMLESS_TAGS = 20_000
_MAX_UNCLOSED_TAGS = 4000
_MAX_AFTER_END = 10_000

_UNSEEN = ", ".join(sorted(WORDS["unseen"]))
_NOT_PROSE_ON_WIKIPEDIA = ", ".join(sorted(WORDS["not_prose_on_wikipedia"]))
_REFERENCES_ON_WIKIPEDIA = ".references, .reflist, .refbegin, .citation"
_CONTENT_ON_WIKIPEDIA = ("#mw-content-text", ".mw-parser-output", "#bodyContent")
_DATES = (
    'meta[property="article:published_time"]',
    "[itemprop=datePublished]",
    'meta[name="date" i], meta[name="dc.date" i], meta[name="dc.date.issued" i], meta[name=pubdate]',
    "article time[datetime], time[pubdate]",
)
_LINKED_DATE = re.compile(r'"datePublished" ?: ?"([^"]{4,40})"')
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = WORDS["block_tags"]
_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]*)")
_START, _END = re.compile("<html", re.IGNORECASE), re.compile("</(?:body|html)>", re.IGNORECASE)
_NEED_NO_END = WORDS["tags_without_end"]
_SITE_NAME = re.compile(r" [-–—|] (?:Wikipedia.*|[^-–—|]*)$")
_LINE_BREAK = "\x1e"


def read(text: str, title: str) -> Outline:
    """The outline of a whole web page or book. Raises `Unreadable` if it is cut off or nested too deep."""
    check_nesting(text)
    tree = LexborHTMLParser(marks.from_typed(text))
    title, published = _title(tree) or title, _published(tree, text)
    if redirect := tree.css_first('link[rel="mw:PageProp/redirect"]'):
        return Outline(title, [], inline.address_key(redirect.attributes.get("href") or ""))
    if tree.body is None:
        return Outline(title, [])
    left_out: list[LeftOut] = []
    wiki = next(filter(None, map(tree.css_first, _CONTENT_ON_WIKIPEDIA)), None)
    if wiki is None and tree.css_first('[rel="mw:WikiLink"]'):
        wiki = tree.body
    if wiki:
        root = wiki
        _remove(root.css(f"{_UNSEEN}, .reference, .mw-ref, .mw-editsection"), root)
        markup.remove(((node, Apparatus.REFERENCES) for node in root.css(_REFERENCES_ON_WIKIPEDIA)), root, left_out)
        markup.remove(markup.surroundings(root), root, left_out)
        markup.remove(((node, Apparatus.MENUS) for node in root.css(_NOT_PROSE_ON_WIKIPEDIA)), root, left_out)
    else:
        _mark(tree.body)
        root = _main_content(tree.body, left_out)
        markup.remove(markup.surroundings(root), root, left_out)
        markup.remove(list(markup.furniture(root)), root, left_out)
    return Outline(title, _outline(root, title, wiki is not None), None, left_out, published)


def read_fragment(text: str, title: str, *, own_title: bool = True) -> Outline:
    """HTML that is all content, with no menus round it. Without ``own_title``, its headings do not name it."""
    check_nesting(text)
    tree = LexborHTMLParser(marks.from_typed(text))
    title = (own_title and _title(tree)) or title
    if tree.body is None:
        return Outline(title, [])
    left_out: list[LeftOut] = []
    _mark(tree.body)
    markup.remove(markup.surroundings(tree.body), tree.body, left_out)
    markup.remove(list(markup.named(tree.body, but=Apparatus.MENUS)), tree.body, left_out)
    return Outline(title, _outline(tree.body, title, wiki=False), left_out=left_out)


def _mark(body: LexborNode) -> None:
    markup.mark_pages(body)  # First, since page numbers are often hidden.
    _remove(body.css(_UNSEEN), body)
    markup.mark_notes(body)


def _outline(root: LexborNode, title: str, wiki: bool) -> list[Block]:
    for anchor in root.css("a[href]" if wiki else 'a[href*="wikipedia.org"]'):
        if target := inline.address_key(anchor.attrs.get("href") or ""):
            anchor.replace_with(inline.link(target, anchor.text(), "mw-redirect" in (anchor.attrs.get("class") or "")))
    for line_break in root.css("br"):
        line_break.replace_with(_LINE_BREAK)
    return [block for block in _blocks(root, 0) if block[:3] != ("heading", title, 1)]


def _published(tree: LexborHTMLParser, text: str) -> str | None:
    for node in filter(None, map(tree.css_first, _DATES)):
        if date := (node.attrs.get("content") or node.attrs.get("datetime") or "").strip():
            return date
    return linked[1] if (linked := _LINKED_DATE.search(text)) else None


def check_nesting(text: str) -> None:
    """Before parsing, because HTML's algorithm takes time in the square of the depth, and mends a cut-off page."""
    is_whole = _END.search(text, max(len(text) - _MAX_AFTER_END, 0)) or not _START.search(text, 0, _MAX_AFTER_END)
    if is_whole and text.count("<") < _HARMLESS_TAGS:
        return
    unclosed: Counter[str] = Counter()
    depth = 0
    for end, tag in (match.groups() for match in _TAG.finditer(text)):
        if (tag := tag.lower()) not in _NEED_NO_END and (not end or unclosed[tag]):
            unclosed[tag] += -1 if end else 1
            depth += -1 if end else 1
            if depth > _MAX_UNCLOSED_TAGS:
                raise Unreadable.too_deep()
    if depth and not is_whole and not _END.search(text):
        raise Unreadable("the HTML is cut off; save the page again", text.count("\n") + 1)


def _title(tree: LexborHTMLParser) -> str:
    headings = tree.css("h1")
    headings = [heading for heading in headings if heading.id == "firstHeading"] or headings
    for node in headings:
        _remove(node.css(".mw-editsection"), node)
    heading = inline.tidy(headings[0].text()) if len(headings) == 1 else ""
    title = inline.tidy(tag.text())[:300] if (tag := tree.css_first("title")) else ""
    is_site_name = title.endswith(f" {heading}") and _SITE_NAME.fullmatch(title[-len(heading) - 3 :])
    if "Project Gutenberg" in title:  # The headings of its books are those of their title pages.
        return title
    return heading if heading and not is_site_name else _SITE_NAME.sub("", title).replace("_", " ")


def _main_content(body: LexborNode, left_out: list[LeftOut]) -> LexborNode:
    """The page's ``article`` or ``main``, if it has one that holds a fair part of the text."""
    for selector in ("article", "main, [role=main]"):
        if len(found := body.css(selector)) == 1 and 3 * _prose_length(found[0]) >= _prose_length(body):
            inner = found[0]
            while inner.parent and inner.mem_id != body.mem_id:
                others = [node for node in inner.parent.iter() if node.mem_id != inner.mem_id]
                markup.remove(((node, Apparatus.MENUS) for node in others), body, left_out)
                inner = inner.parent
            return found[0]
    markup.remove(((node, Apparatus.MENUS) for node in body.css("body > header")), body, left_out)
    return body


def _prose_length(node: LexborNode) -> int:
    return sum(len(paragraph.text()) for paragraph in node.css("p"))


def _remove(nodes: list[LexborNode], root: LexborNode | None) -> None:
    for node in nodes:
        if root is None or node.mem_id != root.mem_id:
            node.decompose(recursive=False)


def _blocks(parent: LexborNode, depth: int, lists: int = 0) -> Iterator[Block]:
    """The blocks under a node. ``lists`` counts the lists that it stands in."""
    if depth > MAX_DEPTH:
        raise Unreadable.too_deep()
    run: list[str] = []
    for node in parent.iter(include_text=True):
        tag = node.tag or ""
        if tag == "-text":
            run.append(node.text_content or "")
            continue
        if tag not in _BLOCKS and _is_inline(node):
            run.append(node.text())
            continue
        yield from _text_blocks("".join(run), lists)
        run = []
        if (key := node.attrs.get(markup.NOTE_TAG_ATTRIBUTE)) is not None:
            parts = " ".join(block.whole_text for block in _blocks(node, depth + 1))
            yield Block("note", parts.strip().lstrip(". "), key=key)
        elif tag in _HEADINGS:
            yield Block("heading", _heading(node.text()), _HEADINGS[tag])
        elif tag == "pre":
            yield from _text_blocks(re.sub(r"\n[ \t]*(?=\n)", _LINE_BREAK * 2, node.text()), lists)
        elif tag == "p":
            yield from _text_blocks(node.text(), lists)
        elif tag == "dt":
            yield Block("term", inline.tidy(node.text()))
        elif tag == "table" and not _is_layout(node):
            yield from grid.table(
                [_cell(cell, depth) for cell in row.iter() if cell.tag in ("td", "th")] for row in node.css("tr")
            )
        else:
            yield from _blocks(node, depth + 1, lists + (tag in ("ul", "ol", "dd")))
    yield from _text_blocks("".join(run), lists)


def _heading(text: str) -> str:
    """A chapter's number on a line of its own gets a stop: "CHAPTER I. EARLY LIFE"."""
    first, _, rest = text.strip(f" \n{_LINE_BREAK}").partition(_LINE_BREAK)
    number = inline.tidy(first)
    has_title = rest.strip(f" \n{_LINE_BREAK}") and chapters.is_untitled(marks.without(number).strip())
    return inline.tidy(f"{number.rstrip('.:')}. {rest}" if has_title else text)


def _is_inline(node: LexborNode) -> bool:
    return not node.is_element_node or node.css_first("p, div, li, table, h2, h3") is None


def _is_layout(table: LexborNode) -> bool:
    """Whether a table only places things on the page."""
    if "wikitable" in (table.attrs.get("class") or ""):
        return False
    cells, rows = table.css("td, th"), len(table.css("tr"))
    if rows in (1, len(cells)) or table.css_first("td table, td h2, td h3") or len(table.css("p")) > len(cells):
        return True
    return any(len(cell.text()) > grid.MAX_CELL_LENGTH for cell in cells)


def _text_blocks(text: str, lists: int) -> Iterator[Block]:
    """Two line breaks in a row part paragraphs."""
    for piece in re.split("\x1e[ \n]*\x1e", text) if "\x1e" in text else [text]:
        if piece := inline.tidy(piece):
            yield Block("item", piece, lists) if lists else Block("prose", piece)


def _cell(node: LexborNode, depth: int) -> grid.Cell:
    text = inline.join(block.text for block in _blocks(node, depth + 1))
    return grid.Cell(text, node.tag == "th", grid.span(node.attrs.get("rowspan")), grid.span(node.attrs.get("colspan")))
