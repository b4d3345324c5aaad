import multiprocessing
import threading
import time

import pytest

from bandit_app.cli import executors


def test_workers_that_die_after_their_tasks_were_cancelled_raise_in_no_thread(monkeypatch):
    """The order of events after SIGTERM in which Python 3.11's own pool prints a traceback."""
    raised = []
    monkeypatch.setattr(threading, "excepthook", raised.append)
    with pytest.raises(SystemExit), executors.processes(2) as executor:
        assert executor.submit(abs, -1).result() == 1
        futures = [executor.submit(time.sleep, 600) for _ in range(20)]
        while not futures[0].running():
            time.sleep(0.01)
        assert futures[-1].cancel()
        for worker in multiprocessing.active_children():
            worker.kill()
        assert futures[0].exception(60)
        raise SystemExit
    assert not raised
