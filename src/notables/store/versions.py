"""What to tell someone whose graph another release wrote."""

from notables.errors import StoreError


def check_version(graph: str, what: str, found: object, ours: object) -> None:
    if found != ours:
        raise StoreError(
            f"{graph}: written with {what} {found}, and this release has {what} {ours}; "
            "`notables export` it with the release that wrote it, then `notables import` it with this one"
        )
