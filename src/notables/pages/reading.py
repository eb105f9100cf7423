"""From sources to pages, in one step or in two."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from notables import files
from notables.errors import InputError, NotablesError
from notables.files import Source
from notables.pages import extracted, inline, marks, plain
from notables.pages.addresses import is_address
from notables.pages.assembly import to_page
from notables.pages.book import Book
from notables.pages.documents import RawPage, documents
from notables.pages.outline import LeftOut, Outline
from notables.pages.own_output import is_own_output
from notables.pages.problems import Unreadable
from notables.pages.words import WORDS
from notables.records import Page
from notables.report import WORDS_LEFT_OUT, WORDS_READ, Report

# These modules load heavy libraries, so each is imported when it is first needed.
_READERS = {"html": "webpage", "markdown": "markdown", "pdf": "pdf", "epub": "epub", "docx": "word"}


def read_pages(sources: Source | Iterable[Source], report: Report | None = None) -> Iterator[Page]:
    """The pages of files, folders, Wikipedia addresses and "-" (standard input), in order, redirects included.

    With a report, a source that cannot be read is recorded there and the others go on; without, it raises.
    """
    for raw in read_raw(sources, report):
        if page := parse(raw, report):
            yield page


def read_raw(sources: Source | Iterable[Source], report: Report | None = None) -> Iterator[RawPage]:
    """The cheap half of `read_pages`: documents that `parse` can finish in other processes."""
    listed = files.listed(sources)
    for given in listed:
        found = [str(given)] if is_address(given) else article_files(given, report)
        if not found:
            _fail(InputError(given, "the folder holds no text files"), report)
        for source in found:
            try:
                raws: Iterable[RawPage] = _fetched(source) if is_address(source) else documents(source, report)
                if isinstance(given, Book):
                    is_alone = len(listed) == len(found) == 1
                    raws = (raw._replace(book=given, is_alone=is_alone and raw.line is None) for raw in raws)
                yield from raws
            except NotablesError as problem:
                _fail(problem, report)


def article_files(source: Source, report: Report | None = None) -> list[str]:
    """The file itself, or a folder's files without pictures, tables, our own output and a saved page's parts."""
    found = list(files.walk([source]))
    if found == [str(source)]:
        return found
    parts = {f"{Path(file).with_suffix('')}_files" for file in found if files.suffix(file) in (".html", ".htm")}
    kept = [f for f in found if files.suffix(f) not in WORDS["companions"] and str(Path(f).parent) not in parts]
    texts = [file for file in kept if not (files.on_disk(file).is_file() and is_own_output(file))]
    if report:
        for what, number in (("other files", len(found) - len(kept)), ("earlier results", len(kept) - len(texts))):
            if number:
                report.count(f"{what} passed over", number)
    return texts


def parse(raw: RawPage, report: Report | None = None) -> Page | None:
    """The costly half of `read_pages`. None if the document cannot be read and the report has been told why."""
    try:
        page, left_out, not_found = to_page(read_outline(raw, report), raw.source, raw.book)
        if not_found and raw.is_alone:
            raise InputError(raw.source, f"no heading or paragraph of the work opens with {not_found[0]!r}")
        if report:
            for words in not_found:
                report.count(f"articles without {words!r}")
            _count(page, left_out, raw.book, report)
        if raw.line is None and not page.redirect and not any(section.paragraphs for section in page.sections):
            raise InputError(raw.source, "holds no prose")
    except InputError as problem:
        if report and raw.line:
            report.skip(problem, "pages skipped")
        else:
            _fail(problem, report)
        return None
    return page


def _count(page: Page, left_out: list[LeftOut], book: Book | None, report: Report) -> None:
    texts = (text for section in page.sections for text in (section.title, *(p.text for p in section.paragraphs)))
    report.count(WORDS_READ, sum(text.count(" ") + 1 for text in texts if text))
    words: Counter[str] = Counter()
    for kind, marked in left_out:
        text = " ".join(inline.plain(marks.without(marked)).split())
        words[kind] += text.count(" ") + bool(text)
        if text and book and book.show_left_out:
            report.left_out.append((page.source, str(kind), text))
    for name, number in (+words).items():
        report.count(f"{WORDS_LEFT_OUT} {name}", number)


@contextmanager
def _named(raw: RawPage) -> Iterator[None]:
    """Gives a reader's refusal the file's name."""
    try:
        yield
    except Unreadable as error:
        raise InputError(raw.source, error.problem, raw.line or error.line) from None


def read_outline(raw: RawPage, report: Report | None = None) -> Outline:
    """All that a document holds, before its apparatus is told from its prose."""
    with _named(raw):
        if raw.format == "plain":
            return plain.read(raw.text, raw.title)
        if raw.format == "extracted":
            return extracted.read(raw.text, raw.title)
        if raw.format == "wikitext":
            from notables.pages import wikitext

            return wikitext.read(raw.text, raw.title, report or Report())
        reader = import_module(f"notables.pages.{_READERS[raw.format]}")
        outline: Outline = reader.read(raw.data or raw.text, raw.title)
    if report and outline.pages_without_text:
        report.count("scanned pages without text", outline.pages_without_text)
    return outline


def _fetched(address: str) -> list[RawPage]:
    from notables.pages.wikipedia import fetch_page

    return [fetch_page(address)]


def _fail(problem: NotablesError, report: Report | None) -> None:
    if report is None:
        raise problem
    report.fail(problem)
