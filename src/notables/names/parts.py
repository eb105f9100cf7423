"""The parts of a person's name, and when two names cannot be one person's."""

import re
from functools import lru_cache
from typing import NamedTuple

from notables.names.rules import VETOES
from notables.names.spelling import words_fit
from notables.names.titles import LEADING_PARTICLES, PARTICLES, PEERAGES, is_title
from notables.text import fold

_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth
    eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth"""
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_NUMERALS = [tens + unit for tens in ("", "x", "xx", "xxx") for unit in _UNITS][1:]
_NUMERAL_OF = dict(zip(_ORDINALS.split(), _NUMERALS, strict=False))
_GENERATIONS = {"jr": "jr", "jnr": "jr", "junior": "jr", "sr": "sr", "snr": "sr", "senior": "sr"}
_TOKEN = re.compile(r",|[^\s,.]+\.?")
_SUCCESSION = re.compile(r"\d+(?=(?:st|nd|rd|th)\Z)")
_NICKNAME = re.compile(r'(?<=\S) ["“(]([^"“”()]+)["”)](?= \S)')
_ABBREVIATED = """ap. appius app. appius cn. gnaeus ser. servius sex. sextus sp. spurius ti. tiberius tib. tiberius
    benj. benjamin chas. charles edw. edward geo. george jas. james jno. john robt. robert thos. thomas wm. william"""
_SPELT_OUT = dict(zip(_ABBREVIATED.split()[::2], _ABBREVIATED.split()[1::2], strict=True))

_PLAIN = re.compile(r"[A-Z][a-z]+(?: [A-Z][a-z]+)*")
_NOT_CORE = frozenset({"of", "the", *_GENERATIONS, *_NUMERAL_OF})
"""Most names are `_PLAIN` and have none of these words, and so need no taking apart."""

Words = tuple[str, ...]


class Parts(NamedTuple):
    """A name taken apart, in folded words.

    "John III Sobieski the Lion of Poland" has the core "john", the number "iii", the byname "sobieski", the epithet
    "lion" and the realm "poland". In "John Churchill, 1st Duke of Marlborough" the rank is "duke" and the
    succession "1". In 'Abraham "Bram" Stoker' the nickname is "bram".
    """

    core: Words
    numbers: Words = ()
    byname: Words = ()
    epithet: Words = ()
    realm: Words = ()
    rank: str = ""
    generation: str = ""
    succession: str = ""
    nickname: str = ""

    @property
    def stems(self) -> Words:
        """The core without particles: "charles gaulle"."""
        return _stems(self.core)

    @property
    def age(self) -> str:
        """Gives "elder" or "younger" where that is the epithet, and else nothing."""
        return self.epithet[0] if self.epithet in (("elder",), ("younger",)) else ""

    @property
    def size(self) -> int:
        """How many things it tells about the person. A bare name, as "Louis" or "de Gaulle", tells one."""
        core, numbers, byname, epithet, realm, _, generation, succession, _ = self
        if not (numbers or byname or epithet or realm or generation or succession):
            return len(_stems(core))
        return len(_stems(core)) + sum(map(bool, (numbers, byname, epithet, realm, generation, succession)))


@lru_cache(maxsize=1 << 14)
def _stems(core: Words) -> Words:
    if len(core) == 2 and core[0] in ("la", "le"):  # "Le Pen" is a surname, and "Le Duc Tho" a full name.
        return core[1:]
    first = [word for word in core[:-1][:1] if word not in LEADING_PARTICLES]  # "Al" is Al Smith's name.
    return (*first, *(word for word in core[1:-1] if len(word) == 1 or word not in PARTICLES), *core[-1:])


@lru_cache(maxsize=1 << 14)
def parse(name: str) -> Parts:
    """Take a name apart. Titles in front of it, and letters of honour behind it, are dropped."""
    words = name.lower().split(" ")
    if _PLAIN.fullmatch(name) and _NOT_CORE.isdisjoint(words) and not any(map(is_title, words)):
        return Parts(tuple(words))
    nickname = fold(quoted[1]) if (quoted := _NICKNAME.search(name)) else ""
    written = _TOKEN.findall(_NICKNAME.sub("", name))
    tokens = [(t, word) for t in written if (word := "," if t == "," else _SPELT_OUT.get(t.lower()) or fold(t))]
    if len(tokens) > 2 and tokens[0][0] == "M." and tokens[1][0] in ("de", "du"):  # Monsieur de Mercy
        del tokens[0]
    while len(tokens) > 2 and _is_honour(tokens[-1][0]) and not tokens[1][0].isupper() and tokens[-2][1] != "of":
        tokens.pop()
    parts: dict[str, list[str]] = {field: [] for field in ("core", "numbers", "byname", "epithet", "realm")}
    rank = generation = succession = ""
    field, after_comma = "core", False
    for index, (token, word) in enumerate(tokens):
        following = tokens[index + 1][1] if index + 1 < len(tokens) else ""
        named = bool(parts["core"])
        if word == ",":
            after_comma = True
        elif named and word in _GENERATIONS:
            generation = _GENERATIONS[word]
        elif holder := _SUCCESSION.match(word):
            succession = holder[0]
        elif word in _NUMERAL_OF and (after_comma or not named) and following in PEERAGES:  # "third Earl of Essex"
            succession = str(_NUMERALS.index(_NUMERAL_OF[word]) + 1)
        elif field == "byname" and word == "and":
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
    return Parts(core, numbers, byname, epithet, realm, rank, generation, succession, nickname)


def _is_numeral(token: str, word: str, following: str) -> bool:
    """True for "Otto I" and "Friedrich I.", but not for the initial of "Isidor I. Rabi", nor for "Xi"."""
    initial = len(word) == 1 and token.endswith(".") and following not in ("", ",", "of", "the")
    return word in _NUMERALS and token.isupper() and not initial


def _is_honour(token: str) -> bool:
    """True for the letters after a name, as in "James Hutton FRSE"."""
    return 2 <= len(token) <= 5 and token.isupper() and token.isalpha() and token.lower() not in _NUMERALS


def regnal_number(parts: Parts) -> int:
    """Gives 14 for "Louis XIV", and 0 for a name without a number."""
    return _NUMERALS.index(parts.numbers[0]) + 1 if parts.numbers else 0


def cannot_be_one(first: Parts, second: Parts) -> bool:
    """Whether the names contradict each other by one of `VETOES`, as "Louis XIV" and "Louis XV" do."""
    return any(veto.applies(first, second) for veto in VETOES)


def could_shorten(first: Parts, second: Parts) -> bool:
    """Whether one name's words, or their initials, all stand in the other, in order."""
    return words_fit(first.stems, second.stems)
