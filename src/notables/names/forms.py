"""The normalised spellings of a name: those that write all of it, and those that a text may shorten it to."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from notables.names.parts import Parts, Words, parse
from notables.names.spelling import GIVEN_NAMES, sound
from notables.names.titles import ARTICLES, is_title
from notables.text import fold

MIN_LETTERS_FOR_SOUND = 7
"""Shorter names that sound alike, as "Li Yu" and "Lyu", are too often different people."""

_MIN_LETTERS_FOR_RARE = 5
_CHILD_OF = frozenset({"ibn", "bin", "bint", "ap", "ab", "ferch"})
_SOVEREIGNS = frozenset({"king", "queen", "emperor", "empress", "sultan", "tsar", "bishop", "archbishop"})
_UMLAUTS = {ord(letter): plain + "e" for letter, plain in zip("äöüøÄÖÜØ", "aouoAOUO", strict=True)}


class Form(NamedTuple):
    """``whole`` says that the form writes the name itself, and not a shorter one that it may go by."""

    id: str
    rule: str
    whole: bool


@lru_cache(maxsize=1 << 14)
def forms(name: str) -> tuple[Form, ...]:
    """Each form once, under the first rule that makes it.

    "Jörg Möller" is written "jorg moller" or "joerg moeller", and may be shortened to "moller" or "jorg".
    """
    plain = fold(name)
    spelled_out = unicodedata.normalize("NFC", name).translate(_UMLAUTS)
    found = {plain: Form(plain, "as written" if name.isascii() else "diacritics", True)}
    found.setdefault(fold(spelled_out), Form(fold(spelled_out), "umlauts", True))
    for spelling in dict.fromkeys((name, spelled_out)):
        for whole, make in ((True, _whole), (False, _shorter), (False, _single)):
            for rule, words in make(parse(spelling)):
                form = " ".join(words)
                found.setdefault(form, Form(form, rule, whole))
    return tuple(form for form in found.values() if form.id)


def _write(parts: Parts) -> Words:
    epithet = ("the", *parts.epithet) if parts.epithet else ()
    realm = ("of", *parts.realm) if parts.realm else ()
    words = (*(parts.core or [parts.rank]), *parts.numbers, *parts.byname, *epithet, *realm, parts.generation)
    return tuple(filter(None, words))


def _whole(parts: Parts) -> Iterator[tuple[str, Words]]:
    if len(parts.core) > 1 and parts.core[-1] == "emperor":  # "Kangxi Emperor"
        parts = parts._replace(core=parts.core[:-1])
    yield "number" if parts.numbers and not parts.rank else "titles", _write(parts)
    yield "particles", _write(parts._replace(core=parts.stems))
    if len(heard := sound("".join(parts.stems))) >= MIN_LETTERS_FOR_SOUND:
        yield "transliteration", _write(parts._replace(core=(f"~{heard}",)))


def _shorter(parts: Parts) -> Iterator[tuple[str, Words]]:
    """Names of two or more parts that leave something out."""
    core, stems = parts.core, parts.stems
    if parts.rank and parts.realm:
        yield "peerage", (parts.rank, "of", *parts.realm)
    if not core:
        return
    if parts.size > len(stems):
        numbers = (*((number,) for number in parts.numbers), ())
        extras = dict.fromkeys([((), ()), (parts.byname, ()), ((), parts.epithet)])
        for number, (byname, epithet), realm in product(numbers, extras, dict.fromkeys([(), parts.realm])):
            if (short := Parts(core, number, byname, epithet, realm)).size > 1:
                risky = parts.generation or (len(stems) > 1 and parts.numbers and not number)
                yield "generation" if risky else "style", _write(short)
    if len(stems) > 1:
        given, last = stems[:-1], stems[-1]
        yield "initials", (*(word[0] for word in given), last)
        yield "initials", (given[0], *(word[0] for word in given[1:]), last)
    if len(stems) > 2:
        yield "initials" if max(map(len, stems[1:-1])) == 1 else "two words", (stems[0], stems[-1])
        for cut in range(1, len(stems) - 1):
            if not _has_patronymic(parts):  # Hisham ibn Abd al-Malik is not his father.
                yield "last words", stems[cut:]
            yield "first words", stems[:-cut]


def _single(parts: Parts) -> Iterator[tuple[str, Words]]:
    """The single words that a text may call the person by."""
    words = [word for word in parts.stems if len(word) > 1]
    if parts.rank and parts.realm and (len(words) != 1 or parts.rank not in _SOVEREIGNS):
        yield "surname", parts.realm
    if parts.byname:
        yield "surname", parts.byname[-1:]
    if len(parts.stems) == 1:
        yield _kind_of_own_name(parts), parts.stems
    elif words and len(parts.core) > 2 and parts.core[-2] in _CHILD_OF:
        yield "first name", (words[0],)
        yield from (("middle name", (word,)) for word in words[1:])
        yield "surname", parts.core[-2:]  # "bin Laden"
    elif words:
        last = words[-1].split()
        yield "surname", (words[-1],)
        if len(last) > 1:  # "al-Kashi", "Lettow-Vorbeck"
            yield ("surname", tuple(last[1:])) if last[0] in ARTICLES else ("middle name", (last[0],))
        if len(heard := sound(words[-1])) >= MIN_LETTERS_FOR_SOUND:
            yield "surname", (f"~{heard}",)
        yield "first name", (words[0],)
        yield from (("middle name", (word,)) for word in words[1:-1] if not is_title(word))


def _has_patronymic(parts: Parts) -> bool:
    return not _CHILD_OF.isdisjoint(parts.core[1:-1])


def _kind_of_own_name(parts: Parts) -> str:
    """A number above I shows that others had the name before, and a rare name that hardly anyone else has it."""
    if parts.numbers not in ((), ("i",)):
        return "without number"
    [name] = parts.stems
    return "rare name" if len(name) >= _MIN_LETTERS_FOR_RARE and name not in GIVEN_NAMES else "own name"
