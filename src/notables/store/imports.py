"""Both engines' libraries import pandas wherever it is installed, which takes longer than most commands."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def hidden(*modules: str) -> Iterator[None]:
    """Within the block, those of the modules that are not imported yet seem not to be installed."""
    alone = threading.active_count() == 1  # Another thread might want them meanwhile.
    names = [name for name in modules if alone and name not in sys.modules]
    sys.modules.update(dict.fromkeys(names))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in names:
            del sys.modules[name]
