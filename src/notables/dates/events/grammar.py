"""Just enough grammar to find who did what in a sentence, without a parser."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from notables.dates import Date
from notables.dates.events.vocabulary import WORDS


class Part(Enum):
    """The part that a token plays."""

    DATE = auto()
    COMMA = auto()
    STOP = auto()
    OPENER = auto()
    PREPOSITION = auto()
    DETERMINER = auto()
    PRONOUN = auto()
    AUXILIARY = auto()
    VERB = auto()
    ADVERB = auto()
    NAME = auto()
    WORD = auto()


class Token(NamedTuple):
    text: str
    start: int
    part: Part


VERBS = (Part.VERB, Part.AUXILIARY)
NOUNS = (Part.NAME, Part.WORD)
BREAKS = (Part.COMMA, Part.STOP, Part.OPENER)
SUBORDINATING = ("after", "as", "before", "since", "until", "till", "once")
"""Prepositions that can also open a clause."""

_TOKEN = re.compile(
    r"\0+|(?:[A-Z][a-z]?\.){1,4}(?= \w)|(?:Mrs|Gen|Col|Capt|Rev|Prof)\.|[IVX]+\.(?=,| [a-z])"
    r"|[$£€]?\w+(?:(?:[-'’/&]|–(?=\w)|(?<=\d)[.,:](?=\d))\w+)*(?:%|(?<=s)['’](?= ))?|\.(?:—|--)|[,;:—–!?]|--| - "
)
_BRACKETS = re.compile(r"\([^()]*\)|\[[^][]*\]")
_LISTED = {
    word: part
    for part, kind in (
        (Part.VERB, "irregular_verbs"),
        (Part.ADVERB, "adverbs"),
        (Part.OPENER, "openers"),
        (Part.PREPOSITION, "prepositions"),
        (Part.DETERMINER, "determiners"),
        (Part.PRONOUN, "pronouns"),
        (Part.AUXILIARY, "auxiliaries"),
    )
    for word in WORDS[kind]
}
_LEADS_TO_A_DATE = WORDS["times"] | {"the", "of", "in", "on", "at", "by", "as", "about", "around", "during", "from"}
_LEADS_TO_A_DATE |= {
    "between",
    "latter",
    "towards",
    "toward",
    "until",
    "till",
    "before",
    "after",
    "since",
    "to",
    "only",
    "starting",
}
_SOON = ("early", "late", "only", "circa", "starting", "beginning")


def tokens_of(text: str, date: Date, others: Sequence[Date] = ()) -> list[Token]:
    """The words and marks of a sentence, without what stands in brackets.

    Each date is one token, with the words that lead to it: "at the end of May 1945". That of ``date`` has the text "*".
    """
    text = _BRACKETS.sub(lambda match: " " * len(match[0]), text)
    for each in (date, *(other for other in others if text[other.start] != " ")):
        text = text[: each.start] + "\0" * (each.end - each.start) + text[each.end :]
    tokens = [] if date.end else [Token("*", 0, Part.DATE)]
    for match in _TOKEN.finditer(text):
        word, start = match[0], match.start()
        if word[0] == "\0":
            _drop_words_before_date(tokens, text[match.end() : match.end() + 2])
            tokens.append(Token("*" if start <= date.start < match.end() else "", start, Part.DATE))
            continue
        part = _part(word, not tokens or tokens[-1].part == Part.STOP)
        if part == Part.VERB and _describes_a_noun(tokens):
            part = Part.WORD
        if word == "that" and tokens and tokens[-1].part == Part.PREPOSITION:
            part = Part.DETERMINER  # "in that town"
        if word.endswith(("self", "selves")) and tokens and tokens[-1].part == Part.AUXILIARY:
            part = Part.ADVERB  # "was herself executed"
        if word in ("length", "last", "once") and tokens and tokens[-1].text.lower() == "at":
            tokens.pop()
        elif part == Part.COMMA and [token.part for token in tokens[-2:]] == [Part.COMMA, Part.ADVERB]:
            del tokens[-2:]  # "He did not, however, enter"
        else:
            tokens.append(Token(word, start, part))
    return tokens if any(token.part in VERBS for token in tokens) else _with_present_tense(tokens)


def _drop_words_before_date(tokens: list[Token], after: str) -> None:
    if tokens and tokens[-1].text.lower() == "the" and after[:1] == " " and after[1:].isupper():
        return  # "by the 1707 Act of Union"
    last = len(tokens)
    while last and (tokens[last - 1].text.lower() in _LEADS_TO_A_DATE or ":" in tokens[last - 1].text[1:]):
        last -= 1
    # What is dropped starts at a preposition, so that "came to an end in 1649" keeps its "end".
    while last < len(tokens) and tokens[last].part != Part.PREPOSITION and tokens[last].text.lower() not in _SOON:
        last += 1
    del tokens[last:]


@lru_cache(maxsize=20_000)
def _part(word: str, is_first: bool) -> Part:
    if not word[0].isalnum() and word[0] not in "$£€":
        return Part.STOP if word[0] in ".;:!?" else Part.COMMA
    if word[0].isupper() and not is_first:
        return Part.NAME
    lower = word.lower()
    if lower in _LISTED:
        return _LISTED[lower]
    if lower.endswith("ly") and lower not in WORDS["not_adverbs"]:
        return Part.ADVERB
    if word[0].isupper():
        return Part.NAME
    is_compound = "-" in word and not word.startswith(("re-", "co-", "out-"))
    return Part.VERB if word.endswith("ed") and word not in WORDS["not_verbs"] and not is_compound else Part.WORD


def _describes_a_noun(before: Sequence[Token]) -> bool:
    """Whether a past form that follows these tokens is an adjective, as in "a failed coup"."""
    last = next((token for token in reversed(before[-3:]) if token.part != Part.ADVERB), None)
    if last is None or last.text.lower() in ("this", "these", "both", "all", "many", "some", "each"):
        return False
    return last.part in (Part.DETERMINER, Part.PREPOSITION) or last.text.endswith(("'s", "’s"))


def _with_present_tense(tokens: list[Token]) -> list[Token]:
    """A chronology writes "Karl Vogt takes the town"."""
    for at, token in enumerate(tokens[1:], 1):
        if token.part == Part.WORD and token.text.endswith("s") and tokens[at - 1].part in (Part.NAME, Part.PRONOUN):
            return [*tokens[:at], token._replace(part=Part.VERB), *tokens[at + 1 :]]
    return tokens


def verb_group(tokens: Sequence[Token], verb: int) -> tuple[int, int]:
    """The bounds of "was not finally taken", given any of its verbs."""

    def joins(token: Token) -> bool:
        return token.part in (Part.AUXILIARY, Part.ADVERB) or token.text in ("not", "never")

    start = end = verb
    while start and joins(tokens[start - 1]):
        start -= 1
    while end < len(tokens) and joins(tokens[end]):
        end += 1
    return start, end + (end < len(tokens) and tokens[end].part == Part.VERB)


def is_finite(tokens: Sequence[Token], at: int) -> bool:
    """Whether it is a clause's own verb, as "led" is not in "a coalition led by Oda" and "Oda, led to think"."""
    token = tokens[at]
    if token.part != Part.VERB:
        is_bare = token.text.lower() in ("be", "been", "being", "having") or (at > 0 and tokens[at - 1].text == "to")
        return token.part == Part.AUXILIARY and not is_bare
    start, _ = verb_group(tokens, at)
    if any(other.part == Part.AUXILIARY for other in tokens[start:at]):
        return is_finite(tokens, next(n for n in range(start, at) if tokens[n].part == Part.AUXILIARY))
    following = tokens[at + 1].text if at + 1 < len(tokens) else ""
    if (
        not start
        or tokens[start - 1].text.endswith("selves")
        or following == "by"
        or token.text in ("known", "born", "written", "given", "taken")
    ):
        return False
    return not _another_verb_follows(tokens, at)


