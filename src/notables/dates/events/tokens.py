"""A sentence as the parser reads it: in pieces, without what stands in brackets, and with one token for each date."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from notables.dates import Date
from notables.dates.events.vocabulary import COMMON, WORDS
from notables.dates.record import MONTHS

MOST_TOKENS = 70
"""Of a longer piece, only so many tokens around the date are read."""
READ = 1000
"""Of a longer sentence, only so many characters on each side of the date are read."""

_TOKEN = re.compile(
    r"\0\x01*|(?:[A-Z]\.|(?:St|Mrs?|Dr|Cn|Sp|Ti|Gen|Col|Capt|Lieut|Rev|Hon|Prof|Mme|Mt|No|Jr|Co|Jan|Feb|Aug|Sept|Oct|Nov|Dec)\.){1,4}(?!$|—|--)"
    r"|[IVX]+\.(?=[,;]| [a-z(]|['’]s)|['’]s\b|(?<=s)['’](?= )"
    r"|[$£€]?\w+(?:(?:[-/&–]|['’](?!s\b)|(?<=\d)[.,:](?=\d))\w+)*%?|\.(?:—|--)|[,;:—–!?&\"“”]|--|(?<= )-(?= )|\."
)
_BRACKETS = re.compile(r"\([^()]*\)|\[[^][]*\]")
_BEFORE_A_DATE = WORDS["prepositions"] | WORDS["times"]
_SHORT_MONTHS = {"Sept", *(month[:3] for month in MONTHS)}
_GOES_ON = re.compile(r" (?:[A-Z]|(?!and|or|to|of)[a-z]+ (?:was|were|[a-z]+ed) )")
_NUMERAL = re.compile(r"[IVX]{2,}\.?|[IVX]\.|[IVX]")
_ENDS_A_PIECE = frozenset((";", ":", ".—", ".--"))
_USUAL = {"’s": "'s", "’": "'", "“": '"', "”": '"', "—": "--", "–": "--", "-": "--"}


class Token(NamedTuple):
    """``word`` is what the parser sees for ``text[start:end]``. For a date it is a plain stand-in, such as "1850"."""

    word: str
    start: int
    end: int
    is_date: bool = False


def pieces_of(text: str, dates: Sequence[Date], start: int = 0, end: int | None = None) -> Iterator[list[Token]]:
    """The tokens of ``text[start:end]``, parted at semicolons and colons."""
    stand_ins = {}
    if "(" in text or "[" in text:
        text = _BRACKETS.sub(lambda match: " " * len(match[0]), text)
    for date in dates:
        if date.end and text[date.start] != " ":
            text = text[: date.start] + "\0".ljust(date.end - date.start, "\x01") + text[date.end :]
            stand_ins[date.start] = "yesterday" if date.relative else "Monday" if date.day else "1850"
    piece: list[Token] = []
    for match in _TOKEN.finditer(text, start, len(text) if end is None else end):
        word, (first, last) = match[0], match.span()
        if word in _ENDS_A_PIECE or (word in ".–" and _is_a_label(piece)):
            yield from [piece] if piece else ()
            piece = []
        elif word[0] == "\0":
            piece.append(Token(stand_ins.get(first, "1850"), first, last, True))
            # Old books write "In 1453 Constantinople fell", where the parser would take the year for part of the name.
            if piece[1:] and piece[-2].word.lower() in _BEFORE_A_DATE and _GOES_ON.match(text, last):
                piece.append(Token(",", last, last))
        elif _NUMERAL.fullmatch(word) and piece and piece[-1].word.istitle() and piece[-1].word.lower() not in COMMON:
            piece[-1] = piece[-1]._replace(end=last)  # "Louis XVI." is one word.
        elif piece or word[-1].isalnum() or word[0].isalnum():
            piece.append(Token(_USUAL.get(word, word), first, last))
    yield from [piece] if piece else ()


def _is_a_label(piece: Sequence[Token]) -> bool:
    """True for what opens a row of a chronology: "1066. Oda takes the town", "June – Oda is crowned"."""
    return len(piece) == 1 or (0 < len(piece) <= 3 and all(token.is_date or token.word.isdigit() for token in piece))


def _is_of_a_date(word: str) -> bool:
    return word.lower() in COMMON or word.rstrip(".") in _SHORT_MONTHS


def _only_announces(text: str, piece: Sequence[Token], following: Sequence[Token]) -> bool:
    """True for "In 1851 the last step was taken: Oda left the Church"."""
    is_colon = text[piece[-1].end : following[0].start] == ": "
    is_named = following[0].word.istitle() and following[0].word.lower() not in COMMON
    return is_colon and is_named and not any(token.word.istitle() and not token.is_date for token in piece[1:])


def dated_piece(text: str, date: Date, dates: Sequence[Date]) -> tuple[list[Token], int]:
    """The piece of a sentence that tells what happened at ``date``, and which of its tokens is the date.

    For a date in brackets that is the token before it. It is -1 if the date stands outside the piece, as it does in
    "1066: Oda takes the town". ``dates`` are all of the sentence's.
    """
    pieces = list(pieces_of(text, [*dates, date], max(0, date.start - READ), date.end + READ))
    number = max((at for at, piece in enumerate(pieces) if piece[0].start <= date.start), default=0)
    if date.end and pieces[number + 1 :] and _only_announces(text, pieces[number], pieces[number + 1]):
        return pieces[number + 1][:MOST_TOKENS], -1
    for piece in pieces[number:]:
        if any(token.word[0].isalpha() and not (token.is_date or _is_of_a_date(token.word)) for token in piece):
            at = sum(token.start <= date.start for token in piece) - 1 if date.end else -1
            first = max(0, min(at - MOST_TOKENS * 2 // 3, len(piece) - MOST_TOKENS))
            return piece[first : first + MOST_TOKENS], at - first
    return [], -1
