"""Settings for the processes that are ours: the command's and its workers', and never a user's program."""

import atexit
import gc


def collect_seldom() -> None:
    """We make millions of small records and hardly any cycles, so looking for cycles took 8% of `rank`'s time."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)  # Or Python searches them all once more on its way out.
