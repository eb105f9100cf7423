"""A drawing as one HTML file, with a section for each bearer of the name."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from notables import files, output
from notables.errors import InputError
from notables.explore.drawing import MOST_LIMIT, Drawing, Line, Spot
from notables.files import Source

_PAGE = Path(__file__).parent / "page"
_STYLES = (_PAGE.parents[1] / "timeline" / "templates" / "base.css", _PAGE / "network.css", _PAGE / "page.css")
_SCRIPTS = (_PAGE / "network.js", _PAGE / "page.js")


@dataclass
class _Neighbour:
    """Someone who is tied to a bearer, or named together with them, or both."""

    spot: Spot
    ties: list[dict[str, str]] = field(default_factory=list)
    quotations: list[dict[str, str]] = field(default_factory=list)


def write_neighbourhood(drawing: Drawing, out: Source) -> None:
    """Write an interactive page that needs no server and no network. Raises `InputError` unless it ends in .html."""
    import jinja2

    if Path(out).suffix.lower() not in (".html", ".htm"):
        raise InputError(out, "the ending must be .html")
    lines: dict[str, list[Line]] = defaultdict(list)
    for line in drawing.lines.values():
        lines[line.target if line.type == "IS" else line.source].append(line)
    template = jinja2.Template(
        files.read_text(_PAGE / "page.html"), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    page = template.render(
        drawing=drawing,
        sections={bearer.key: _section(drawing, bearer, lines) for bearer in drawing.bearers},
        most_limit=MOST_LIMIT,
        styles=map(files.read_text, _STYLES),
        scripts=map(files.read_text, _SCRIPTS),
    )
    with output.text_output(out) as stream:
        stream.write(page)


def _section(drawing: Drawing, bearer: Spot, lines: dict[str, list[Line]]) -> dict[str, Any]:
    def ends(key: str, type: str) -> list[Spot]:
        return [drawing.spots[line.target] for line in lines[key] if line.type == type]

    neighbours: dict[str, _Neighbour] = {}
    for line in lines[bearer.key]:
        if line.type in ("TIED_TO", "APPEARS_WITH"):
            neighbour = neighbours.setdefault(line.target, _Neighbour(drawing.spots[line.target]))
            neighbour.ties += [line.properties] if line.type == "TIED_TO" else []
            neighbour.quotations += line.properties.get("quotations", [])
    name_sets = [drawing.spots[line.source] for line in lines[bearer.key] if line.type == "IS"]
    [entity] = ends(bearer.key, "REFERS_TO") or [bearer]
    return {
        "bearer": bearer,
        "name_sets": name_sets,
        "variants": list(dict.fromkeys(text for each in name_sets for text in each.properties["variants"])),
        "known_names": [spot.caption for spot in ends(entity.key, "KNOWN_AS")],
        "types": [spot.caption for spot in ends(entity.key, "IS_A")],
        "neighbours": sorted(neighbours.values(), key=lambda each: (not each.ties, -len(each.quotations))),
        "left_out": drawing.left_out.get(bearer.key, {}),
    }
