"""Work that never ends holds no worker for good."""

import subprocess
import sys
from contextlib import ExitStack, closing

import psutil
import pytest

from bandit_app.text.i18n import UserError
from bandit_app.work import lanes, worker
from bandit_app.work.pieces import Simulation
from bandit_app.work.scheduler import Scheduler
from tests.support.apps import experiment
from tests.support.command import eventually, has_ended
from tests.support.failing import Hanging
from tests.support.server import ROOT

pytestmark = pytest.mark.slow

SMALL = experiment("ucb1")
SERVER = """
import pathlib, sys
from bandit_app.work.worker import Worker
from bandit_core import Experiment
from tests.support.failing import Hanging
piece = Hanging(Experiment.from_dict({"strategies": [{"kind": "ucb1"}]}), pathlib.Path(sys.argv[1]))
Worker(0).compute([piece], lambda share: True)
"""


def hanging_process(mark):
    eventually(mark.exists)
    return psutil.Process(int(mark.read_text()))


def test_a_silent_job_is_stopped_and_the_worker_serves_the_next(tmp_path, monkeypatch):
    own = worker.Worker(0)
    with monkeypatch.context() as patch, pytest.raises(UserError, match="made no progress for 1 s"):
        patch.setattr(worker, "SILENT_SECONDS", 1)
        own.compute([Hanging(SMALL, tmp_path / "mark")], lambda share: True)
    assert own.compute(Simulation.each(SMALL), lambda share: True)
    own.stop()


def test_hanging_jobs_that_nobody_waits_for_free_both_quick_workers(tmp_path, monkeypatch):
    monkeypatch.setattr(lanes, "STAY_SECONDS", 3600)  # so that only being abandoned can end them
    monkeypatch.setattr("bandit_app.work.scheduler.RESTART_SECONDS", 0.2)
    with closing(Scheduler(10**6)) as scheduler:
        with ExitStack() as visitors:
            for name in "ab":
                visitors.enter_context(scheduler.request([Hanging(SMALL, tmp_path / name)]))
            stuck = [hanging_process(tmp_path / name) for name in "ab"]
        with scheduler.request(Simulation.each(SMALL)) as ticket:
            assert ticket.wait(120)
        assert eventually(lambda: all(map(has_ended, stuck)))


def test_hanging_jobs_that_visitors_wait_for_move_out_of_the_quick_workers_way(tmp_path):
    with closing(Scheduler(10**6)) as scheduler, ExitStack() as visitors:
        tickets = [visitors.enter_context(scheduler.request([Hanging(SMALL, tmp_path / n)], n)) for n in "ab"]
        stuck = [hanging_process(tmp_path / name) for name in "ab"]
        with scheduler.request(Simulation.each(SMALL)) as ticket:
            assert ticket.wait(120)
        assert eventually(lambda: all(map(has_ended, stuck)))
        assert not any(ticket.wait(0) for ticket in tickets)  # the watchdog has not given them up yet


@pytest.mark.parametrize("stop", ["terminate", "kill"])
def test_a_hanging_worker_ends_with_the_server(stop, tmp_path):
    with subprocess.Popen([sys.executable, "-c", SERVER, tmp_path / "mark"], cwd=ROOT) as server:
        stuck = hanging_process(tmp_path / "mark")
        getattr(server, stop)()
    assert eventually(lambda: has_ended(stuck))
