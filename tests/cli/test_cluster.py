"""A real Dask scheduler and workers, each a process on 127.0.0.1."""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest

from bandit_app.cli import executors
from bandit_app.text.i18n import Texts, UserError
from tests.support.command import COMMAND, PLUGIN, bandit_arena, eventually, python_examples, refusal, saved
from tests.support.server import free_port

pytestmark = pytest.mark.slow

distributed = pytest.importorskip("distributed")

# Dask always serves its health check over HTTP, on every interface unless it is given an address.
LOOPBACK = "--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"
STUDY = {"steps": 40, "runs": 12_000, "strategies": [{"kind": "noisy_greedy"}, {"kind": "ucb1"}]}

# On a worker that has STALL set, the second task stops halfway and says so.
STALLING = """
    def update(self, pull):
        import os, pathlib, time

        super().update(pull)
        if "STALL" in os.environ and self.counts[:, 0].sum() == 20:
            if os.environ.get("PLAYED"):
                pathlib.Path(os.environ["STALL"]).touch()
                time.sleep(600)
            os.environ["PLAYED"] = "yes"
"""


@contextmanager
def started(*command, **options):
    with subprocess.Popen(command, stderr=options.pop("stderr", subprocess.DEVNULL), **options) as process:
        try:
            yield process
        finally:
            process.kill()


def dask(folder, *arguments, **env):
    environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(folder)} | env
    return started(sys.executable, "-m", "dask", *arguments, *LOOPBACK, env=environment)


def test_a_cluster_that_loses_a_worker_gives_the_serial_result(tmp_path):
    plugin, stalled, port = tmp_path / "stalling.py", tmp_path / "stalled", free_port()
    plugin.write_text(PLUGIN.read_text() + STALLING)
    address = f"tcp://127.0.0.1:{port}"
    run = "run", saved(tmp_path, STUDY), "--plugin", plugin, "--format=json", "--report"
    worker = "worker", address, "--nthreads=1", "--no-nanny"
    with ExitStack() as stack:
        stack.enter_context(dask(tmp_path, "scheduler", f"--port={port}"))
        stack.enter_context(dask(tmp_path, *worker))
        doomed = stack.enter_context(dask(tmp_path, *worker, STALL=str(stalled)))
        serial = bandit_arena(*run, tmp_path / "serial.html")
        client = stack.enter_context(distributed.Client(address, timeout=90, set_as_default=False))
        client.wait_for_workers(2, timeout=90)

        command = *COMMAND, *run, tmp_path / "cluster.html", "--scheduler", address
        process = stack.enter_context(started(*command, stdout=subprocess.PIPE, text=True))
        eventually(stalled.exists)
        doomed.kill()
        assert process.communicate(timeout=120)[0] == serial.stdout
        assert (process.returncode, len(client.nthreads())) == (0, 1)
        assert (tmp_path / "cluster.html").read_bytes() == (tmp_path / "serial.html").read_bytes()

        (example,) = (code for code in python_examples() if "distributed" in code)
        script = example.replace("tcp://127.0.0.1:8786", address)
        assert float(subprocess.check_output([sys.executable, "-c", script], timeout=120)) > 0


def test_an_empty_cluster_and_a_lost_scheduler_are_reported(tmp_path):
    port = free_port()
    address = f"tcp://127.0.0.1:{port}"
    command = *COMMAND, "run", saved(tmp_path, STUDY), "--plugin", PLUGIN, "--scheduler", address
    with dask(tmp_path, "scheduler", f"--port={port}") as scheduler:
        distributed.Client(address, timeout=90, set_as_default=False).close()
        with started(*command, stderr=subprocess.PIPE, text=True) as process:
            assert "no workers yet" in process.stderr.readline()
            scheduler.kill()
            assert process.communicate(timeout=120)[1].startswith(
                "The connection to the Dask scheduler was lost"
            )
            assert process.returncode == 1


def test_an_unreachable_scheduler_is_reported(monkeypatch):
    monkeypatch.setattr(executors, "CONNECT_SECONDS", 1)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(UserError, match=f"No Dask scheduler answered at {address}"):
            executors.cluster(Texts(), address).__enter__()


def test_a_malformed_address_is_refused():
    done = bandit_arena("run", "-", "--plugin", PLUGIN, "--scheduler", "127.0.0.1:port", stdin=STUDY)
    assert "is not a scheduler's address" in refusal(done)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(UserError, match="dask extra"):
        executors.cluster(Texts(), "").__enter__()
