"""The parts of a person's name, and when two names cannot be one person's."""

import re
from functools import lru_cache
from typing import NamedTuple

from notables.names.spelling import sound, spelt_alike
from notables.names.titles import LEADING_PARTICLES, PARTICLES, is_title
from notables.text import fold

_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth
    eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth"""
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_NUMERALS = [tens + unit for tens in ("", "x", "xx", "xxx") for unit in _UNITS][1:]
_NUMERAL_OF = dict(zip(_ORDINALS.split(), _NUMERALS, strict=False))
_GENERATIONS = {"jr": "jr", "jnr": "jr", "junior": "jr", "sr": "sr", "snr": "sr", "senior": "sr"}
_TOKEN = re.compile(r",|[^\s,.]+\.?")
_SUCCESSION = re.compile(r"\d+(?:st|nd|rd|th)")

Words = tuple[str, ...]


class Parts(NamedTuple):
    """A name taken apart, in folded words.

    "John III Sobieski the Lion of Poland" has the core "john", the number "iii", the byname "sobieski", the epithet
    "lion" and the realm "poland". In "John Churchill, 1st Duke of Marlborough" the rank is "duke".
    """

    core: Words
    numbers: Words = ()
    byname: Words = ()
    epithet: Words = ()
    realm: Words = ()
    rank: str = ""
    generation: str = ""

    @property
    def stems(self) -> Words:
        """The core without particles: "charles gaulle"."""
        return _stems(self.core)

    @property
    def size(self) -> int:
        """How many things it tells about the person. A bare name, as "Louis" or "de Gaulle", tells one."""
        others = self.numbers, self.byname, self.epithet, self.realm, self.generation
        return len(self.stems) + sum(map(bool, others))


@lru_cache(maxsize=1 << 14)
def _stems(core: Words) -> Words:
    first = [word for word in core[:-1][:1] if word not in LEADING_PARTICLES]  # "Al" is Al Smith's name.
    return (*first, *(word for word in core[1:-1] if len(word) == 1 or word not in PARTICLES), *core[-1:])


@lru_cache(maxsize=1 << 14)
def parse(name: str) -> Parts:
    tokens = [(token, word) for token in _TOKEN.findall(name) if (word := "," if token == "," else fold(token))]
    parts: dict[str, list[str]] = {field: [] for field in ("core", "numbers", "byname", "epithet", "realm")}
    rank = generation = ""
    field, after_comma = "core", False
    for index, (token, word) in enumerate(tokens):
        following = tokens[index + 1][1] if index + 1 < len(tokens) else ""
        named = bool(parts["core"])
        if word == ",":
            after_comma = True
        elif named and word in _GENERATIONS:
            generation = _GENERATIONS[word]
        elif _SUCCESSION.fullmatch(word) or (field == "byname" and word == "and"):
            continue
        elif is_title(token) and (after_comma or following == "of" or (not named and following)):
            rank = word
            field = "realm" if after_comma else field
        elif word == "of":
            field = "realm"
        elif field == "realm":
            parts["realm"] += [word] * (word != "the" and word not in PARTICLES)
        elif word == "the":
            field = "epithet" if named else field
        elif field == "epithet" and word in _NUMERAL_OF:
            parts["numbers"].append(_NUMERAL_OF[word])
        elif named and _is_numeral(token, word, following):
            parts["numbers"].append(word)
            field = "byname"
        else:
            parts[field].append(word)
    core, numbers, byname, epithet, realm = map(tuple, parts.values())
    return Parts(core, numbers, byname, epithet, realm, rank, generation)


def _is_numeral(token: str, word: str, following: str) -> bool:
    """True for "Otto I" and "Friedrich I.", but not for the initial of "Isidor I. Rabi", nor for "Xi"."""
    initial = len(word) == 1 and token.endswith(".") and following not in ("", ",", "of", "the")
    return word in _NUMERALS and token.isupper() and not initial


def cannot_be_one(first: Parts, second: Parts) -> bool:
    """Whether the names contradict each other, as "Louis XIV" and "Louis XV", or "Ada King" and "Tom King"."""
    if first.numbers and second.numbers and set(first.numbers).isdisjoint(second.numbers):
        return True
    if _differ(first.epithet, second.epithet) or _differ((*first.generation,), (*second.generation,)):
        return True
    ours, theirs = first.stems, second.stems
    if len(ours) < 2 or len(theirs) < 2:
        one_name = len(ours) == len(theirs) and all(map(spelt_alike, ours, theirs))
        return one_name and bool(first.realm and second.realm) and set(first.realm).isdisjoint(second.realm)
    one_family = ours[-1] == theirs[-1] or ours[0] == theirs[0]
    return one_family and not could_shorten(first, second)


def could_shorten(first: Parts, second: Parts) -> bool:
    """Whether one name's words, or their initials, all stand in the other, in order."""
    fewer, more = sorted((" ".join(parts.stems).split() for parts in (first, second)), key=len)
    rest = iter(more)
    in_order = all(any(_same_word(word, other) for other in rest) for word in fewer)
    return in_order or sound("".join(fewer)) == sound("".join(more))


def _same_word(first: str, second: str) -> bool:
    return first == second[0] or second == first[0] or spelt_alike(first, second)


def _differ(first: Words, second: Words) -> bool:
    return bool(first and second) and first != second
