"""Work for `ordered_map`, in a module that a worker can import."""

import os
import time
from pathlib import Path

from notables.errors import InputError


class Counting:
    """Says which process ran an item, and how many this copy had run by then."""

    calls = 0

    def __call__(self, item):
        self.calls += 1
        print("a stray print")
        time.sleep(0.01 * (item % 3))
        return item, os.getpid(), self.calls


def refuse_three(item):
    if item == 3:
        raise InputError("numbers.txt", "three", 4)
    return item


def hang(folder):
    (Path(folder) / str(os.getpid())).touch()
    time.sleep(600)
