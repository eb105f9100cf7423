"""Telling headings, list items and sentences apart where there is no markup to say so."""

import re

from notables.pages import inline
from notables.pages.words import WORDS

MAX_HEADING_LENGTH = 100
MAX_HEADING_WORDS = 14
SURE_HEADING_WORDS = 4

BULLET = re.compile(r"(?:[*•·▪◦‣–—-]|\d{1,2}[.)]) ")
_VERBS = WORDS["verbs"]
_BEFORE_ADJECTIVES = ("of", "the", "The", "a", "A", "in", "to", "for")
_NEVER_LAST = ("of", "the", "a", "and", "with", "that", "which")
_SENTENCE_END = re.compile(r"""[.!?…:;,]["'”’)\]]{0,3}(?:--|—)?$""")
_IMPRINT = re.compile(
    r"Produced by .{1,200}(?:Proofread|Gutenberg)|E-?text prepared by |Transcriber['’]s [Nn]ote|©|Copyright,? [©(\d]"
    r"|(?:Posted|Published|(?:Last )?[Uu]pdated)(?::| on| by) [^.]{1,100}$"
    r"|(?i:printed by)(?: (?:and|&|at|[A-Z][\w.]*,?)){1,15}$"
)
_UNSHOWN_LINK = re.compile(r"(?i)\[\[:?(?:File|Image|Category):(?:[^\[\]]|\[\[[^\[\]]*\]\])*+\]\]|\[ \[update\]\]")
_WIKI_LINK = re.compile(r"\[\[([^\[\]|]*)(?:\|([^\[\]]*))?\]\]([a-z]*)")
_TAG = re.compile(r"<ref\b[^<>]*>[^<>]*</ref>|</?(?:br|ref|dl|div|span|small|nowiki|poem|onlyinclude|section)\b[^<>]*>")


def clean(line: str) -> str:
    """A line of text, tidy, with stray wiki links turned into real ones and stray tags gone."""
    if "<" in line:
        line = _TAG.sub(" ", line)
    if "[[" in line or "]]" in line:
        line = _WIKI_LINK.sub(_wiki_link, _UNSHOWN_LINK.sub("", line)).replace("[[", "").replace("]]", "")
    return inline.tidy(line)


def _wiki_link(match: re.Match[str]) -> str:
    return inline.link(inline.article_key(match[1]), (match[2] or match[1]) + match[3])


def ends_sentence(line: str) -> bool:
    return _SENTENCE_END.search(line[-7:].rstrip(inline.CLOSE)) is not None


def is_imprint(line: str) -> bool:
    """Whether a line says who made the book or the page, and when."""
    return _IMPRINT.match(line) is not None


def has_verb(words: list[str]) -> bool:
    """Whether the words hold a common verb, or a past tense. "The united realm" has neither."""
    return not _VERBS.isdisjoint(word.rstrip(".,;") for word in words) or bool(_past_tenses(words))


def _past_tenses(words: list[str]) -> list[int]:
    past = [position for position, word in enumerate(words) if word.rstrip(".,;").endswith("ed") and word.islower()]
    return [position for position in past if words[position - 1] not in _BEFORE_ADJECTIVES]


def reads_as_heading(line: str) -> bool:
    """Whether a line, less any final stop, is a label like "Fall of the monarchy" and not a statement."""
    words = (text := inline.plain(line)).split()
    if not words or len(text) > MAX_HEADING_LENGTH or len(words) > MAX_HEADING_WORDS or text[0].islower():
        return False
    if text[-1] in ",;:" or words[-1] in _NEVER_LAST or not _VERBS.isdisjoint(words):
        return False
    past = _past_tenses(words)
    return not past or (len(words) <= SURE_HEADING_WORDS and past == [len(words) - 1] and words[-2].islower())
