"""EPUB 2 and 3: the documents of the spine, read as one piece of HTML, with the pages of the page list."""

import posixpath
import re
import zipfile
from collections import defaultdict
from urllib.parse import unquote
from xml.etree import ElementTree

from selectolax.lexbor import LexborHTMLParser

from notables import files
from notables.pages import marks, webpage, zipped
from notables.pages.outline import Outline
from notables.pages.problems import Unreadable

_BODY = re.compile(r"<body\b([^<>]*)>", re.IGNORECASE)
# XHTML may close any element in its start tag, as in <a id="p5"/>. In HTML that would leave it open.
_SELF_CLOSED = re.compile(r"<(?!(?:br|hr|img|meta|link|col|input)\b)([a-zA-Z][\w:]*+)((?:\s[^<>]*)?)/>")
_WITH_ID = re.compile(r"""<[a-zA-Z][^<>]*?\sid=["']([^"'<>]*)["']""")
_PAGE_LABEL = re.compile(r"\W*(?:(?:page|pg|p)\b\.? ?)?(.*?)\W*", re.IGNORECASE)


def read(data: bytes, title: str) -> Outline:
    """Raises `Unreadable` for a book that is damaged, too large or locked by DRM."""
    with zipped.opened(data, "EPUB") as archive:
        rootfile = _xml(archive, "META-INF/container.xml").find(".//{*}rootfile")
        path = "" if rootfile is None else rootfile.get("full-path", "")
        package = _xml(archive, path)
        items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
        spine = [items[entry.get("idref")] for entry in package.iterfind("{*}spine/{*}itemref")]
        texts = [item for item in spine if "html" in item.get("media-type", "html") and not _is_navigation(item)]
        names = [_resolved(path, item.get("href", "")) for item in texts]
        zipped.check_size(archive, names)
        _check_unlocked(archive, names)
        pages = _page_list(archive, path, list(items.values()))
        html = "".join(_body(files.to_text(archive.read(name), name), pages[name]) for name in names)
    named = " ".join(package.findtext(".//{*}title", "").split())
    return webpage.read_fragment(files.with_newlines(html), named or title, own_title=False)


def _xml(archive: zipfile.ZipFile, name: str) -> ElementTree.Element:
    zipped.check_size(archive, [name])
    return ElementTree.fromstring(archive.read(name))


def _is_navigation(item: ElementTree.Element) -> bool:
    return "nav" in item.get("properties", "").split()


def _resolved(base: str, href: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), unquote(href.partition("#")[0])))


def _check_unlocked(archive: zipfile.ZipFile, names: list[str]) -> None:
    """Only the text matters, since free books encrypt their fonts as well."""
    if "META-INF/encryption.xml" in archive.NameToInfo:
        locked = _xml(archive, "META-INF/encryption.xml").iterfind(".//{*}CipherReference")
        if not {unquote(reference.get("URI", "")) for reference in locked}.isdisjoint(names):
            raise Unreadable("the EPUB file is encrypted (DRM), so its text cannot be read")


def _page_list(archive: zipfile.ZipFile, path: str, items: list[ElementTree.Element]) -> dict[str, dict[str, str]]:
    """For each document, the page that starts at each id; the id "" is the document's start."""
    pages: dict[str, dict[str, str]] = defaultdict(dict)
    for item in items:
        name = _resolved(path, item.get("href", ""))
        targets: list[tuple[str, str]] = []
        if _is_navigation(item) and name in archive.NameToInfo:
            zipped.check_size(archive, [name])
            text = _body(files.to_text(archive.read(name), name), {})
            webpage.check_nesting(text)
            links = LexborHTMLParser(text).css("[epub\\:type~=page-list] a, [role=doc-pagelist] a")
            targets = [(link.attrs.get("href") or "", link.text()) for link in links]
        elif item.get("media-type") == "application/x-dtbncx+xml" and name in archive.NameToInfo:
            targets = [
                (content.get("src", ""), target.findtext(".//{*}text", ""))
                for target in _xml(archive, name).iterfind(".//{*}pageTarget")
                for content in target.iterfind("{*}content")
            ]
        for href, text in targets:
            if label := _PAGE_LABEL.fullmatch(" ".join(text.split())[:40]):
                pages[_resolved(name, href)].setdefault(unquote(href.partition("#")[2]), label[1])
    return pages


def _body(document: str, pages: dict[str, str]) -> str:
    """A document's body as a ``div``, with a mark before each element at which a page starts."""
    start = _BODY.search(document)
    end = document.rfind("</body")
    body = document[start.end() if start else 0 : end if end >= 0 else None]
    body = _SELF_CLOSED.sub(r"<\1\2></\1>", f"<div{start[1].rstrip('/') if start else ''}>{body}</div>")
    if pages:
        body = marks.page(pages.get("", "")) + _WITH_ID.sub(
            lambda tag: marks.page(pages.get(tag[1], "")) + tag[0], body
        )
    return body
