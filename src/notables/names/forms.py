"""The normalised spellings of a name: those that write all of it, and those that a text may shorten it to."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from notables.names.parts import Parts, Words, parse
from notables.names.rules import FormRule
from notables.names.spelling import GIVEN_NAMES, initials, sound
from notables.names.titles import ARTICLES, is_title
from notables.text import fold

MIN_LETTERS_FOR_SOUND = 7
"""Shorter names that sound alike, as "Li Yu" and "Lyu", are too often different people."""

_MIN_LETTERS_FOR_RARE = 5
_MOST_WORDS_TO_PAIR = 8
_CHILD_OF = frozenset({"ibn", "bin", "bint", "ap", "ab", "ferch"})
_SOVEREIGNS = frozenset({"king", "queen", "emperor", "empress", "sultan", "tsar", "bishop", "archbishop"})
_INNER_ARTICLE = re.compile(r"(?<= )(?:a[dnrstz]|[ae]sh|e[dlnrstz]|u[dlnrstz])(?= )")
"""Arabic "al", as it is spelt by its sound in "Abd ar-Rahman" and "Nur-ud-din"."""
_UMLAUTS = {ord(letter): plain + "e" for letter, plain in zip("äöüøÄÖÜØ", "aouoAOUO", strict=True)}


class Form(NamedTuple):
    """``whole`` says that the form writes the name itself, and not a shorter one that it may go by."""

    id: str
    rule: FormRule
    whole: bool


@lru_cache(maxsize=1 << 14)
def forms(name: str) -> tuple[Form, ...]:
    """Each form once, under the first rule that makes it.

    "Jörg Möller" is written "jorg moller" or "joerg moeller", and may be shortened to "moller" or "jorg".
    """
    plain, spellings = fold(name), [name]
    found = {plain: Form(plain, FormRule.AS_WRITTEN if name.isascii() else FormRule.DIACRITICS, True)}
    if not name.isascii() and (spelled_out := unicodedata.normalize("NFC", name).translate(_UMLAUTS)) != name:
        found.setdefault(fold(spelled_out), Form(fold(spelled_out), FormRule.UMLAUTS, True))
        spellings.append(spelled_out)
    for parts in map(parse, spellings):
        for whole, make in ((True, _whole), (False, _shorter), (False, _single)):
            for rule, words in make(parts):
                if (form := " ".join(words)) not in found:
                    found[form] = Form(form, rule, whole)
    found.pop("", None)
    return tuple(found.values())


def _write(parts: Parts, core: Words | None = None) -> Words:
    """The words of the name, with ``core`` in place of its own."""
    core = parts.core if core is None else core
    if core and not any(parts[1:]):
        return core
    epithet = ("the", *parts.epithet) if parts.epithet else ()
    realm = ("of", *parts.realm) if parts.realm else ()
    words = (*(core or [parts.rank]), *parts.numbers, *parts.byname, *epithet, *realm, parts.generation)
    words = (*words, parts.succession) if parts.rank else words
    return tuple(filter(None, words))


def _whole(parts: Parts) -> Iterator[tuple[FormRule, Words]]:
    if len(parts.core) > 1 and parts.core[-1] == "emperor":  # "Kangxi Emperor"
        parts = parts._replace(core=parts.core[:-1])
    stems = parts.stems
    yield FormRule.NUMBER if parts.numbers and not parts.rank else FormRule.TITLES, _write(parts)
    if stems != parts.core:
        yield FormRule.PARTICLES, _write(parts, stems)
    if parts.core[:1] in (("la",), ("le",)):  # "La Fayette" is "Lafayette".
        yield FormRule.PARTICLES, _write(parts, ("".join(parts.core),))
    if (plain := _INNER_ARTICLE.sub("al", written := " ".join(parts.core))) != written:
        yield FormRule.PARTICLES, _write(parts, (plain,))
    if len(run := "".join(stems)) >= MIN_LETTERS_FOR_SOUND and len(heard := sound(run)) >= MIN_LETTERS_FOR_SOUND:
        yield FormRule.TRANSLITERATION, _write(parts, (f"~{heard}",))


def _shorter(parts: Parts) -> Iterator[tuple[FormRule, Words]]:
    """Names of two or more parts that leave something out."""
    core, stems = parts.core, parts.stems
    if parts.rank and parts.realm:
        yield FormRule.PEERAGE, (parts.rank, "of", *parts.realm)
        yield FormRule.PEERAGE, _write(parts, ())
    if parts.nickname and stems:
        yield FormRule.NICKNAME, (parts.nickname, stems[-1])
        yield FormRule.FIRST_NAME, (parts.nickname,)
    if not core:
        return
    if parts.size > len(stems):
        numbers = (*((number,) for number in parts.numbers), ())
        extras = dict.fromkeys([((), ()), (parts.byname, ()), ((), parts.epithet)])
        for number, (byname, epithet), realm in product(numbers, extras, dict.fromkeys([(), parts.realm])):
            if (short := Parts(core, number, byname, epithet, realm)).size > 1:
                risky = parts.generation or (len(stems) > 1 and parts.numbers and not number)
                yield FormRule.GENERATION if risky else FormRule.STYLE, _write(short)
    if len(stems) > 1 and parts.realm:  # "Ercole of Ferrara" for "Ercole d'Este, Duke of Ferrara"
        yield FormRule.FIRST_WORDS, _write(Parts(stems[:1], realm=parts.realm))
    if len(stems) > 1:
        given, last = stems[:-1], stems[-1]
        yield FormRule.INITIALS, (*(word[0] for word in given), last)
        yield FormRule.INITIALS, (given[0], *(word[0] for word in given[1:]), last)
        for letter in initials(given[0]):  # "C. Papius Mutilus" and "C. Mutilus"
            yield FormRule.INITIALS, (letter, *stems[1:])
            yield FormRule.INITIALS, (letter, last)
    if len(stems) > 2:
        yield FormRule.INITIALS if max(map(len, stems[1:-1])) == 1 else FormRule.TWO_WORDS, (stems[0], stems[-1])
        for cut in range(1, len(stems) - 1):
            if not _has_patronymic(parts):  # Hisham ibn Abd al-Malik is not his father.
                yield FormRule.LAST_WORDS, stems[cut:]
            yield FormRule.FIRST_WORDS, stems[:-cut]
        yield FormRule.FIRST_WORDS, (stems[0][0], stems[1])  # "C. Papius"
    if 3 < len(stems) <= _MOST_WORDS_TO_PAIR and not _has_patronymic(parts):  # Hugo Rafael Chávez Frías
        yield from ((FormRule.INNER_WORDS, pair) for pair in combinations(stems, 2) if len(pair[1]) > 1)


def _single(parts: Parts) -> Iterator[tuple[FormRule, Words]]:
    """The single words that a text may call the person by."""
    words = [word for word in parts.stems if len(word) > 1]
    if parts.rank and parts.realm and (len(words) != 1 or parts.rank not in _SOVEREIGNS):
        yield FormRule.SURNAME, parts.realm
    if parts.byname:
        yield FormRule.SURNAME, parts.byname[-1:]
    if len(parts.stems) == 1:
        yield _kind_of_own_name(parts), parts.stems
    elif words and len(parts.core) > 2 and parts.core[-2] in _CHILD_OF:
        yield FormRule.FIRST_NAME, (words[0],)
        yield from ((FormRule.MIDDLE_NAME, (word,)) for word in words[1:])
        yield FormRule.SURNAME, parts.core[-2:]  # "bin Laden"
    elif words:
        last = words[-1].split()
        yield FormRule.SURNAME, (words[-1],)
        if len(last) > 1:  # "al-Kashi", "Lettow-Vorbeck"
            yield (FormRule.SURNAME, tuple(last[1:])) if last[0] in ARTICLES else (FormRule.MIDDLE_NAME, (last[0],))
        if len(words[-1]) >= MIN_LETTERS_FOR_SOUND and len(heard := sound(words[-1])) >= MIN_LETTERS_FOR_SOUND:
            yield FormRule.SURNAME, (f"~{heard}",)
        if len(words) > 2 and parts.core[-2] == "de" and words[-2] not in GIVEN_NAMES:  # Claude Bachet de Méziriac
            yield FormRule.SURNAME, (words[-2],)
        yield FormRule.FIRST_NAME, (words[0],)
        yield from ((FormRule.MIDDLE_NAME, (word,)) for word in words[1:-1] if not is_title(word))


def _has_patronymic(parts: Parts) -> bool:
    return not _CHILD_OF.isdisjoint(parts.core[1:-1])


def _kind_of_own_name(parts: Parts) -> FormRule:
    """A number above I shows that others had the name before, and a rare name that hardly anyone else has it."""
    if parts.numbers not in ((), ("i",)):
        return FormRule.WITHOUT_NUMBER
    [name] = parts.stems
    return FormRule.RARE_NAME if len(name) >= _MIN_LETTERS_FOR_RARE and name not in GIVEN_NAMES else FormRule.OWN_NAME
