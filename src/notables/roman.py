"""Roman numerals, as in years, regnal numbers and page numbers."""

ROMAN_LETTERS = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}


def roman_number(numeral: str) -> int:
    """14 for "XIV". Every letter must be one of `ROMAN_LETTERS`."""
    values = [ROMAN_LETTERS[letter] for letter in numeral]
    return sum(-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True))
