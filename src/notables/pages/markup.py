"""What HTML's markup says of printed pages, footnotes and a page's surroundings."""

import re
from collections.abc import Iterable, Iterator

from selectolax.lexbor import LexborNode

from notables.pages import inline, marks
from notables.pages.apparatus import evidence
from notables.pages.outline import Apparatus, LeftOut
from notables.pages.words import WORDS

NOTE_TAG_ATTRIBUTE = "data-notables-note"


def _of_types(*types: str) -> str:
    """A selector for the parts of a book that EPUB or ARIA give one of these types."""
    return ", ".join(f"[epub\\:type~={name}], [role=doc-{name}]" for name in types)


_PAGE_MARKS = ", ".join(sorted(WORDS["page_marks"]))
_PAGE_ANCHORS = '[id^="page" i], a[name^="page" i], [id^="pg" i], a[name^="pg" i]'
_PAGE_ID = re.compile(rf"(?:page|pg|p)[_.-]?(?:\d+_)?({marks.NUMBER})", re.IGNORECASE)
_PAGE_TEXT = re.compile(rf"\W*(?:(?:page|pg|p)\b\.? ?)?({marks.NUMBER})\W*", re.IGNORECASE)
_NOTES = ", ".join(sorted(WORDS["footnotes"]))
_NOTE_NUMBER = re.compile(r"\[?(?:\d{1,4}|[a-zA-Z]|[*†‡]{1,3})\]?\.?")
_RAISED_NUMBERS = re.compile(r"\[?[\d,–*† -]+\]?")
_BY_SELECTOR = {
    Apparatus.CAPTIONS: ", ".join(sorted(WORDS["captions"])),
    Apparatus.MENUS: ", ".join(sorted(WORDS["never_prose"])),
    Apparatus.CODE: "pre:has(> code)",
    Apparatus.FRONT_MATTER: _of_types("titlepage", "halftitlepage", "imprint", "colophon", "copyright-page", "cover"),
    Apparatus.CONTENTS: _of_types("toc", "loi", "lot"),
    Apparatus.INDEX: _of_types("index"),
    Apparatus.REFERENCES: _of_types("bibliography"),
}
_BY_NAME = {
    name: kind
    for key, kind in (
        ("furniture", Apparatus.MENUS),
        ("furniture_or_subject", Apparatus.MENUS),
        ("caption_names", Apparatus.CAPTIONS),
        ("comment_names", Apparatus.COMMENTS),
        ("reference_names", Apparatus.REFERENCES),
        ("notice_names", Apparatus.NOTICES),
    )
    for name in WORDS[key]
}
_NAME_PARTS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
_JOINING_WORDS = frozenset(("the", "of"))
_UNNAMED_TAGS = frozenset(("a", "h1", "h2", "h3", "h4", "h5", "h6", "body", "html"))


def mark_pages(root: LexborNode) -> None:
    """Put a page mark in the place of each printed page number, and before each anchor of a page."""
    for node in reversed(root.css(_PAGE_MARKS)):
        text = node.text().strip()
        inner = node.css_first("[id], [name]")
        shown = filter(None, (text, node.attrs.get("title"), node.attrs.get("aria-label")))
        named = (n.attrs.get(name) or "" for n in (node, inner) if n for name in ("id", "name"))
        found = next(filter(None, (*map(_PAGE_TEXT.fullmatch, shown), *map(_PAGE_ID.fullmatch, named))), None)
        if len(text) <= 20:
            node.replace_with(marks.only(text) or (marks.page(found[1]) if found else ""))
    anchors = [(n, _PAGE_ID.fullmatch(n.attrs.get("id") or n.attrs.get("name") or "")) for n in root.css(_PAGE_ANCHORS)]
    numbered = {node.mem_id: (node, found[1]) for node, found in anchors if found and node.mem_id != root.mem_id}
    for node, label in numbered.values() if len(numbered) > 1 else ():
        node.insert_before(marks.page(label))
        if _PAGE_TEXT.fullmatch(node.text()):
            node.decompose(recursive=False)


def mark_notes(root: LexborNode) -> None:
    """Give each footnote its key in `NOTE_TAG_ATTRIBUTE`, and put a call in the place of each footnote's number."""
    keys: dict[str, str] = {}
    notes = root.css(_NOTES)
    notes += (anchor.parent for anchor in root.css('p > a[id^="Footnote"], p > a[name^="Footnote"]') if anchor.parent)
    for note in {note.mem_id: note for note in notes}.values():
        ids = [name for node in note.css("[id], [name]") if (name := node.attrs.get("id") or node.attrs.get("name"))]
        note.attrs[NOTE_TAG_ATTRIBUTE] = marks.note_key(keys.get(ids[0], ids[0])) if ids else ""
        keys.update({name: ids[0] for name in ids if name not in keys})
        for label in reversed(note.css(".label, a[href*='#']")):
            if _NOTE_NUMBER.fullmatch(text := label.text().strip()) or text.startswith("↩") or text == ".":
                label.decompose(recursive=False)
    for link in root.css("a[href*='#']") if keys else ():
        key = keys.get((link.attrs.get("href") or "").rpartition("#")[2])
        if key and len(link.text()) < 12:
            raised = link.parent if link.parent and link.parent.tag == "sup" else link
            raised.replace_with(marks.call(key))
    for raised in root.css("sup"):
        _mark_raised_number(raised)


