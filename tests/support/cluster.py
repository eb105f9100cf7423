"""A real Dask scheduler and two worker processes, on loopback only."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

# The `dask scheduler` and `dask worker` commands always open an HTTP port; these are the classes that they run.
SCHEDULER = """
import asyncio, json, distributed
async def main():
    async with distributed.Scheduler(host="127.0.0.1", port=0, dashboard=False, dashboard_address="127.0.0.1:0") as s:
        print(json.dumps(s.address), flush=True)
        await s.finished()
asyncio.run(main())
"""
WORKER = """
import asyncio, sys, distributed
async def main():
    options = dict(host="127.0.0.1", nthreads=1, dashboard=False, dashboard_address="127.0.0.1:0")
    async with distributed.Worker(sys.argv[1], local_directory=sys.argv[2], **options) as worker:
        print("ready", flush=True)
        await worker.finished()
asyncio.run(main())
"""


@contextmanager
def dask_cluster(folder):
    """The scheduler's address, and the workers' processes."""
    processes = []

    def start(*arguments):
        environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
        command = [sys.executable, "-c", *map(str, arguments)]
        processes.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment))
        return processes[-1]

    try:
        address = json.loads(start(SCHEDULER).stdout.readline())
        workers = [start(WORKER, address, folder) for _ in range(2)]
        assert [worker.stdout.readline() for worker in workers] == [b"ready\n"] * 2
        yield address, workers
    finally:
        for process in processes:
            process.kill()
            process.communicate()
