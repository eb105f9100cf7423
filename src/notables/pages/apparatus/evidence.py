"""What a block of text looks like: a sentence, a citation, an entry of an index, a notice."""

import re
from collections.abc import Iterator

from notables.pages import inline, lines
from notables.pages.outline import Apparatus, Block

MIN_SENTENCE_WORDS = 3
LONG_PROSE_WORDS = 40
MAX_NOTICE_LENGTH = 500
WORDS_PER_CITATION_SIGN = 20
WORDS_PER_PAGE_NUMBER = 12

_HATNOTE = re.compile(
    r"[\"(]?(?:(?:Main (?:articles?|pages?)|See also|Further information|More information|Related articles?"
    r"|Sources?|See|Coordinates|Category|Categories|Full article|Read more)\"?:"
    r"|For [^.]{1,200}, see |Not to be confused with |[^.]{1,150} redirects? here\."
    r"|This (?:article|page|section|list)(?:'s lead section)? (?:is about|is part of|needs|may|does not|has|relies"
    r"|includes a|contains|possibly|is missing|is an?|requires|is empty|uses|should)\b"
    # A historian's own article can open so too, and has none of these words.
    r".*\b(?:see|series|citations?|cite|Please|help|Wikipedia|template|verif\w+|stub|expan\w+|clean-?up|issues)\b"
    r"|This is a dynamic list|This audio file was|Retrieved from \"?http|From Wikipedia, the free)"
)
_CATALOGUED = re.compile(
    r"ISBN[ :]{1,3}[\dX-]{9}|doi:10\.|Retrieved (?:on )?\w+[ -]\w+,?[ -]\d|OCLC \d|Archived from"
    r"|(?:8vo|1[268]mo|4to)\b"
)
_CATALOGUE_WORDS = ("ISBN", "doi:", "Retrieved", "OCLC", "Archived", "8vo", "2mo", "6mo", "8mo", "4to")
_CITATION_SIGN = re.compile(
    rf"{_CATALOGUED.pattern}|\b(?:pp?|[Vv]ols?|[Cc]haps?|[Nn]o)\. ?[\divxIVX]|\b\d+ vols\b"
    r"|\b(?:[Ii]bid|op\. cit|eds?|trans)\."
    r"|\bPress\b|https?://|[(,] ?(?:1[5-9]|20)\d\d[a-z]?\)[.,:]|[a-z]: [A-Z][\w&. ]{2,40}, (?:1[5-9]|20)\d\d"
    r"|[a-z.], (?:1[5-9]|20)\d\d\.|\b(?:[Ee]dited|[Tt]ranslated) by\b|\bedition\b|\$\d+\.\d\d"
)
_AUTHOR_FIRST = re.compile(r"(?:\w{2,3} )?[A-Z][\w'’-]+, (?:[A-Z]\.|[A-Z][\w-]+(?: [A-Z]\w*\.?)?(?:[.:;]| \(\d))")
_CAPTION = re.compile(r"(?i:figure|fig\.|plate) [\dIVX]+(?:\.\d+)?(?::|\.? [A-Z]|\.?--|\.?—)|\(Illustration:")
_PAGE_NUMBER = re.compile(r"[,;] \d{1,3}(?!\d|,\d{3}| [a-z]{3}| [A-Z])")
_ENDS_IN_PAGE = re.compile(r"[ .,–-](?:\d{1,3}|[ivxl]{1,6})(?: ?(?:f{1,2}|n|sq+|et seq))?[.;:,)]{0,2}$")


def is_sentence(text: str) -> bool:
    """Whether a text states something, unlike a title, a name or an entry of a list."""
    text = inline.plain(text)
    words = text.split(maxsplit=2 * LONG_PROSE_WORDS)[: 2 * LONG_PROSE_WORDS]
    lower = sum(word.islower() for word in words)
    if len(words) >= LONG_PROSE_WORDS:
        return 2 * lower > len(words)
    is_worded = len(words) >= MIN_SENTENCE_WORDS and 3 * lower >= len(words) and lines.ends_sentence(text)
    return is_worded and (lines.has_verb(words) or (lower > 12 and 3 * lower > 2 * len(words)))


def is_citation(text: str) -> bool:
    """Whether a text is made up of authors, publishers, years and pages, and does not merely mention one."""
    text = inline.plain(text)
    signs = len(_CITATION_SIGN.findall(text)) + 2 * bool(_AUTHOR_FIRST.match(text))
    return signs * WORDS_PER_CITATION_SIGN > text.count(" ") and not (signs == 1 and _is_plainly_prose(text))


def is_own_prose(text: str) -> bool:
    """Whether a text is a sentence and no citation."""
    return is_sentence(text) and not is_citation(text)


def is_long_prose(text: str) -> bool:
    return text.count(" ") >= LONG_PROSE_WORDS and is_own_prose(text) and not lines.is_imprint(text)


def _is_plainly_prose(text: str) -> bool:
    words = text.split()
    return 5 * sum(word.islower() for word in words) >= 2 * len(words) and lines.has_verb(words)


def is_index_entry(text: str) -> bool:
    """Whether a text is like "Asser, Bishop, 21, 22", or a run of subentries with their pages."""
    return len(_PAGE_NUMBER.findall(text)) * WORDS_PER_PAGE_NUMBER > text.count(" ")


def ends_in_page_number(text: str) -> bool:
    return _ENDS_IN_PAGE.search(text[-20:]) is not None


def stray_notices(blocks: list[Block]) -> Iterator[tuple[int, Apparatus]]:
    """Pointers to other articles, imprints, captions and catalogued books, wherever they stand."""
    for at, block in enumerate(blocks):
        if block.kind == "note" or not 0 < len(block.text) < MAX_NOTICE_LENGTH:
            continue
        text = inline.plain(block.text)
        if _CAPTION.match(text):
            yield at, Apparatus.CAPTIONS
        elif block.kind == "heading":
            continue
        elif _HATNOTE.match(text) or lines.is_imprint(text):
            yield at, Apparatus.NOTICES
        elif any(word in text for word in _CATALOGUE_WORDS) and _is_catalogue_entry(text):
            yield at, Apparatus.REFERENCES


def _is_catalogue_entry(text: str) -> bool:
    """Away from any list of books, a sentence stays prose however much it cites."""
    is_worded_as_one = _AUTHOR_FIRST.match(text) or not _is_plainly_prose(text)
    return bool(is_worded_as_one and _CATALOGUED.search(text) and is_citation(text))