def _another_verb_follows(tokens: Sequence[Token], at: int) -> bool:
    """True for "elected" in "the Parliament elected under this law met"."""
    if tokens[at - 1].part not in NOUNS or at + 1 == len(tokens) or not tokens[at].text.endswith("ed"):
        return False
    if tokens[at + 1].part not in (Part.PREPOSITION, Part.DATE) or tokens[at + 1].text == "to":
        return False
    for later in range(at + 1, len(tokens)):
        token = tokens[later]
        if token.part in (*BREAKS, Part.PRONOUN) or token.text in SUBORDINATING:
            break
        if token.part in VERBS:
            following = tokens[later + 1].text if later + 1 < len(tokens) else ""
            return (
                following != "by" and tokens[later - 1].text != "to" and token.text not in ("called", "known", "being")
            )
    return False


def opens_a_clause(tokens: Sequence[Token], at: int) -> bool:
    """True for "when", and for the "before" of "before Oda came", but not for the "and" of "Austria and Prussia"."""
    if tokens[at].text in SUBORDINATING:
        end = next((n for n in range(at + 1, len(tokens)) if tokens[n].part in (*BREAKS, Part.DATE)), len(tokens))
        return at > 0 and any(is_finite(tokens, n) for n in range(at + 2, min(end, at + 7)))
    if tokens[at].part != Part.OPENER:
        return False
    if tokens[at].text not in ("and", "or"):
        return True
    before, after = tokens[at - 1], tokens[min(at + 1, len(tokens) - 1)]
    if before.part in (Part.COMMA, Part.DATE) or after.part not in (*NOUNS, Part.DETERMINER):
        return True
    end = next((n for n in range(at + 1, len(tokens)) if tokens[n].part in BREAKS), len(tokens))
    start = next((n for n in range(at - 1, -1, -1) if tokens[n].part in BREAKS), 0)
    return any(is_finite(tokens, n) for n in range(at, end)) and any(is_finite(tokens, n) for n in range(start, at))
