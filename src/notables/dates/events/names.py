"""The names that events go by: "Battle of Castillon", "Glorious Revolution", "World War II"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from notables.dates.events.vocabulary import WORDS

_NOUNS = WORDS["brief_events"] | WORDS["long_events"]
_NO_PART = frozenset().union(*(WORDS[k] for k in ("determiners", "prepositions", "openers", "adverbs", "pronouns")))
_NO_PART -= {"first"}
_NO_PLACE = WORDS["times"] | {"parliament", "congress", "state", "ministers", "army", "war", "people"}
_CAPITAL = r"(?:St\. )?[A-ZÀ-ÞĀ-Ž][\w'’–-]*"
_NOUN = re.compile(rf" ({'|'.join(sorted(_NOUNS))})(?![\w-])")
_OF_WHAT = re.compile(
    rf" (?:of|on) (?:the )?{_CAPITAL}(?: (?:de |la |el |del )?{_CAPITAL}){{0,3}}| (?:I{{1,3}}|One|Two)\b"
)
_OF_ONE_WORD = re.compile(rf" of (?!New |San |La |Le |El ){_CAPITAL}")
_AS_SETTING = re.compile(r"\b(?:[Bb]y|At|In|[Uu]nder|After) the $")
_SUBJECT_FOLLOWS = re.compile(r" (?:was|were|had|[a-z]+ed) ")
_CODE_NAME = re.compile(rf" {_CAPITAL}")
_ORDINALS = ("first", "second", "third", "fourth")
_WORDS_BEFORE = 4


class EventName(NamedTuple):
    """The name at ``text[start:end]``. ``brief`` is true of a battle or a treaty, and false of a war."""

    start: int
    end: int
    text: str
    brief: bool


def find_event_names(text: str) -> Iterator[EventName]:
    """The names of events in a sentence or a heading, in order."""
    lower, reached = f" {text.lower()}", 0
    for match in _NOUN.finditer(lower) if len(lower) == len(text) + 1 else ():
        noun, start, end = match[1], match.start(), match.end() - 1
        if start < reached or (text[start].islower() and noun in WORDS["only_with_capital"] and noun != "peace"):
            continue
        after = (_CODE_NAME if noun == "operation" else _OF_WHAT).match(text, end)
        if after and after[0].split()[-1].lower() in _NO_PLACE:
            after = None
        is_setting = _AS_SETTING.search(text, max(0, start - 12), start)
        if has_subject := after and is_setting and _SUBJECT_FOLLOWS.match(text, after.end()):
            after = _OF_ONE_WORD.match(text, end) or after  # "By the Treaty of Troyes Henry V was made heir"
        first = _start_of_name(text, start, noun)
        if after or (first < start and noun not in WORDS["only_before_of"]):
            reached = after.end() if after else end
            if text.endswith(("'s", "’s"), 0, reached) and text[reached + 1 : reached + 2].islower():
                continue  # The "death of Jane's father" is not Jane's.
            if has_subject or not _CODE_NAME.match(text, reached):  # The "Civil War Museum" is no war.
                yield EventName(first, reached, text[first:reached], noun in WORDS["brief_events"])


def _start_of_name(text: str, start: int, noun: str) -> int:
    """Where the words with capitals before the noun begin."""
    window, at_noun = max(0, start - 80), start
    for word in reversed(text[window:start].split(" ")[-_WORDS_BEFORE - 1 : -1]):
        if word[:1] in ("(", '"', "“") and word[1:2].isupper() and word[1:].lower() not in _NO_PART:
            return start - len(word)
        is_part = word[:1].isupper() or (word, noun) == ("civil", "war")
        is_part = is_part or (word in _ORDINALS and text[start].isupper() and start < at_noun)
        if not is_part or word.lower() in _NO_PART or word[-1] in ",;:.)" or word.endswith(("'s", "’s")):
            break
        start -= len(word) + 1
    return start
