"""One function over many items, on this machine's cores or on a Dask cluster.

Local workers are fresh interpreters on pipes. `multiprocessing` would either fork a parent that holds a database's
threads and locks, or run the user's script again in each worker, and it leaves orphans when the parent is killed.
"""

import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import chain
from queue import SimpleQueue
from typing import IO, Any, TypeVar

from notables.errors import NotablesError, ServiceError
from notables.process import tune_process

T = TypeVar("T")
R = TypeVar("R")

ITEMS_IN_FLIGHT = 4
"""For each worker. Enough to keep the others busy while one long item holds up the order."""
SECONDS_TO_CONNECT = 10

_Pool = tuple[Callable[[bytes], Any], int]
"""A function from a pickled item to its future, and the number of workers."""
_START = "import sys; sys.path[:] = sys.argv[1:]; from notables.parallel import _serve; _serve()"
_ONE_THREAD = {"OMP_NUM_THREADS": "1"}


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ordered_map(
    work: Callable[[T], R], items: Iterable[T], *, workers: int | None = None, scheduler: str | None = None
) -> Generator[R, None, None]:
    """Like ``map(work, items)``, errors included, with only a few items in memory at a time.

    ``work`` must be picklable and defined in an importable module. Each worker unpickles it once, so it can keep a
    model between items. One worker, or a single item, runs in this process. ``scheduler`` is a Dask address.
    """
    workers = workers or usable_cores()
    if scheduler is None and workers == 1:
        yield from map(work, items)
        return
    faults: list[Exception] = []
    rest = _until_fault(items, faults)
    first = [item for _, item in zip(range(2), rest, strict=False)]
    if scheduler is None and len(first) < 2:
        yield from map(work, first)
    else:
        packed = pickle.dumps(work)
        with _processes(packed, workers) if scheduler is None else _cluster(packed, scheduler) as (submit, size):
            pending: deque[Future[R]] = deque()
            for item in chain(first, rest):
                pending.append(submit(pickle.dumps(item)))
                if len(pending) >= size * ITEMS_IN_FLIGHT:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
    if faults:
        raise faults[0]


def _until_fault(items: Iterable[T], faults: list[Exception]) -> Iterator[T]:
    """Hold back a reader's error until the items before it have had their turn."""
    try:
        yield from items
    except Exception as fault:
        faults.append(fault)


_unpacked = lru_cache(maxsize=1)(pickle.loads)


def is_worker() -> bool:
    """Whether this process works for another's `ordered_map`."""
    return _unpacked.cache_info().currsize > 0


def _apply(work: bytes, item: bytes) -> Any:
    return _unpacked(work)(pickle.loads(item))


def _send(message: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


@contextmanager
def _processes(work: bytes, size: int) -> Iterator[_Pool]:
    """A thread for each worker process, which it starts when it is first needed."""
    own = threading.local()
    started: list[subprocess.Popen[bytes]] = []
    starting, closed = threading.Lock(), threading.Event()

    def run(item: bytes) -> Any:
        with starting:
            if (new := not hasattr(own, "process")) and not closed.is_set():
                own.process = subprocess.Popen(
                    [sys.executable, "-P", "-c", _START, *sys.path],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    env=os.environ | _ONE_THREAD,
                    start_new_session=True,  # Ctrl-C reaches only the parent.
                )
                started.append(own.process)
        try:
            for message in (work, item) if new else (item,):
                _send(message, own.process.stdin)
            result, fault = pickle.load(own.process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            raise NotablesError("a worker process died; if memory ran out, try fewer workers") from None
        if fault:
            raise fault
        return result

    threads = ThreadPoolExecutor(size)
    try:
        yield (lambda item: threads.submit(run, item)), size
    finally:
        with starting:
            closed.set()
        for process in started:
            process.kill()
        threads.shutdown(cancel_futures=True)
        for process in started:
            with suppress(BrokenPipeError), process:
                process.wait()


def _serve() -> None:
    """A worker's life. It ends as soon as the parent's pipe closes, even in the middle of an item."""
    tune_process()
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A stray print must not get between the replies.
    inbox: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                inbox.put(pickle.load(requests))
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    work = inbox.get()
    with suppress(BrokenPipeError):
        while True:
            try:
                reply: tuple[Any, Exception | None] = _apply(work, inbox.get()), None
            except Exception as fault:
                fault.add_note(traceback.format_exc())
                reply = None, fault
            _send(reply, replies)
    os._exit(0)


@contextmanager
def _cluster(work: bytes, address: str) -> Iterator[_Pool]:
    try:
        from distributed import Client, KilledWorker
        from distributed.client import FutureCancelledError
    except ImportError:
        raise NotablesError("a scheduler needs Dask: install the extra with pip install '.[dask]'") from None
    try:
        client = Client(address, set_as_default=False, timeout=SECONDS_TO_CONNECT)
    except (OSError, ValueError) as error:
        raise ServiceError(f"cannot reach the Dask scheduler at {address}: {error}") from None
    with client:
        # A task and not `scatter`, whose data would be lost with the worker that held it.
        shared = client.submit(bytes, work, pure=False)
        size = max(2, sum(client.nthreads().values()))
        try:
            yield (lambda item: client.submit(_apply, shared, item, pure=False)), size
        except (KilledWorker, FutureCancelledError) as error:
            raise ServiceError(f"the Dask cluster at {address} gave up: {error}") from None
