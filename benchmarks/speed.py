"""Every feature through the command line and the API, on both engines, small and large, beside its peer.

Name parts to run only those: ``python -m benchmarks.speed articles session_speed``.
"""

import sys
from importlib import import_module

from benchmarks.common import show

PARTS = ("articles", "pages", "finder", "knowledge", "store", "ranking", "timeline", "stream", "session_speed")

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        print(f"\n{part}", flush=True)
        show(import_module(f"benchmarks.{part}").cases())
