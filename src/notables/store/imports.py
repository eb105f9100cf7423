"""Keeping the engines' libraries from importing slow modules that we never use, such as pandas."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace


def is_the_command() -> bool:
    """Whether this is the `notables` command, in which no caller's own code can miss a module."""
    return "notables.cli" in sys.modules


def leave_out_async_ladybug() -> None:
    """Its asynchronous connection would import asyncio."""
    if is_the_command():
        unused = SimpleNamespace(AsyncConnection=None)
        sys.modules.setdefault("ladybug.async_connection", unused)  # type: ignore[arg-type]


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
