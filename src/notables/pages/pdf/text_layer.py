"""The lines of a PDF, as PDFium gives them, each with its place on the page and the size of its type."""

import ctypes
import math
import re
import threading
import unicodedata
from contextlib import closing
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw as pdfium

from notables import files
from notables.pages import marks
from notables.pages.problems import Unreadable

MAX_PAGES = 20_000
MIN_CHARACTERS_A_PAGE = 20
"""A scan has fewer, such as the stamp of the library that made it."""
RAISED = 0.85
"""A footnote's number is at most this share of the size of its line."""

_BROKEN_WORD = "\ufffe"  # PDFium writes this, and no line end, for a hyphen at the end of a line.
_LINE = re.compile(f"[^\\s{_BROKEN_WORD}][^\r\n{_BROKEN_WORD}]*{_BROKEN_WORD}?")
_NUMBER = re.compile(r"\d(?<!\d\d)\d{0,2}(?!\d)")
_ACCENTS = {"´": "\u0301", "`": "\u0300", "¨": "\u0308", "ˆ": "\u0302", "˜": "\u0303", "ˇ": "\u030c", "¸": "\u0327"}
_ACCENT_BEFORE_LETTER = re.compile(r"([´¨ˆ˜ˇ¸]|`(?<=\w`))([^\W\d_])")
_LIGATURE = re.compile("[ﬀ-ﬆ]")
_NO_TITLE = re.compile(r"(?i)untitled.*|microsoft word - .*|.*\.(?:docx?|pdf|tex|dvi|indd|qxd|odt|html?)|\S*\d{4}\S*")
_LOCK = threading.Lock()  # PDFium must not be called from two threads at once.


class Line(NamedTuple):
    """Places and sizes are in points, and ``y`` grows upward. ``number`` is the raised number that opens the line."""

    text: str
    left: float
    right: float
    y: float
    size: float
    number: str = ""


class TextLayer(NamedTuple):
    """``labels`` are the page labels, or "". ``scanned`` counts the pages that have a picture and no text."""

    title: str
    pages: list[list[Line]]
    labels: list[str]
    scanned: int


def read_text_layer(data: bytes) -> TextLayer:
    try:
        with _LOCK, closing(pypdfium2.PdfDocument(data)) as document:
            return _read(document)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise Unreadable("the PDF file is encrypted; save a copy without a password") from None
        raise Unreadable("the PDF file is damaged or cut off") from None


def _read(document: pypdfium2.PdfDocument) -> TextLayer:
    if len(document) > MAX_PAGES:
        raise Unreadable(f"has more than {MAX_PAGES:,} pages; split it")
    pages, characters, scanned = [], 0, 0
    for position in range(len(document)):
        with closing(document[position]) as page, closing(page.get_textpage()) as layer:
            characters += (on_page := layer.count_chars())
            if characters > files.MAX_TEXT_BYTES:
                raise Unreadable(f"holds more than {files.MAX_TEXT_BYTES >> 20} MB of text; split it")
            pages.append(_PageText(layer).lines() if on_page > 0 else [])
            if on_page < MIN_CHARACTERS_A_PAGE:
                scanned += next(page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]), None) is not None
    if not characters or scanned == len(pages):
        raise Unreadable("the PDF file has no text, as a scan has none; run it through OCR first")
    title = " ".join(document.get_metadata_value("Title").split())
    labels = [document.get_page_label(position) for position in range(len(pages))]
    return TextLayer("" if _NO_TITLE.fullmatch(title[:300]) else title, pages, labels, scanned)


class _PageText:
    """Asking PDFium about each character would be slow, so only a few of each line are asked about."""

    def __init__(self, layer: pypdfium2.PdfTextPage) -> None:
        self.handle = layer.raw
        self.text: str = layer.get_text_range(errors="replace")
        if len(self.text) != layer.count_chars():  # The text lacks some characters, so its offsets are no guide.
            codes = (pdfium.FPDFText_GetUnicode(self.handle, at) for at in range(layer.count_chars()))
            self.text = "".join(_BROKEN_WORD if code == 2 else _character(code) for code in codes)
        self.x, self.y, self.box, self.matrix = (
            ctypes.c_double(),
            ctypes.c_double(),
            pdfium.FS_RECTF(),
            pdfium.FS_MATRIX(),
        )

    def lines(self) -> list[Line]:
        found: list[Line] = []
        for match in _LINE.finditer(self.text):
            line = self._line(match.start(), match.start() + len(match[0].rstrip()))
            above = found[-1] if found else None
            # PDFium breaks a line at a raised number.
            if (
                above
                and abs(above.y - line.y) < 0.6 * max(above.size, line.size)
                and 0 <= line.left - above.right + 1 < line.size
            ):
                found[-1] = _joined(above, line)
            else:
                found.append(line)
        return found

    def _line(self, start: int, end: int) -> Line:
        left = self._origin(start)[0]
        pdfium.FPDFText_GetLooseCharBox(self.handle, end - 1, self.box)
        size, middle = max(self._sample(start, end, 1), self._sample(start, end, 2))
        pieces, number, last = [], "", start
        for digits in _NUMBER.finditer(self.text, start, end):
            if self._size(digits.start()) < RAISED * size:
                number = number or digits[0] * (digits.start() == start)
                pieces += [self.text[last : digits.start()].rstrip(), marks.call(digits[0]) * (digits.start() > start)]
                last = digits.end()
        text = _spelt("".join([*pieces, self.text[last:end]]).strip())
        return Line(text, left, self.box.right, self._origin(middle)[1], size, number)

    def _sample(self, start: int, end: int, third: int) -> tuple[float, int]:
        """The size and offset of a character at this third of a line. The spaces that PDFium adds have no size."""
        at = start + (end - start) * third // 3
        at -= self.text[at] == " "
        return self._size(at), at

    def _origin(self, at: int) -> tuple[float, float]:
        pdfium.FPDFText_GetCharOrigin(self.handle, at, self.x, self.y)
        return self.x.value, self.y.value

    def _size(self, at: int) -> float:
        pdfium.FPDFText_GetMatrix(self.handle, at, self.matrix)
        size: float = pdfium.FPDFText_GetFontSize(self.handle, at) * math.hypot(self.matrix.c, self.matrix.d)
        return round(abs(size), 1)


def _character(code: int) -> str:
    return chr(code) if 0 < code < 0xD800 or 0xE000 <= code < 0x110000 else "\u200b"


def _joined(first: Line, second: Line) -> Line:
    """Two pieces of one line."""
    if first.text.isdecimal() and first.size < RAISED * second.size:
        return second._replace(left=first.left, number=first.text)
    if second.text.isdecimal() and second.size < RAISED * first.size:
        return first._replace(text=first.text + marks.call(second.text), right=second.right)
    rest = f"{marks.call(second.number) if second.number else ''} {second.text}"
    return first._replace(text=first.text + rest, right=second.right, size=max(first.size, second.size))


def _spelt(text: str) -> str:
    """With ligatures as their letters, and with the accents that TeX sets apart, as in "G´eom´etrie", on theirs."""
    if text.isascii() and "`" not in text:
        return text
    text = _ACCENT_BEFORE_LETTER.sub(lambda found: found[2].replace("ı", "i") + _ACCENTS[found[1]], text)
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return unicodedata.normalize("NFC", text.replace(_BROKEN_WORD, "-"))
