"""What the words around a name say without a parse: the person's titles, roles and deeds."""

import re
import tomllib
from functools import cache
from itertools import compress
from pathlib import Path
from typing import NamedTuple

from notables.features.values import Described, Values
from notables.records import Mention, Topic

_CHARACTERS = 70
_ROLE_WORDS_BEFORE, _ROLE_WORDS_AFTER, _DEED_WORDS = 4, 6, 6
_TOKEN = re.compile(r"[^\W\d]+(?:-[^\W\d]+)*|\d+|[^\w\s]")
_NUMERAL = re.compile(r" [IVX]+\b")
_APPOSITION_OPENERS = {",", "as", "became", "was", "("}
_PLACE_OPENERS = {"in", "at", "the", "near", "from", "into"}
_QUOTES = frozenset('"“”')


class _Place(NamedTuple):
    """Where a name stands in its sentence."""

    titled: bool
    opens_sentence: bool
    before_verb: bool
    agent: bool
    possessor: bool
    after_of: bool
    like_a_place: bool
    in_list: bool
    in_brackets: bool
    near_quote: bool


@cache
def word_lists() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("cues.toml").read_text("utf-8"))


@cache
def _classes(kind: str) -> dict[str, tuple[str, ...]]:
    """The classes of each word in a part of ``cues.toml``."""
    classes: dict[str, tuple[str, ...]] = {}
    for name, words in word_lists()[kind].items():
        for word in words.split():
            classes[word] = (*classes.get(word, ()), name)
    return classes


def words_around(topic: Topic, mention: Mention) -> tuple[list[str], list[str]]:
    """Lower-case words and marks before the name, nearest first and titles included, and those after it."""
    text = topic.sentences[mention.sentence].text
    before = _TOKEN.findall(text[max(0, mention.start - _CHARACTERS) : mention.start].lower())
    return before[::-1], _TOKEN.findall(text[mention.end : mention.end + _CHARACTERS].lower())


def describe(topic: Topic) -> Described:
    absent: Values = dict.fromkeys((*word_lists()["roles"], *word_lists()["deeds"], *_Place._fields), 0)
    return Described(
        [absent | _shape(name_set.own_name) for name_set in topic.name_sets],
        [[_cues(topic, mention) for mention in name_set.mentions] for name_set in topic.name_sets],
    )


def _shape(name: str) -> Values:
    return {
        "one_word": " " not in name,
        "many_words": name.count(" ") > 1,
        "numbered": bool(_NUMERAL.search(name)),
        "epithet": " the " in name,
        "of_a_realm": " of " in name,
        "initials": "." in name,
    }


def _cues(topic: Topic, mention: Mention) -> Values:
    before, after = words_around(topic, mention)
    roles, deeds = _classes("roles"), _classes("deeds")
    apposition = after[:_ROLE_WORDS_AFTER] if after and after[0] in _APPOSITION_OPENERS else []
    found = [name for word in before[:_ROLE_WORDS_BEFORE] + apposition if word in roles for name in roles[word]]
    found += [name for word in before[:_DEED_WORDS] + after[:_DEED_WORDS] if word in deeds for name in deeds[word]]
    outside = before[len(_TOKEN.findall(mention.title)) :] if mention.title else before
    previous, following = outside[0] if outside else "", after[0] if after else ""
    place = _Place(
        titled=bool(mention.title),
        opens_sentence=not previous,
        before_verb=following.endswith("ed") or following in ("was", "had", "became", "took", "won", "led"),
        agent=previous in ("by", "under"),
        possessor=following in ("'", "’"),
        after_of=previous == "of",
        like_a_place=previous in _PLACE_OPENERS and not mention.title,
        in_list=previous in (",", "and") and following in (",", "and", "."),
        in_brackets="(" in before and before.count("(") > before.count(")"),
        near_quote=not (_QUOTES.isdisjoint(before) and _QUOTES.isdisjoint(after)),
    )
    return dict.fromkeys((*found, *compress(place._fields, place)), 1)
