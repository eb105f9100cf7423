"""Files of triples: N-Triples, Turtle, and the tab-separated files of YAGO 2 and 3."""

import re
from collections.abc import Iterator
from io import BufferedReader, RawIOBase
from typing import Any
from urllib.parse import quote

from notables import files
from notables.errors import InputError
from notables.knowledge.formats.lines import BAD_LINES, Block, blocks
from notables.knowledge.formats.triples import Triple
from notables.knowledge.keys import YAGO
from notables.knowledge.vocabulary import expand
from notables.report import Report

_IRI = r'[^\x00-\x20<>"{}|^`]++'
_BLANK = r'_:[^\s<"]*[^\s<".]'
_STRING = r'"((?:[^"\\\n]++|\\.)*+)"'
_LANGUAGE = r"@([a-zA-Z]{1,8}+(?:-[a-zA-Z0-9]{1,8}+)*+)"
_GAP = r"[ \t]*+"
# One match a line: a triple, a line to pass over (a comment, or a fact about a fact), or a bad line.
_LINE = re.compile(
    rf"{_GAP}(?:(?:<({_IRI})>|{_BLANK}){_GAP}<({_IRI})>{_GAP}"
    rf"(?:<({_IRI})>|{_STRING}(?:{_LANGUAGE}|\^\^<{_IRI}>)?|{_BLANK}){_GAP}\.{_GAP}(?:#.*+)?\r?\n"
    r"|(?:#|<<).*+\n|\r?\n|(.++)\n)"
)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|U([0-9a-fA-F]{8})|(.))")
_ESCAPED = {"t": "\t", "b": "\b", "n": "\n", "r": "\r", "f": "\f", '"': '"', "'": "'", "\\": "\\"}
_ANNOTATION = re.compile(r"^<<[ \t].*", re.MULTILINE)
_YAGO_STRING = re.compile(rf"{_STRING}(?:{_LANGUAGE}|\^\^.+)?")


def is_ntriples(head: str) -> bool:
    """DBpedia calls its N-Triples files ``.ttl``, and those are read several times as fast as Turtle."""
    if re.search(r"(?im)^[ \t]*+@?(?:prefix|base)\b|[;,][ \t]*+\r?$", head):
        return False
    lines = _LINE.findall(head[: head.rfind("\n") + 1] or head + "\n")
    return sum(bool(line[1]) for line in lines) > sum(bool(line[-1]) for line in lines)


def read_ntriples(block: Block, report: Report) -> Iterator[Triple]:
    """A bad line is counted and located, and the rest is read."""
    lines = _LINE.findall(block.text(report))
    for number, (subject, predicate, iri, text, language, bad) in enumerate(lines, block.first):
        if bad:
            block.skip(number, "not a triple: a bad IRI, literal or language tag, or no final dot", report)
        elif subject and (value := iri or text):
            if "\\" in value or "\\" in subject:
                try:
                    subject, value = _unescape(subject), _unescape(value)
                except ValueError as error:
                    block.skip(number, str(error), report)
                    continue
            yield subject, predicate, value, None if iri else language.lower()


def read_turtle(source: str, report: Report, old_yago: bool) -> Iterator[Triple]:
    """A bad statement is counted and located. The IRIs of YAGO 2 and 3 break the rules, so those are not checked."""
    from pyoxigraph import Literal, NamedNode, RdfFormat, parse

    base = f"file:///{quote(files.stem(source))}"  # For ids such as <#me>. It is the same wherever the file lies.
    quads = parse(BufferedReader(_Statements(source, report)), RdfFormat.TURTLE, base_iri=base, lenient=old_yago)
    last_bad_line = None
    while True:
        try:
            for quad in quads:
                if type(subject := quad.subject) is NamedNode:
                    if type(value := quad.object) is Literal:
                        yield subject.value, quad.predicate.value, value.value, value.language or ""
                    elif type(value) is NamedNode:
                        yield subject.value, quad.predicate.value, value.value, None
            return
        except SyntaxError as error:
            if error.lineno != last_bad_line:
                report.skip(InputError(source, error.msg.partition(": ")[2][:200], error.lineno), BAD_LINES)
            last_bad_line = error.lineno
        except MemoryError:  # How the parser reports the end of its buffer.
            raise InputError(source, "a term of more than 16 MB; check the quotes") from None


def read_yago_table(block: Block, report: Report) -> Iterator[Triple]:
    """Rows of a fact's id (which may be missing), subject, predicate and object; or pairs of an entity and a type."""
    for number, line in block.lines(report):
        cells = line.rstrip().split("\t")
        try:
            if len(cells) == 2 and cells[1].lstrip("<").startswith(("wordnet_", "wikicat")):
                cells = [f"<{cells[0].strip('<>')}>", "rdf:type", f"<{cells[1].strip('<>')}>"]
            if len(cells) < 3:
                raise ValueError("not a row of a subject, a predicate and an object")
            subject, predicate, value = cells[1:4] if len(cells) > 3 else cells
            if not value.startswith('"'):
                yield _yago_iri(subject), _yago_iri(predicate), _yago_iri(value), None
            elif string := _YAGO_STRING.fullmatch(value):
                yield _yago_iri(subject), _yago_iri(predicate), _unescape(string[1]), (string[2] or "").lower()
            else:
                raise ValueError("a bad literal or language tag")
        except ValueError as error:
            block.skip(number, str(error), report)


def _yago_iri(term: str) -> str:
    if not term.startswith("<"):
        return expand(term)
    name = _unescape(term[1:-1])
    return name if name.startswith(("http://", "https://")) else YAGO + name


def _unescape(text: str) -> str:
    def character(escape: re.Match[str]) -> str:
        return _ESCAPED[escape[3]] if escape[3] else chr(int(escape[1] or escape[2], 16))

    try:
        # By way of UTF-16, since older dumps write a character above U+FFFF as two escapes.
        return _ESCAPE.sub(character, text).encode("utf-16", "surrogatepass").decode("utf-16") if "\\" in text else text
    except (KeyError, ValueError, OverflowError):
        raise ValueError("a bad escape") from None


class _Statements(RawIOBase):
    """A Turtle file without the facts about facts, which YAGO 4.5 writes in a syntax of its own."""

    def __init__(self, source: str, report: Report) -> None:
        self._texts = (block.text(report) for block in blocks(source, report))
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self._rest:
            self._rest = memoryview(_ANNOTATION.sub("", next(self._texts, "")).encode())
        size = min(len(buffer), len(self._rest))
        buffer[:size], self._rest = self._rest[:size], self._rest[size:]
        return size
