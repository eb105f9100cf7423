"""Carrying a graph between engines and releases, and out to RDF."""

from pathlib import Path

from notables import files
from notables.errors import InputError
from notables.files import Source
from notables.report import Report
from notables.store.opening import Graph, open_store, open_unchecked


def export_graph(out: Source, graph: Graph, *, turtle: bool = False, report: Report | None = None) -> None:
    """Write the whole graph to a folder of Parquet files, or as Turtle if ``turtle`` is set or ``out`` ends in .ttl.

    Raises `StoreError` if there is no such graph, and `InputError` if ``out`` cannot be written.
    """
    path, report = Path(out), report or Report()
    if isinstance(graph, str | Path) and path.resolve().is_relative_to(Path(graph).expanduser().resolve()):
        raise InputError(out, "is within the graph's own folder; choose another place")
    if files.suffix(path) != path.suffix.lower():
        raise InputError(out, "an export is not compressed by its ending; name a folder or a .ttl file")
    with open_store(graph, steady=True) as store:
        if turtle or path.suffix.lower() == ".ttl":
            from notables.store.transfer.turtle import write_turtle

            write_turtle(store, path, report)
        else:
            from notables.store.transfer.parquet import write_export

            write_export(store, path, report)


def import_graph(folder: Source, graph: Graph, *, report: Report | None = None) -> None:
    """Fill a new or empty graph from a Parquet export. If it is cut off, run it again and it goes on.

    Raises `InputError` for an export that is damaged, and `StoreError` if the graph is not empty.
    """
    from notables.store.transfer.parquet import check_export, read_export

    export = check_export(Path(folder))
    with open_unchecked(graph, write=True, steady=True) as store:
        read_export(export, store, report or Report())
