"""Settings for the processes that are ours: the command's and its workers', and never a user's program."""

import atexit
import gc
import os


def tune_process() -> None:
    """Call it before numpy is imported."""
    # We make millions of small records and hardly any cycles, so looking for cycles took 8% of `rank`'s time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)  # Or Python searches them all once more on its way out.
    # Our matrices are small. Further threads would only spin, on the cores that the workers need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
