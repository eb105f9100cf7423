"""Cutting paragraphs into sentences, without cutting a name or a date."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from notables.pages.inline import moved
from notables.pages.lines import MAX_HEADING_LENGTH, has_verb
from notables.pages.words import WORDS
from notables.records import Link, Page, PageStart, Paragraph, Sentence

_BEFORE_NAMES = WORDS["before_names"]
_BEFORE_NUMBERS = WORDS["before_numbers"]
_MAY_END = WORDS["may_end"]
_OPENERS = WORDS["openers"]
_NUMBERED = WORDS["numbered"]
_OF_DATES = WORDS["of_dates"]

# The second branch is a stop that lost its space, as in "by 1810.The war".
_STOP = re.compile(
    r"""[.!?…](?:["'”’)\]]{0,3} (?=["'“‘(\[]{0,2}([^\W_]{1,20}\.?))|(?<=[a-z\d)]{2}\.)(?=([A-Z][a-z]{1,19}) ))"""
)
_INITIALS = re.compile(r"(?:[^\W\d]{1,2}\.-?)*[^\W\d]")
_NUMERAL = re.compile(r"[IVX](?<= .)(?:[IVX]{1,4}\b|(?![\w.]))")
_LINE = re.compile(r"[^\n]+")
_STOP_AND_DASH = re.compile(r"""\.["”]? ?(?:--|—) ?(?=["“]?[A-Z].{15})""")
_WORD = re.compile(r"\b(?![IVXL]+\b)[^\W\d_]{3,}")
_LOOK_BACK = 40
_ERAS = frozenset(("B.C", "A.D", "B.C.E", "C.E"))
_CLAUSE_START = re.compile(r"[,;:] | (?:and|but|that) ")
_CLAUSE_LENGTH = 200
_LEADS_ON = frozenset(("when", "after", "before", "while", "as", "if", "since", "though", "although", "until"))


def sentences(page: Page) -> list[Sentence]:
    """The page's sentences. "Mr. Pitt", "J. R. Oppenheimer" and "c. 912" stay whole; "Charles V." can end one."""

    numbered = _numbered_names(paragraph.text for section in page.sections for paragraph in section.paragraphs)
    return [
        Sentence(
            paragraph.text[start:end],
            links,
            section_number,
            paragraph_number,
            start,
            paragraph.pages and _pages(paragraph.pages, start, end),
            paragraph.note,
        )
        for section_number, section in enumerate(page.sections)
        for paragraph_number, paragraph in enumerate(section.paragraphs)
        for start, end, links in _spans(paragraph, numbered)
    ]


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence of a plain text, by the same rules. A line's end also ends a sentence."""
    numbered = _numbered_names([text])
    return [
        (line.start() + start, line.start() + end)
        for line in _LINE.finditer(text)
        for start, end, _ in _spans(Paragraph(line[0]), numbered)
    ]


def _numbered_names(texts: Iterable[str]) -> Callable[[], frozenset[str]]:
    """A function for the words that the texts put a Roman numeral after. They are sought only if it is called."""

    @cache
    def numbered() -> frozenset[str]:
        numerals = (numeral for text in texts for numeral in _NUMERAL.finditer(text))
        return frozenset(_words_before(numeral, 0)[-2] for numeral in numerals)

    return numbered


def _pages(pages: tuple[PageStart, ...], start: int, end: int) -> tuple[PageStart, ...]:
    """The pages of the characters from ``start`` to ``end``, counted from ``start``."""
    if len(pages) == 1:
        return pages
    first, last = (bisect_right(pages, offset, key=lambda page: page.offset) for offset in (start, end - 1))
    return tuple(PageStart(max(offset - start, 0), label) for offset, label in pages[first - 1 : last])


def _spans(paragraph: Paragraph, numbered: Callable[[], frozenset[str]]) -> Iterator[tuple[int, int, tuple[Link, ...]]]:
    text, links = paragraph.text, paragraph.links
    start = first = following = 0
    if (heading := _run_in_heading(text)) and not any(link.start < heading < link.end for link in links):
        start, first = heading, sum(link.end <= heading for link in links)
        yield 0, len(text[:heading].rstrip()), links[:first]
    for stop in _STOP.finditer(text, start):
        while following < len(links) and links[following].end <= stop.end():
            following += 1
        inside_link = following < len(links) and links[following].start <= stop.start()
        if not inside_link and _ends_sentence(stop, start, numbered):
            yield start, stop.end() - stop[0].endswith(" "), moved(links[first:following], start)
            start, first = stop.end(), following
    if start < len(text):
        yield start, len(text), moved(links[first:], start)


def _run_in_heading(text: str) -> int:
    """The length of the heading that opens "12. Fall of the town, 1453.--The walls were weak."; 0 if there is none.

    A diary's "3 May.--" is none, since it dates what follows. Nor is the first of a chapter's list of contents.
    """
    found = _STOP_AND_DASH.search(text, 0, MAX_HEADING_LENGTH)
    if not found or _STOP_AND_DASH.search(text, found.end(), found.end() + MAX_HEADING_LENGTH):
        return 0
    words = _WORD.findall(text, 0, found.start())
    is_a_label = text[0].isalnum() and not _OF_DATES.issuperset(words) and "--" not in text[: found.start()]
    return found.end() if is_a_label and "—" not in text[: found.start()] else 0


def _ends_sentence(stop: re.Match[str], start: int, numbered: Callable[[], frozenset[str]]) -> bool:
    following = stop[1] or stop[2]
    if following[0].islower():
        return False
    opens = following in _OPENERS or following == "A"
    *earlier, word = _words_before(stop, start)
    word = word.rpartition("(")[2].rpartition("–")[2].rpartition("—")[2].lstrip("\"'“‘[")
    if stop[0] == ". " and stop.string[stop.end()] == "(" and following[0].isdigit() and set(word) <= set("IVXL"):
        return False  # "Leo III. (717-741)"
    if not word and earlier and not earlier[-1].endswith("."):
        return True  # Dropped markup left a space before the stop.
    if stop[2] or stop[0][0] != "." or word.endswith(".") or not word:
        return opens or (stop[0] in ("? ", "! ") and not following[0].isdigit())
    if stop[0] != ". ":
        return opens or not (word in _MAY_END or _is_initials(word))
    if word.rpartition("-")[2] in _BEFORE_NAMES or (word in _BEFORE_NUMBERS and following[0].isdigit()):
        return False
    if word in ("I", "V", "X") and earlier and earlier[-1][:1].isupper() and not following.endswith("."):
        return opens or earlier[-1] in _NUMBERED or not numbered().isdisjoint((earlier[-1], following))
    if word in _ERAS and not following[0].isdigit():
        return opens or _is_whole_clause(stop.string[max(start, stop.start() - _CLAUSE_LENGTH) : stop.start()])
    if word in _MAY_END or _is_initials(word):
        return opens
    return bool(earlier) or not word.isdigit()


def _is_whole_clause(text: str) -> bool:
    """Whether a sentence can end after these words: "He died in 44 B.C", but not "When he died in 44 B.C"."""
    words = _CLAUSE_START.split(text)[-1].split()
    return has_verb(words) and _LEADS_ON.isdisjoint(map(str.lower, words))


def _words_before(match: re.Match[str], start: int) -> list[str]:
    return match.string[max(start, match.start() - _LOOK_BACK) : match.start()].rsplit(" ", 2)


def _is_initials(word: str) -> bool:
    return _INITIALS.fullmatch(word) is not None
