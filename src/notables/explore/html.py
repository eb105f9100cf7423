"""A drawing as one HTML file. It holds Cytoscape.js, and has the colours of the stylesheet for Neo4j Browser."""

import re
from dataclasses import asdict
from pathlib import Path

from notables import files, output, resources
from notables.errors import InputError
from notables.explore.drawing import Drawing
from notables.files import Source

_PAGE = Path(__file__).parent / "page"


def write_neighbourhood(drawing: Drawing, out: Source) -> None:
    """Write an interactive page that needs no server and no network."""
    import jinja2

    if Path(out).suffix.lower() not in (".html", ".htm"):
        raise InputError(out, "the ending must be .html")
    stylesheet = files.read_text(resources.ROOT / "graph" / "browser" / "style.grass")
    data = {
        "spots": [asdict(spot) for spot in drawing.spots.values()],
        "lines": [asdict(line) for line in drawing.lines.values()],
        "colours": dict(re.findall(r"^node\.(\w+) \{\s+color: (#\w+)", stylesheet, re.MULTILINE)),
    }
    parts = {name: files.read_text(_PAGE / name) for name in ("page.css", "page.js", "cytoscape.min.js")}
    template = jinja2.Template(files.read_text(_PAGE / "page.html"), autoescape=True)
    with output.text_output(out) as stream:
        stream.write(template.render(drawing=drawing, data=data, parts=parts))
