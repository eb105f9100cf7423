"""Every feature through the command line and the API, on both engines, small and large, beside its peer.

Name parts to run only those: ``python -m benchmarks.speed articles session_speed``.
"""

import compileall
import sys
from importlib import import_module

from benchmarks.common import ROOT, show

PARTS = (
    "articles",
    "pages",
    "reading",
    "finder",
    "knowledge",
    "store",
    "ranking",
    "timeline",
    "workbench",
    "stream",
    "session_speed",
)

if __name__ == "__main__":
    compileall.compile_dir(ROOT / "src", quiet=1)  # As pip does when it installs a wheel.
    for part in sys.argv[1:] or PARTS:
        print(f"\n{part}", flush=True)
        show(import_module(f"benchmarks.{part}").cases())
