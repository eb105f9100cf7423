"""What transcribers type into a plain-text book: pictures, sidenotes and footnotes in brackets, and italics."""

import re
from typing import NamedTuple

from notables.pages import marks
from notables.pages.outline import Apparatus, LeftOut

ASIDE_KEY = "@"

_ASIDE = re.compile(
    r"\[(Illustration|Footnote|Sidenote|Transcriber|Music|Picture|Frontispiece)\b((?:[^\[\]]|\[[^\[\]]*+\])*+)\]"
    r"( ++[^\s\[][^\n\[]{0,80}+\n(?=\S))?"  # The short rest of a line that the aside opens.
)
_INDENTED_NOTE = re.compile(r"^Footnote (\w{1,4}):\n((?:\n? {1,8}\S.*\n)++)", re.MULTILINE)
_NOTE_NUMBER = re.compile(r" ?(\w{1,4}|\*)?:\s*")
_ITALICS = re.compile(r"(?<!\w)_([^_]{1,400})_(?!\w)|(?<![\w=])=(\w[^=\n]{0,100})(?<! )=(?![\w=])")
_CALL = re.compile(r"(?<=\S) ?(?:\[(\d{1,4}|[A-Z]|\*)\](?![a-z])|\{(\d{1,4})\})")
_BARE_CALL = re.compile(r"""\.(?:(?<=[a-z]{4}\.)|(?<=[a-z]{3}["”)]\.))(\d{1,3})(?=\s[A-Z]|\n\n)""")
_ROUND_CALL = re.compile(r"""\((?<=[a-z][a-z,.;”"]\()(\d{1,3})\)""")
NOTE = re.compile(r"\s*[\[{](\d{1,4}|[A-Z]|\*)[\]}][.:]? ")


class Transcript(NamedTuple):
    """``notes`` has the key and the text of each bracketed footnote; its place in ``text`` is the call "@0", "@1"..."""

    text: str
    notes: list[tuple[str, str]]
    left_out: list[LeftOut]


def read(text: str) -> Transcript:
    """The running text, with marks for its page numbers and for its calls of footnotes."""
    notes: list[tuple[str, str]] = []
    left_out: list[LeftOut] = []

    def aside(found: re.Match[str]) -> str:
        kind, inside, rest = found[1], found[2], (found[3] or "").replace("\n", " ")
        if kind == "Footnote":
            number = _NOTE_NUMBER.match(inside)
            notes.append(((number and number[1]) or "", marks.without(inside[number.end() if number else 0 :])))
            return marks.call(f"{ASIDE_KEY}{len(notes) - 1}") + marks.only(inside) + rest
        left_out.append(
            LeftOut(Apparatus.NOTICES if kind == "Transcriber" else Apparatus.CAPTIONS, inside.lstrip(": "))
        )
        return marks.only(inside) + rest

    if "_" in text or "=" in text:
        text = _ITALICS.sub(lambda found: found[1] or found[2], text)
    text = marks.from_typed(text)
    if "\nFootnote " in text:
        text = _INDENTED_NOTE.sub(r"[Footnote \1: \2]\n", text)
    if "[" in text:
        text = _ASIDE.sub(aside, text)
    if "[" in text or "{" in text:
        noted = {key for key, _ in notes} | {found[1] for line in text.split("\n") if (found := NOTE.match(line))}
        if noted:
            text = _CALL.sub(
                lambda found: marks.call(key) if (key := found[1] or found[2]) in noted else found[0], text
            )
    if "\nFOOTNOTES" in text:
        text = _ROUND_CALL.sub(lambda found: marks.call(found[1]), text)
    return Transcript(_BARE_CALL.sub(lambda found: f".{marks.call(found[1])}", text), notes, left_out)
