import os
import sys

import psutil
import pytest

from bandit_app.work.child import Child, ChildEnded
from tests.support import children
from tests.support.command import eventually, has_ended

MB = 10**6


@pytest.fixture(params=["direct", "through a launcher"])
def python(request, tmp_path, monkeypatch):
    """As on Windows, the launcher starts the real Python as a child of its own, and waits for it."""
    if request.param != "direct" and os.name == "posix":
        launcher = tmp_path / "python"
        launcher.write_text(f'#!/bin/sh\n"{sys.executable}" "$@"\nexit $?\n')
        launcher.chmod(0o755)
        monkeypatch.setattr(sys, "executable", str(launcher))


@pytest.mark.parametrize(("cause", "size"), [("memory", 400 * MB), ("time", 0), ("unwanted", 0)])
def test_a_limit_ends_the_process_that_does_the_work(python, cause, size):
    wanted = [True]
    with Child(children.hog) as child, child.limited(30, 150 * MB, lambda: all(wanted)):
        child.send(size)
        real = psutil.Process(child.receive())
        child.allow(0.05 if cause == "time" else 30)
        wanted.append(cause != "unwanted")
        with pytest.raises(ChildEnded) as ended:
            child.send(600)
            child.receive()
    assert ended.value.cause == cause
    assert eventually(lambda: has_ended(real))


def test_work_within_the_limits_finishes(python):
    with Child(children.hog) as child, child.limited(60, 150 * MB):
        child.send(50 * MB)
        child.send(0.1)
        child.receive()
        assert child.receive() == 50 * MB


@pytest.mark.skipif(os.name != "posix", reason="only a process group finds an orphan")
def test_a_death_is_noticed_and_takes_descendants_with_it():
    with Child(children.leave_a_child_behind) as child, child.limited(60):
        orphan = child.receive()
        with pytest.raises(ChildEnded) as ended:
            child.receive()
    assert (ended.value.cause, ended.value.status) == ("died", 3)
    assert eventually(lambda: not psutil.pid_exists(orphan) or has_ended(psutil.Process(orphan)))


def test_no_thread_waits_on_standard_input_while_a_child_loads_its_code():
    """On Windows, such a thread makes a plugin's ``import scipy`` hang."""
    with Child(children.describe_start) as child:
        child.send("this is not standard input")
        typed, functions = child.receive()
    assert typed == "" and "_end_with" in functions and "receive_bytes" not in functions
