"""An index as a Word file, in two columns, with styles that a publisher can change."""

from itertools import groupby
from pathlib import Path
from typing import Any

import docx
from docx.document import Document
from docx.enum.section import WD_SECTION
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml.ns import qn
from docx.shared import Pt

from notables.index.entries import Index
from notables.index.layout import headnote, letters, title_of
from notables.text import fit_for_xml


def write_docx(index: Index, path: Path) -> None:
    document = docx.Document()
    document.core_properties.author = "notables"  # By this, a reader of a folder knows our own output.
    document.core_properties.comments = ""
    document.styles["Normal"].font.name = "Times New Roman"
    title, letter, entry = (
        _style(document, name, size) for name, size in (("Index Title", 16), ("Index Heading", 11), ("Index 1", 10))
    )
    letter.font.bold = letter.paragraph_format.keep_with_next = True
    title.paragraph_format.space_after = letter.paragraph_format.space_before = Pt(10)
    entry.paragraph_format.left_indent, entry.paragraph_format.first_line_indent = Pt(14), Pt(-14)

    document.add_paragraph(fit_for_xml(title_of(index)), title)
    document.add_paragraph(headnote(index))
    section = document.add_section(WD_SECTION.CONTINUOUS)._sectPr
    columns = section.find(qn("w:cols"))
    columns.set(qn("w:num"), "2")
    for first, entries in letters(index):
        document.add_paragraph(fit_for_xml(first), letter)
        for pieces in entries:
            paragraph = document.add_paragraph()
            paragraph._p.style = entry.style_id  # Giving the style itself would search all styles for each entry.
            for style, own in groupby(pieces, lambda piece: piece.style):
                run = paragraph.add_run(fit_for_xml("".join(piece.text for piece in own)))
                if style:
                    setattr(run, style, True)
    document.save(str(path))


def _style(document: Document, name: str, size: int) -> Any:
    style = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
    style.base_style, style.font.size = document.styles["Normal"], Pt(size)
    style.paragraph_format.space_after, style.paragraph_format.line_spacing = Pt(0), 1
    return style
