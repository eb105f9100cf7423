"""The files of ``graph/`` and ``cypher/``, which a wheel holds inside the package and a checkout at its top."""

from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent
_CHECKOUT = _PACKAGE.parents[1]
ROOT = _PACKAGE if (_PACKAGE / "cypher").is_dir() else _CHECKOUT


@cache
def queries(folder: str) -> dict[str, str]:
    """The text of each query in ``cypher/<folder>``, by file name without its ending, in order of name."""
    return {path.stem: path.read_text("utf-8") for path in sorted((ROOT / "cypher" / folder).glob("*.cypher"))}
