"""Wikitext: headings, paragraphs, lists and tables."""

import html
import re
from collections.abc import Iterator
from itertools import groupby

from notables.pages import brackets, grid, inline
from notables.pages.outline import Block, Outline
from notables.report import Report

_REDIRECT = re.compile(r"\s*#redirect\s*+:?\s*\[\[([^\[\]|\n]+)", re.IGNORECASE)
_HIDDEN = (
    "ref|references|gallery|math|chem|ce|timeline|score|graph|imagemap|syntaxhighlight|source|includeonly|mapframe"
    "|templatedata|hiero|nowiki"
)
# An element ends at the latest where the next of its kind starts; one that is never closed ends with its line.
_UNSEEN = re.compile(
    rf"<!--(?:(?:[^<-]|<(?!!--)|-(?!->))*+-->|[^\n<]*)"
    rf"|<({_HIDDEN})\b[^<>]*+(?:(?<=/)>|>(?:((?:[^<]|<(?!/?\1\b))*+)</\1\s*>|[^\n<]*))",
    re.IGNORECASE,
)
_MARKUP = re.compile(r"[\[\]{}|'<>*#=]")
_HEADING = re.compile(r"(={1,6})(.+)=")
_EXTERNAL_LINK = re.compile(r"\[(?:https?:|ftp:)?//[^\s\[\]]*+ ?([^\[\]\n]*+)\]")
_EMPHASIS = re.compile(r"'{2,}(s\b)?")
_LINE_BREAK = re.compile(r"<(?:/?br|li|/?p)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][a-zA-Z0-9]*+(?:[\s/][^<>]*)?>|__[A-Z]+__")
_SPAN = re.compile(r"(row|col)span ?= ?[\"']?(\d+)", re.IGNORECASE)
_BOX = re.compile(r"infobox|navbox|sidebar|metadata|toccolours")
_LIST_MARKS = "*#:;"


def read(text: str, title: str, report: Report) -> Outline:
    if redirect := _REDIRECT.match(text):
        return Outline(title, [], inline.article_key(html.unescape(redirect[1])) or None)
    expanded = brackets.expand(_UNSEEN.sub(_unseen, text), report)
    return Outline(title, list(_blocks([line.strip() for line in expanded.split("\n")])))


def _unseen(match: re.Match[str]) -> str:
    if (match[1] or "").lower() == "nowiki" and match[2]:
        return _MARKUP.sub(lambda mark: f"&#{ord(mark[0])};", match[2])
    return ""


def _text(wikitext: str) -> str:
    if "''" in wikitext:
        wikitext = _EMPHASIS.sub(_apostrophe, wikitext)
    if "//" in wikitext:
        wikitext = _EXTERNAL_LINK.sub(r"\1", wikitext)
    if "<" in wikitext or "__" in wikitext:
        wikitext = inline.join(_TAG.sub("", piece) for piece in _LINE_BREAK.split(wikitext))
    return inline.tidy(html.unescape(wikitext))


def _apostrophe(marks: re.Match[str]) -> str:
    """``''Oda'''s`` keeps its apostrophe."""
    return "'s" if marks[1] and len(marks[0]) > len("''s") else marks[1] or ""


def _blocks(lines: list[str]) -> Iterator[Block]:
    for place, run in groupby(zip(_places(lines), lines, strict=True), key=lambda pair: pair[0]):
        texts = [line for _, line in run]
        if place == "prose":
            yield Block("prose", _text(" ".join(texts)))
        elif place == "single":
            yield from (block for line in texts for block in _single(line))
        elif not _BOX.search(texts[0]):
            yield from grid.table(_rows(texts))


def _places(lines: list[str]) -> Iterator[str]:
    """For each line: "prose", "single" if it stands for itself, or a name for the table that it is in."""
    depth = tables = 0
    for previous, line in zip(["", *lines], lines, strict=False):
        if line.lstrip(": ").startswith("{|"):
            tables += not depth
            depth += 1
        elif line.startswith("=="):
            depth = 0  # The table was never closed.
        if depth:
            yield f"table {tables}"
            depth -= line.startswith("|}")
        else:
            dated = line[:1].isdigit() and previous[:1].isdigit()
            yield "single" if not line or dated or line[0] in "*#:;=|!" or line.startswith("----") else "prose"


def _single(line: str) -> Iterator[Block]:
    if heading := _HEADING.fullmatch(line):
        yield Block("heading", _text(heading[2].strip("= ")), max(len(heading[1]), 2))
    elif line.startswith(";"):
        term, _, definition = line.lstrip("; ").partition(" : ")
        yield from (Block("term", _text(term)), Block("item", _text(definition), 1))
    elif line.startswith("|") and "||" in line:
        yield from grid.table(_rows([line]))
    elif line and line[0] in _LIST_MARKS:
        item = line.lstrip(_LIST_MARKS)
        yield Block("item", _text(item), len(line) - len(item))
    elif line and line[0] not in "|!-":
        yield Block("prose", _text(line.strip("=")))


def _rows(lines: list[str]) -> Iterator[list[grid.Cell]]:
    cells: list[tuple[bool, list[str]]] = []
    for line in [*lines, "|-"]:
        if line.lstrip(": ").startswith(("|-", "|}", "{|", "|+")):
            yield [_cell(cell_lines, is_header) for is_header, cell_lines in cells]
            cells = []
        elif line.startswith(("|", "!")):
            is_header = line[0] == "!"
            cells += [(is_header, [cell]) for cell in re.split(r"\|\||!!" if is_header else r"\|\|", line[1:])]
        elif cells:
            cells[-1][1].append(line.lstrip(_LIST_MARKS))


def _cell(lines: list[str], is_header: bool) -> grid.Cell:
    attributes, bar, content = lines[0].partition("|")
    if not bar or inline.OPEN in attributes:
        attributes, content = "", lines[0]
    spans = {kind.lower(): grid.span(number) for kind, number in _SPAN.findall(attributes)}
    text = inline.join(map(_text, [content, *lines[1:]]))
    return grid.Cell(text, is_header, spans.get("row", 1), spans.get("col", 1))
