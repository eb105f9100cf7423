"""Small PDF, EPUB and DOCX files, written without the programs that usually make them."""

import io
import zipfile

import docx

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def pdf(pages, catalog="", trailer=""):
    """Each page is a list of lines ``(x, y, size, text)`` in Courier. "^1" in a text is a raised footnote number."""
    objects = [f"<< /Type /Catalog /Pages 2 0 R {catalog} >>", ""]
    objects.append("<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>")
    kids = []
    for lines in pages:
        content = "\n".join(_drawn(*line) for line in lines)
        objects.append(f"<< /Length {len(content)} >>\nstream\n{content}\nendstream")
        page = "/Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << /F 3 0 R >> >>"
        objects.append(f"<< {page} /Contents {len(objects)} 0 R >>")
        kids.append(f"{len(objects)} 0 R")
    objects[1] = f"<< /Type /Pages /Count {len(kids)} /Kids [{' '.join(kids)}] >>"
    text, offsets = "%PDF-1.4\n", []
    for number, body in enumerate(objects, 1):
        offsets.append(f"{len(text):010} 00000 n \n")
        text += f"{number} 0 obj\n{body}\nendobj\n"
    table = f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n{''.join(offsets)}"
    end = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R {trailer} >>\nstartxref\n{len(text)}\n%%EOF\n"
    return (text + table + end).encode("cp1252")


def _drawn(x, y, size, text):
    first, *rest = text.replace("\\", "").replace("(", r"\(").replace(")", r"\)").split("^")
    raised = "".join(f" /F {size * 0.6} Tf 3 Ts ({part[:1]}) Tj /F {size} Tf 0 Ts ({part[1:]}) Tj" for part in rest)
    return f"BT /F {size} Tf {x} {y} Td ({first}) Tj{raised} ET"


def column(*rows, x=72, top=700, size=10):
    """Lines under one another. A row that starts with a space is indented."""
    return [(x + 18 * row.startswith(" "), top - at * size * 1.2, size, row.strip()) for at, row in enumerate(rows)]


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def epub(bodies, page_list="", **more):
    """The documents are c0.xhtml, c1.xhtml..., and ``page_list`` is the links of the page list."""
    names = [f"c{number}.xhtml" for number in range(len(bodies))]
    items = "".join(f'<item id="{name}" href="{name}" media-type="application/xhtml+xml"/>' for name in reversed(names))
    spine = "".join(f'<itemref idref="{name}"/>' for name in names)
    package = f"""<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/">
        <metadata><dc:title>The Mark</dc:title></metadata>
        <manifest>{items}<item id="nav" href="nav.xhtml" properties="nav"/></manifest>
        <spine>{spine}</spine></package>"""
    container = '<container><rootfiles><rootfile full-path="text/book.opf"/></rootfiles></container>'
    bodies = dict(zip(names, bodies, strict=True))
    bodies["nav.xhtml"] = f'<nav epub:type="page-list">{page_list}</nav>'
    documents = {
        f"text/{name}": f"<html><head><title/></head><body>{body}</body></html>" for name, body in bodies.items()
    }
    top = {"mimetype": "application/epub+zip", "META-INF/container.xml": container, "text/book.opf": package}
    return zipped({**top, **documents, **more})


def word(body, footnotes=""):
    """A DOCX with the library's default styles, from the XML of its body and of its footnotes."""
    buffer = io.BytesIO()
    docx.Document().save(buffer)
    with zipfile.ZipFile(buffer) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members["word/document.xml"] = f'<w:document xmlns:w="{WORD}"><w:body>{body}</w:body></w:document>'
    members["word/footnotes.xml"] = f'<w:footnotes xmlns:w="{WORD}">{footnotes}</w:footnotes>'
    return zipped(members)


def word_paragraph(text, style="Normal", more=""):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{text}</w:t></w:r>{more}</w:p>'
