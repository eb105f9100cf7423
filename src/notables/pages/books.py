"""What a book in plain text has around its prose: a title page, contents, running heads, footnotes and a licence."""

import re
from collections import Counter
from itertools import dropwhile

from notables.pages import lines
from notables.pages.words import WORDS

MIN_PROSE_WORDS = 12
MAX_ROWS_UNDER_CHAPTER = 6
"""Between a chapter's heading and its first long sentence: a title, years, a motto."""
MIN_RUNNING_HEADS = 3

_GUTENBERG_START = re.compile(r"^\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG.*", re.MULTILINE)
_GUTENBERG_END = re.compile(
    r"^(?:\*\*\* ?END OF TH(?:E|IS) PROJECT GUTENBERG|End of (?:the )?Project Gutenberg)", re.MULTILINE
)
_GUTENBERG_TITLE = re.compile(r"^Title: *(\S.*)", re.MULTILINE)
_ASIDE = re.compile(r"\[(?:Illustration|Footnote|Sidenote|Transcriber)\b(?:[^\[\]]|\[[^\[\]]*\])*+\]")
_ITALICS = re.compile(r"(?<!\w)_([^_]{1,200})_(?!\w)")
_FOOTNOTE_MARK = re.compile(r"\[\d{1,4}\]")
_BARE_FOOTNOTE_MARK = re.compile(r"""\.(?:(?<=[a-z]{4}\.)|(?<=[a-z]{3}["”)]\.))\d{1,3}(?=\s[A-Z]|\n\n)""")
_NUMBER = rf"(?:the )?(?:{'|'.join(sorted(WORDS['number_stems']))})[a-z]{{0,6}}"
_CHAPTER = re.compile(
    rf"(?:CHAPTER|Chapter|BOOK|Book|PART|Part|LECTURE|Lecture) (?:\d+|[IVXLC]+|(?i:{_NUMBER}))(?:$|[.:—-]| [–—A-Z-])"
    r"|[IVXLC]+\.?$"
)
_FIRST_CHAPTER = re.compile(r"(?:\w+ )?(?:1|I|one|the first)\b", re.IGNORECASE)
_DATED_NOTE = re.compile(r"\d{1,4}\W+\w")
_CONTENTS = re.compile(r"\s*(?:table of )?contents\b(?: of vol.{1,20})?[.:]?", re.IGNORECASE)


def is_chapter(line: str) -> bool:
    """Whether a line is a heading such as "CHAPTER IV." or "Book 2: The Normans"."""
    return len(line) <= lines.MAX_HEADING_LENGTH and _CHAPTER.match(line) is not None


def own_text(text: str) -> tuple[str, str | None]:
    """The text without what printers and Project Gutenberg add to it, and the title that the latter gives."""
    title = None
    if start := _GUTENBERG_START.search(text):
        title = _GUTENBERG_TITLE.search(text, 0, start.start())
        text = _GUTENBERG_END.split(text[start.end() :], maxsplit=1)[0]
    if "\f" in text:
        text = _without_running_heads(text)
    if "[" in text:
        text = _ASIDE.sub("", text)
    if "_" in text:
        text = _ITALICS.sub(r"\1", text)
    return _BARE_FOOTNOTE_MARK.sub(".", text), title[1].strip() if title else None


def own_paragraphs(rows: list[str]) -> list[str]:
    """Without footnotes; and, if there are chapters, without the title page and the table of contents."""
    marks = {mark for row in rows if "[" in row for mark in _FOOTNOTE_MARK.findall(row.lstrip(), 1)}
    rows = [row for row in rows if row.lstrip().partition(" ")[0] not in marks]
    if not any(is_chapter(row.strip()) for row in rows):
        return rows
    rows = list(dropwhile(_is_on_title_page, rows))
    contents = next((at for at, row in enumerate(rows) if _CONTENTS.fullmatch(row)), len(rows))
    prose = next((at for at in range(contents, len(rows)) if _is_running_prose(rows[at])), None)
    if prose is None:
        return rows
    near = range(max(contents, prose - MAX_ROWS_UNDER_CHAPTER), prose)
    openings = [at for at in near if is_chapter(rows[at].strip()) and _FIRST_CHAPTER.match(rows[at].strip())]
    return rows[:contents] + rows[max(openings, default=max(prose - 1, contents + 1)) :]


def _is_on_title_page(row: str) -> bool:
    line = row.strip()
    if is_chapter(line) or _CONTENTS.fullmatch(line) or _DATED_NOTE.match(line):
        return False
    is_label = not lines.ends_sentence(line) and lines.reads_as_heading(line)
    return is_label or line.isupper() or lines.is_imprint(line) or line.startswith("Produced by ")


def _is_running_prose(row: str) -> bool:
    """Unlike an entry of the contents, which lists a chapter's subjects between dashes, or ends in a page number."""
    words = row.split()
    dashes = row.count("--") + row.count("—")
    mostly_lower = 2 * sum(word.islower() for word in words) > len(words)
    return len(words) >= MIN_PROSE_WORDS * max(dashes, 1) and mostly_lower and lines.ends_sentence(lines.clean(row))


def _without_running_heads(text: str) -> str:
    """Text from a PDF has a form feed after each page, and a page's first or last line may be its head or number."""
    pages = [page.strip("\n").split("\n") for page in text.split("\f") if page.strip()]
    heads = Counter(_unnumbered(row) for page in pages for row in {page[0], page[-1]})
    for page in pages:
        for edge in (0, -1):
            head = _unnumbered(page[edge]) if page else ""
            if page and (not head or heads[head] >= MIN_RUNNING_HEADS) and not is_chapter(page[edge].strip()):
                del page[edge]
    return "\n".join("\n".join(page).strip("\n") for page in pages)


def _unnumbered(row: str) -> str:
    return row.strip("0123456789-–|[] \t")
