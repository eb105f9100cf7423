"""PDF with a text layer: its lines with their places and sizes, and the paragraphs that they make."""

from notables.pages import marks, plain, printed
from notables.pages.outline import Apparatus, LeftOut, Outline
from notables.pages.pdf.layout import Layout
from notables.pages.pdf.text_layer import Line, read_text_layer

EDGE_LINES = 2


def read(data: bytes, title: str) -> Outline:
    """Raises `Unreadable` for a file that is damaged, encrypted, too large, or a scan without text."""
    layer = read_text_layer(data)
    layout = Layout(layer.pages)
    edges = [_edges(lines, layout) for lines in layer.pages]
    numbers, heads = printed.numbers_and_heads([[line.text for line in edge] for edge in edges])
    positions = [str(position) for position in range(1, len(layer.pages) + 1)]
    # Labels that only count the PDF's pages say less than the numbers printed on them.
    has_labels = any(layer.labels) and layer.labels != positions
    labels = layer.labels if has_labels else numbers if any(numbers) else positions
    left_out = []
    for lines, edge, found, label in zip(layer.pages, edges, heads, labels, strict=True):
        running = {line for line in edge if line.text in found}
        left_out += [LeftOut(Apparatus.RUNNING_HEADS, line.text) for line in edge if line in running]
        layout.add_page([line for line in lines if line not in running], label)
    blocks = plain.with_guessed_headings(marks.lift_all(layout.blocks()))
    return Outline(layer.title or title, blocks, left_out=left_out, pages_without_text=layer.scanned)


def _edges(lines: list[Line], layout: Layout) -> list[Line]:
    """The lines at the top and the foot of a page, without the titles in large type."""
    by_height = sorted(lines, key=lambda line: -line.y)
    edges = dict.fromkeys([*by_height[:EDGE_LINES], *by_height[-EDGE_LINES:]])
    return [line for line in edges if not layout.is_large(line) or line.text.replace(" ", "").isdecimal()]
