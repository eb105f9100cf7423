"""Reading a collection: JSON Lines or TREC text."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from notables import files
from notables.errors import InputError
from notables.files import Source
from notables.pages.json_lines import FIELDS, json_objects, lowered
from notables.session.fields import document_in, identifier
from notables.session.records import Document

_DOC_TAG = re.compile(r"(</?DOC(?:\s[^<>]*)?>)", re.IGNORECASE)
_DOCNO = re.compile(r"<DOCNO>([^<]*)</DOCNO>", re.IGNORECASE)
_TITLE = re.compile(r"<(TITLE|HEADLINE|HEAD|HL)>([^<]*)</\1>", re.IGNORECASE)
_NOT_TEXT = re.compile(r"<(DOCNO|DOCID|DOCOLDNO|DOCHDR)>[^<]*</\1>|<[/!a-z][^<>]*>", re.IGNORECASE)


def is_markup(source: Source) -> bool:
    """Whether the first thing in the file is a tag. TREC's files have no ending to go by."""
    if str(source) == files.STDIN or Path(source).is_fifo():
        raise InputError(source, "this is read more than once, so it must be a file and not a pipe")
    return next((line.lstrip()[0] for _, line in files.lines(source) if line.strip()), "") == "<"


def read_collection(sources: Iterable[Source]) -> Iterator[Document]:
    """The documents of files and folders, one at a time."""
    for source in files.walk(sources):
        yield from _trec_text(source) if is_markup(source) else _json_lines(source)


def _json_lines(source: str) -> Iterator[Document]:
    has_text, fields_of_text = None, (*FIELDS["title"], *FIELDS["text"])
    for number, fields in json_objects(source):
        has_text = has_text or not lowered(fields).keys().isdisjoint(fields_of_text)
        try:
            yield document_in(fields)
        except ValueError as error:
            raise InputError(source, str(error), number) from None
    if has_text is False:
        raise InputError(source, f"no document has any of the fields {', '.join(fields_of_text)}")


def _trec_text(source: str) -> Iterator[Document]:
    start, size, pieces = 0, 0, list[str]()
    for number, line in files.lines(source):
        for place, piece in enumerate(_DOC_TAG.split(line)):
            if place % 2 == 0:
                if start:
                    pieces.append(piece)
                    size += len(piece) + 1
            elif piece.startswith("</") != bool(start):
                raise InputError(source, "<DOC> and </DOC> do not pair up", number)
            elif start:
                yield _trec_document("\n".join(pieces), source, start)
                start, size, pieces = 0, 0, []
            else:
                start = number
        if size > files.MAX_TEXT_BYTES:
            raise InputError(source, f"a document of more than {files.MAX_TEXT_BYTES >> 20} MB", start)
    if start:
        raise InputError(source, "this <DOC> has no </DOC>; the file may be cut off", start)


def _trec_document(body: str, source: str, line: int) -> Document:
    docno, title = _DOCNO.search(body), _TITLE.search(body)
    text = _NOT_TEXT.sub(" ", _TITLE.sub(" ", body, count=1))
    try:
        return Document(identifier(docno and docno[1], "<DOCNO>"), text, title[2] if title else "")
    except ValueError as error:
        raise InputError(source, str(error), line) from None
