"""How much of a book's body is read, and how much of its licence and index; and web pages beside trafilatura.

The body is found here without the product: it is the paragraphs between a book's first long one and its index,
but for those that the file marks as notes, captions, tables or lists of books.
 Texts are compared by runs of three words.
"""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

import trafilatura
from selectolax.lexbor import LexborHTMLParser

from benchmarks.common import DATA
from notables import files
from notables.output import write_rows
from notables.pages import RawPage, parse, read_pages
from notables.records import Page

BOOKS = DATA / "books"
LONG_PARAGRAPH_WORDS = 120
NOT_BODY = """.pagenum, .pageno, .fnanchor, sup, .footnote, .footnotes, .caption, .sidenote, .figcenter, .figleft,
.figright, blockquote:has(> small), table, ul, ol, style"""
NOT_ARTICLE = (
    "table, figure, .thumb, .reference, .mw-ref, .references, .reflist, .navbox, .hatnote, style, .mw-editsection"
)
_LICENCE = re.compile(r"End of (?:the )?Project Gutenberg|\*\*\* ?END OF", re.IGNORECASE)
_BACK_MATTER = re.compile(r"(?:INDEX|BIBLIOGRAPHY|LIST OF BOOKS|NOTES AND REFERENCES|FOOTNOTES$|NOTES\.?$)[^a-z]*$")
_ASIDE = re.compile(
    r"\[(?:Illus|Footnote|Sidenote)(?:[^\[\]]|\[[^\[\]]*\])*\]|^ *\[\d+\] (?:.+\n)+|^Footnote \d+:\n(?:\n? .*\n)+", re.M
)

Runs = Counter[tuple[str, ...]]


def runs(paragraphs: list[str]) -> Runs:
    split = (re.findall(r"[^\W\d_]+", paragraph.lower()) for paragraph in paragraphs)
    return Counter(run for words in split for run in zip(words, words[1:], words[2:], strict=False))


def read_runs(page: Page) -> Runs:
    return runs([" ".join(text for s in page.sections for text in (s.title, *(p.text for p in s.paragraphs)))])


def share(part: Runs, whole: Runs) -> float:
    """Of the whole's runs, the share that the part has."""
    return round((part & whole).total() / max(whole.total(), 1), 4)


def paragraphs_of(path: Path, everything: bool) -> list[str]:
    text = files.read_text(path)
    if path.suffix != ".htm":
        return [" ".join(part.split()) for part in re.split(r"\n\s*\n", text if everything else _ASIDE.sub("", text))]
    tree = LexborHTMLParser(text)
    for node in tree.css(".pagenum, .pageno" if everything else NOT_BODY):
        node.decompose(recursive=False)
    return [" ".join(node.text().split()) for node in tree.css("p, pre, li, h1, h2, h3, h4, div:not(:has(p, div, li))")]


def back_matter(paragraphs: list[str]) -> tuple[int, int]:
    """Where the index or other back matter starts, and where the licence does."""
    licence = next(at for at, text in enumerate(paragraphs) if at > 50 and _LICENCE.search(text))
    ends = list(accumulate(map(len, paragraphs[:licence])))
    middle = bisect(ends, ends[-1] // 2)
    return next((at for at in range(middle, licence) if _BACK_MATTER.match(paragraphs[at])), licence), licence


def without_book_lists(paragraphs: list[str]) -> Iterator[str]:
    """Some books end each chapter with a list of books, under "REFERENCES"."""
    listing = False
    for text in paragraphs:
        listing = text.startswith("REFERENCES") or (listing and not text.isupper())
        if not listing:
            yield text


def book_row(path: Path) -> dict[str, object]:
    prose, everything = paragraphs_of(path, everything=False), paragraphs_of(path, everything=True)
    is_long = [len(t.split()) > LONG_PARAGRAPH_WORDS and t.count("--") + t.count("—") < 3 for t in prose]
    chapters = [
        at for at, text in enumerate(prose) if re.match(r"(?i:chapter (?:I|1|one)\b)|(?:I|1)\b\.?(?: [A-Z]{2}|$)", text)
    ]
    start = next((at for at in chapters if any(is_long[at : at + 8]) and sum(is_long[:at]) < 30), is_long.index(True))
    body = runs(list(without_book_lists(prose[start : back_matter(prose)[0]])))
    end, licence = back_matter(everything)
    index = next((at for at in range(end, licence) if everything[at].startswith("INDEX")), licence)
    entries = [text for text in everything[index:licence] if re.search(r", \d{1,3}[,;]", text)]
    (page,) = read_pages(path)
    read = read_runs(page)
    whole = {paragraph.text for section in page.sections for paragraph in section.paragraphs}
    return {
        "book": str(path.relative_to(BOOKS)),
        "body words": body.total(),
        "share read": share(read, body),
        "licence paragraphs read": sum(text in whole for text in everything[licence:] if len(text) > 20),
        "index entries read": sum(text in whole for text in entries),
    }


def web_rows() -> Iterator[dict[str, object]]:
    """Wikipedia's pages are disguised, so that the reader for other sites is used. The article is their paragraphs."""
    saved = [*(DATA / "history/articles").glob("*.html"), *(DATA / "wikipedia/parsoid").iterdir()]
    for name, paths in (("encyclopedia articles", saved), ("books", list(BOOKS.glob("*.htm")))):
        wanted: Runs = Counter()
        found: dict[str, Runs] = {"notables": Counter(), "trafilatura": Counter()}
        for path in paths:
            html = files.read_text(path)
            tree = LexborHTMLParser(html)
            for node in tree.css(NOT_BODY if name == "books" else NOT_ARTICLE):
                node.decompose(recursive=False)
            root = tree.css_first("#mw-content-text") or tree.body
            texts = [" ".join(node.text().split()) for node in root.css("p, h2, h3, h4, pre")]
            wanted += runs(texts[: back_matter(texts)[0]] if name == "books" else texts)
            disguised = re.sub("mw[-:]|bodyContent", "x-", html)
            found["notables"] += read_runs(parse(RawPage("html", disguised, str(path), "")))
            found["trafilatura"] += runs(
                [trafilatura.extract(disguised, include_comments=False, include_tables=False) or ""]
            )
        for reader, got in found.items():
            yield {
                "pages": f"{len(paths)} {name}",
                "reader": reader,
                "recall": share(got, wanted),
                "precision": share(wanted, got),
            }


if __name__ == "__main__":
    write_rows(book_row(path) for pattern in ("*.htm", "text/*", "training/*") for path in sorted(BOOKS.glob(pattern)))
    write_rows(web_rows())
