import os
import signal
import subprocess
import sys
import time
from itertools import count, islice
from pathlib import Path

import psutil
import pytest
from support import jobs
from support.cluster import dask_cluster

from notables.errors import InputError, NotablesError, ServiceError
from notables.parallel import ITEMS_IN_FLIGHT, ordered_map


def test_results_are_in_order_and_each_worker_keeps_one_copy_of_the_work():
    items, pids, calls = zip(*ordered_map(jobs.Counting(), range(30), workers=2), strict=True)
    assert items == tuple(range(30))
    assert len(set(pids) - {os.getpid()}) == 2
    assert len(set(zip(pids, calls, strict=True))) == 30
    assert not any(map(psutil.pid_exists, pids))


@pytest.mark.parametrize(("items", "workers"), [([1, 2, 3], 1), ([1], 2)])
def test_one_worker_or_one_item_stays_in_this_process(items, workers):
    assert list(ordered_map(lambda _: os.getpid(), items, workers=workers)) == [os.getpid()] * len(items)


def test_an_endless_input_is_read_only_a_little_ahead():
    numbers = count()
    assert list(islice(ordered_map(abs, numbers, workers=2), 5)) == [0, 1, 2, 3, 4]
    assert next(numbers) <= 5 + 2 * ITEMS_IN_FLIGHT


@pytest.mark.parametrize("in_reader", [False, True])
def test_an_error_comes_after_the_results_before_it(in_reader):
    items = map(jobs.refuse_three, range(9)) if in_reader else range(9)
    results = ordered_map(jobs.refuse_three, items, workers=2)
    assert list(islice(results, 3)) == [0, 1, 2]
    with pytest.raises(InputError, match=r"numbers\.txt:4: three"):
        next(results)


def test_a_dead_worker_is_an_error_and_not_a_hang():
    with pytest.raises(NotablesError, match="worker process died"):
        list(ordered_map(os._exit, [1, 1], workers=2))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_script_without_a_main_guard_stops_quietly_and_leaves_no_orphans(tmp_path, stop):
    script, pids = tmp_path / "script.py", tmp_path / "pids"
    pids.mkdir()
    script.write_text(
        "import contextlib, signal\nfrom notables.parallel import ordered_map\nfrom support.jobs import hang\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\nprint('once', flush=True)\n"
        f"with contextlib.suppress(KeyboardInterrupt): list(ordered_map(hang, [{str(pids)!r}] * 9, workers=2))"
    )
    parent = subprocess.Popen(
        [sys.executable, script],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parent)},
        start_new_session=True,
    )
    while len(list(pids.iterdir())) < 2 and parent.poll() is None:
        time.sleep(0.02)
    os.killpg(parent.pid, stop)
    # The workers hold this pipe too, so it ends only when they have.
    assert parent.communicate(timeout=60)[0] == b"once\n"


def test_a_cluster_gives_the_same_results_when_a_worker_is_killed(tmp_path):
    with dask_cluster(tmp_path) as (address, workers):
        results = ordered_map(jobs.Counting(), range(60), scheduler=address)
        seen = list(islice(results, 20))
        workers[0].kill()
        seen += results
    assert [item for item, _, _ in seen] == list(range(60))
    assert {pid for _, pid, _ in seen} == {worker.pid for worker in workers}


def test_a_scheduler_address_that_is_no_address_is_named():
    with pytest.raises(ServiceError, match="cannot reach the Dask scheduler at nonsense://"):
        list(ordered_map(abs, [1], scheduler="nonsense://127.0.0.1"))
