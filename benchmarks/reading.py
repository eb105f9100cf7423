"""Indexing a book in each format, beside the library's own extraction of its text plus `rank` on that text.

The books are made from one of 144,000 words, with Pandoc and LibreOffice. The last rows read it ten times over.
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pypdfium2

from benchmarks.common import DATA, NOTABLES, Case, Measured, run, show
from notables import files

EXTRACTORS = {
    "html": "from selectolax.lexbor import LexborHTMLParser as P; text = P(open(path).read()).body.text()",
    "pdf": "import pypdfium2;text = '\\n'.join(p.get_textpage().get_text_range() for p in pypdfium2.PdfDocument(path))",
    "docx": "import docx; text = '\\n\\n'.join(p.text for p in docx.Document(path).paragraphs)",
    "epub": "import zipfile; from selectolax.lexbor import LexborHTMLParser as P; z = zipfile.ZipFile(path);"
    "text = '\\n'.join(P(z.read(n)).body.text() for n in z.namelist() if n.endswith('html'))",
}
READ = "import sys; from notables.pages import read_pages, sentences; sentences(*read_pages(sys.argv[1]))"


def make_books(folder: Path) -> None:
    html = files.read_text(DATA / "books" / "beatrice.htm").replace("iso-8859-1", "utf-8")
    top, body = re.split("<body[^>]*>", html.rpartition("</body>")[0], maxsplit=1)
    for name, times in (("one", 1), ("ten", 10)):
        (folder / f"{name}.html").write_text(f"{top}<body>{body * times}</body></html>", "utf-8")
        for ending in ("docx", "epub"):
            command = ["pandoc", "--quiet", f"{name}.html", "-o", f"{name}.{ending}"]
            subprocess.run(command, cwd=folder, check=True)
    command = ["soffice", f"-env:UserInstallation={folder.as_uri()}/office", "--headless", "--convert-to", "pdf"]
    subprocess.run([*command, "one.docx"], cwd=folder, check=True, capture_output=True)
    ten = pypdfium2.PdfDocument.new()
    for _ in range(10):
        ten.import_pages(pypdfium2.PdfDocument(folder / "one.pdf"))
    ten.save(folder / "ten.pdf")


def cases() -> Iterator[Case]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        make_books(folder)
        for ending, extract in EXTRACTORS.items():
            book, text = folder / f"one.{ending}", folder / f"{ending}.txt"
            code = f"import sys; path = sys.argv[1]; {extract}; open(sys.argv[2], 'w').write(text)"
            extracted = run(sys.executable, "-c", code, book, text)
            ranked = run(*NOTABLES, "rank", text, "--workers", 1)
            ours = run(*NOTABLES, "index", book, "--workers", 1)
            theirs = Measured(extracted.seconds + ranked.seconds)
            yield Case(f"index of a book, {ending}", "command", "1 book", ours, "extraction and `rank`", theirs)
        for ending in EXTRACTORS:
            for size, label in (("one", "1 book"), ("ten", "10 books")):
                read = run(sys.executable, "-c", READ, folder / f"{size}.{ending}")
                yield Case(f"read and split a book, {ending}", "API", label, read)


if __name__ == "__main__":
    show(cases())