def _mark_raised_number(raised: LexborNode) -> None:
    """A raised number calls a footnote, or opens one if it is the first thing in a small or quoted paragraph."""
    text = raised.text().strip()
    if not _RAISED_NUMBERS.fullmatch(text) and not raised.css_first("a"):
        return
    node, is_small = raised, False
    while node.parent and not (node.prev and (node.prev.text() or "").strip()) and node.tag not in WORDS["block_tags"]:
        node = node.parent
        is_small = is_small or node.tag in ("small", "blockquote")
    if node.tag in WORDS["block_tags"] and is_small:
        node.attrs[NOTE_TAG_ATTRIBUTE] = marks.note_key(text)
        raised.replace_with("")
    else:
        raised.replace_with(marks.only(text) or marks.call(text))


def surroundings(root: LexborNode) -> Iterator[tuple[LexborNode, Apparatus]]:
    """Captions, menus, boxes and parts of a book that are such by their tag or role."""
    return ((node, kind) for kind, selector in _BY_SELECTOR.items() for node in root.css(selector))


def furniture(root: LexborNode) -> Iterator[tuple[LexborNode, Apparatus]]:
    """Menus, comments and teasers: by their class or id, or because they are little but links."""
    yield from named(root)
    whole = len(root.text())
    yield from ((teaser, Apparatus.MENUS) for teaser in root.css("a[href]:has(p)") if 2 * len(teaser.text()) < whole)
    for menu in root.css("ul, ol"):
        linked = sum(len(anchor.text(strip=True)) for anchor in menu.css("a"))
        if linked > 0.9 * len(menu.text(strip=True)):
            yield menu, Apparatus.MENUS


def named(root: LexborNode, but: Apparatus | None = None) -> Iterator[tuple[LexborNode, Apparatus]]:
    """The nodes whose class or id names a kind of apparatus, unless they hold half of the text."""
    whole = len(root.text())
    for node in root.css("[class], [id]"):
        kind = None if node.tag in _UNNAMED_TAGS else _named_kind(node)
        if kind and kind != but and 2 * len(node.text()) < whole:
            yield node, kind


def _named_kind(node: LexborNode) -> Apparatus | None:
    attributes = node.attributes
    if NOTE_TAG_ATTRIBUTE in attributes:
        return None
    for name in f"{attributes.get('class') or ''} {attributes.get('id') or ''}".split():
        parts = _parts(name)
        if (word := next(filter(_BY_NAME.__contains__, parts), None)) and not _is_subject(word, parts, node):
            has_notes = _BY_NAME[word] == Apparatus.REFERENCES and node.css_first(f"[{NOTE_TAG_ATTRIBUTE}]")
            return None if has_notes else _BY_NAME[word]
    return None


def _is_subject(word: str, name: list[str], node: LexborNode) -> bool:
    """Whether a word of a class or id says what the node is about, as "social" does in "social-reform".

    It does if the name is made from the node's heading. A word that can be a subject of history also does if the
    node reads as prose, with no links but those in its paragraphs.
    """
    heading = node.css_first("h1, h2, h3, h4, h5, h6")
    title = _parts(heading.text()) if heading else []
    if _BY_NAME[word] == Apparatus.COMMENTS:  # Readers' comments are prose too, under a heading that has the word.
        return len(name) > 2 and set(name) <= set(title)
    if word in title:
        return True
    if word not in WORDS["furniture_or_subject"] and _JOINING_WORDS.isdisjoint(name):
        return False
    is_prose = any(evidence.is_own_prose(inline.tidy(paragraph.text())) for paragraph in node.css("p"))
    return is_prose and len(node.css("a[href]")) == len(node.css("p a[href]"))


def _parts(names: str) -> list[str]:
    return [part.lower() for part in _NAME_PARTS.findall(names)]


def remove(found: Iterable[tuple[LexborNode, Apparatus]], root: LexborNode, left_out: list[LeftOut]) -> None:
    """Take nodes out of the tree, and add their text to ``left_out``. Page marks in them stay."""
    for node, kind in found:
        if node.mem_id != root.mem_id and _is_under(node, root):
            text = node.text(separator=" ")
            left_out.append(LeftOut(kind, inline.plain(text)))
            node.replace_with(marks.only(text))


def _is_under(node: LexborNode, root: LexborNode) -> bool:
    """False once the node, or one above it, has been taken out."""
    above: LexborNode | None = node
    while above is not None and above.mem_id != root.mem_id:
        above = above.parent
    return above is not None
