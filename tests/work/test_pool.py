import os
import threading
import time
from concurrent.futures import BrokenExecutor

import psutil
import pytest

from bandit_app.work.pool import Pool
from tests.support.command import eventually


def test_a_lost_worker_fails_only_its_own_task():
    with Pool(1) as pool:
        lost, raising, fine = pool.submit(os._exit, 1), pool.submit(int, "x"), pool.submit(abs, -1)
        assert (type(lost.exception()), type(raising.exception())) == (BrokenExecutor, ValueError)
        assert fine.result() == 1


def test_leaving_ends_running_tasks_and_cancels_the_rest_without_a_traceback(monkeypatch):
    monkeypatch.setattr(threading, "excepthook", (raised := []).append)
    with pytest.raises(SystemExit), Pool(1) as pool:
        worker = pool.submit(os.getpid).result()
        futures = [pool.submit(time.sleep, 600) for _ in range(20)]
        eventually(futures[0].running)
        raise SystemExit
    assert futures[0].exception() and futures[-1].cancelled()
    assert not raised and not psutil.pid_exists(worker)
