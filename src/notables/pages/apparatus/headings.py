"""The headings under which apparatus is to be expected."""

import re
from functools import lru_cache

from notables.pages import inline, lines
from notables.pages.outline import Apparatus, Block
from notables.pages.words import WORDS

_KINDS = {
    heading: kind
    for name, kind in (
        ("references_when_last", Apparatus.REFERENCES),
        ("references", Apparatus.REFERENCES),
        ("notes", Apparatus.FOOTNOTES),
        ("contents", Apparatus.CONTENTS),
        ("comments", Apparatus.COMMENTS),
        ("notices", Apparatus.NOTICES),
    )
    for heading in WORDS[name]
}
_CHAPTER_NUMBER = re.compile(r"^(?:chapter|appendix) \w{1,5}[.:] ")
_PARTS = re.compile(r", and |, | and | & |/")
_COUNTED_COMMENTS = re.compile(r"(?:\d+|one) (?:response|repl[yi]e?|thought)s?(?: (?:to|on) [“\"].*)?", re.IGNORECASE)
"""Without the count, "Responses" is as likely to be a section of the work."""
_PATTERNS = {
    Apparatus.INDEX: r"(?:\w+ )?index(?: (?:of|to) .*)?",
    Apparatus.CONTENTS: r"(?:table of )?contents of .*|list of (?:\S+ ){0,3}(?:illustrations|maps|plates)\b.*",
    Apparatus.FOOTNOTES: r"(?:foot|end)?notes (?:to|for) (?:chapter|part|book) .*",
    Apparatus.REFERENCES: r"(?:\w+ )?bibliograph(?:y|ical note)\b\D*|list of .*(?:authorities|books).*",
    Apparatus.NOTICES: r"transcriber.{0,2} (?:notes?|amendments|corrections)|typographical errors .*",
    Apparatus.COMMENTS: r"comments|(?:comments|responses|replies) \(\d+\)",
}
_ANY_PATTERN = re.compile("|".join(f"(?P<{kind.name}>{pattern})" for kind, pattern in _PATTERNS.items()))


def key(title: str) -> str:
    return inline.plain(title).lower().strip(' .:"').lstrip("0123456789. ")


@lru_cache(maxsize=4096)
def suspected(title: str) -> Apparatus | None:
    """The kind of apparatus that a heading such as "Notes and references" announces, if any."""
    if len(title) > lines.MAX_HEADING_LENGTH:
        return None
    if _COUNTED_COMMENTS.fullmatch(title):
        return Apparatus.COMMENTS
    name = _CHAPTER_NUMBER.sub("", key(title))
    if name in _KINDS:
        return _KINDS[name]
    kinds = {_KINDS.get(part) for part in _PARTS.split(name)}
    if None not in kinds:
        return Apparatus.FOOTNOTES if Apparatus.FOOTNOTES in kinds else min(filter(None, kinds))
    found = _ANY_PATTERN.fullmatch(name)
    return Apparatus[found.lastgroup] if found and found.lastgroup else None


def is_also_a_subject(title: str) -> bool:
    """Whether a heading, such as "Sources", is as likely to stand over prose early in an article."""
    return set(_PARTS.split(key(title))) <= WORDS["references_when_last"] or key(title) in WORDS["references_when_last"]


def announced(block: Block) -> Apparatus | None:
    """`suspected` for a block. Many books set such a heading as a line in capitals, or in the head of a table."""
    if block.kind in ("heading", "term"):
        return suspected(block.text)
    if len(block.text) <= lines.MAX_HEADING_LENGTH and block.kind in ("prose", "header", "row"):
        text = block.whole_text.strip()
        return suspected(text) if text.isupper() or text.endswith(":") else None
    return None
