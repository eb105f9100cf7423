"""What to tell someone whose graph a later release wrote."""

from notables.errors import StoreError
from notables.store.schema import FORMAT


def refuse_newer(graph: str, format: object) -> None:
    if format not in range(1, FORMAT + 1):
        raise StoreError(f"{graph}: has format {format}, and this release reads up to {FORMAT}; upgrade notables")
