"""A person's neighbourhood in the graph, as data or as a page that works offline."""

from notables.explore.drawing import Drawing, Line, Spot, neighbourhood
from notables.explore.html import write_neighbourhood

__all__ = ["Drawing", "Line", "Spot", "neighbourhood", "write_neighbourhood"]
