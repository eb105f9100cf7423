"""The workbench: a web app on this machine for checking and correcting a graph's works."""

from notables.web.server import Workbench, default_graph

__all__ = ["Workbench", "default_graph"]
