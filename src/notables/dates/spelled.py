"""Numbers in words and in Roman numerals."""

import re

from notables.roman import ROMAN_LETTERS, roman_number

_UNITS = "one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: n for n, word in enumerate(f"{_UNITS} {_TEENS}".split(), 1)}
_VALUES |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}

_FIRST = "first second third fourth fifth sixth seventh eighth ninth"
_TENTH = "tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"
_TWENTIETH = "twentieth" + f" {_FIRST}".replace(" ", " twenty-")
ORDINALS = {word: n for n, word in enumerate(f"{_FIRST} {_TENTH} {_TWENTIETH} thirtieth thirty-first".split(), 1)}

_UNIT, _TEEN, _TEN = (f"(?:{words.replace(' ', '|')})" for words in (_UNITS, _TEENS, _TENS))
_FROM_TEN = rf"(?:{_TEN}(?:[\s-]{_UNIT})?|{_TEEN})"
BELOW_HUNDRED = rf"(?:{_FROM_TEN}|{_UNIT})"
"""A pattern for "one" to "ninety-nine"."""
_REST = rf"(?:,?\s(?:and\s)?{BELOW_HUNDRED})?"
SPELLED_YEAR = (
    rf"(?:(?i:(?:one|two)\sthousand(?:,?\s(?:and\s)?{_UNIT}\shundred)?{_REST}"
    rf"|(?:{_TEEN}|{_UNIT})\shundred{_REST}|{_TEEN}\s(?:{_FROM_TEN}|oh?[\s-]{_UNIT}))"
    r"|(?=[MDCLXVI]{3})(?:MM?(?:CM|CD|D?C{0,4})|DC{0,4}|CM|CD|C{1,4})(?:XC|XL|L?X{0,4})(?:IX|IV|V?I{0,4}))\b"
)
"""A pattern for "one thousand seven hundred and twelve", "eighteen hundred and six", "nineteen ten" and "MDCCXII"."""


def spelled_number(text: str) -> int:
    """The value of what `SPELLED_YEAR` or `BELOW_HUNDRED` matches."""
    if set(text) <= ROMAN_LETTERS.keys():
        return roman_number(text)
    thousands = rest = 0
    for word in re.findall(r"\w+", text.casefold()):
        if word == "thousand":
            thousands, rest = rest * 1000, 0
        elif word == "hundred" or (10 <= rest < 20 and word != "and"):  # "Nineteen ten" leaves out its "hundred".
            rest = rest * 100 + _VALUES.get(word, 0)
        else:
            rest += _VALUES.get(word, 0)
    return thousands + rest
