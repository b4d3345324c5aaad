"""The one way to run a child process, with limits on its time and memory that hold on every system.

    with Child(main) as child, child.limited(seconds=60, memory_bytes=10**9):
        child.send(request)
        reply = child.receive()

``main(parent)`` runs in the child, and answers through the ``Channel`` that it is given.
``multiprocessing`` is no use here: it starts by importing the main script, which is the dashboard.
"""

import math
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal, Self

import psutil

from bandit_app.work import child_main
from bandit_app.work.child_main import Channel as Channel

Cause = Literal["time", "memory", "unwanted", "died"]

WATCH_SECONDS = 0.02
FAMILY_SECONDS = 0.5  # at most, between two searches for a child's descendants; a search is slow
LAST_WORDS_SECONDS = 0.2  # between asking a child that broke a limit to end, and killing it


class ChildEnded(Exception):
    """The child is gone. ``status`` is its exit status, negative for a signal."""

    def __init__(self, cause: Cause, status: int) -> None:
        super().__init__(cause, status)
        self.cause, self.status = cause, status


class Child(Channel):
    """A Python process and whatever it starts. They end on ``close``, or when this process does.

    Sending and receiving raise ``ChildEnded`` once it is gone. What it prints goes to our standard
    error, unless it is ``silent``.
    """

    def __init__(
        self,
        main: Callable[[Channel], None],
        *,
        niceness: int = 0,
        environment: Mapping[str, str] | None = None,
        silent: bool = False,
    ) -> None:
        # A checkout need not be installed, so the child is told where the packages are.
        paths = os.pathsep.join(map(os.path.abspath, [str(Path(__file__).parents[2]), *sys.path]))
        arguments = main.__module__, main.__name__, str(os.getpid()), str(niceness)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", child_main.__name__, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if silent else None,
            env={**os.environ, "PYTHONPATH": paths, "OPENBLAS_NUM_THREADS": "1", **(environment or {})},
            process_group=None if sys.platform == "win32" else 0,
        )
        assert self._process.stdout and self._process.stdin
        super().__init__(self._process.stdout, self._process.stdin)
        self._root = psutil.Process(self._process.pid)
        self._family = {self._root}
        self._started, self._search_at = time.monotonic(), 0.0
        self._deadline = math.inf
        self._cause: Cause = "died"
        self._killing = threading.Lock()
        self._killed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    @contextmanager
    def limited(
        self,
        seconds: float = math.inf,
        memory_bytes: float = math.inf,
        wanted: Callable[[], bool] = lambda: True,
    ) -> Iterator[None]:
        """During the block, a thread ends the child if it breaks a limit or is no longer ``wanted``."""
        self.allow(seconds)
        left = threading.Event()

        def watch() -> None:
            while not left.wait(WATCH_SECONDS):
                if cause := self._reason_to_end(memory_bytes, wanted):
                    self._cause = cause
                    self._kill(LAST_WORDS_SECONDS if cause in ("time", "memory") else 0)
                    return

        watcher = threading.Thread(target=watch, daemon=True, name="limits")
        watcher.start()
        try:
            yield
        finally:
            left.set()
            watcher.join()

    def allow(self, seconds: float) -> None:
        """Starts the time limit again, from now."""
        self._deadline = time.monotonic() + seconds

    def close(self) -> None:
        self._kill()
        for pipe in (self._incoming, self._outgoing):
            with suppress(OSError):
                pipe.close()

    def _lost(self) -> ChildEnded:
        with suppress(subprocess.TimeoutExpired):  # its pipes close just before it has an exit status
            self._process.wait(LAST_WORDS_SECONDS)
        self.close()
        return ChildEnded(self._cause, self._process.returncode)

    def _reason_to_end(self, memory_bytes: float, wanted: Callable[[], bool]) -> Cause | None:
        if not self.alive:
            return "died"  # its own children may still hold the pipe open
        if time.monotonic() > self._deadline:
            return "time"
        if memory_bytes < math.inf and self._bytes_in_use() > memory_bytes:
            return "memory"
        return None if wanted() else "unwanted"

    def _bytes_in_use(self) -> int:
        """Measured, because only Linux can enforce a limit, and it also counts what Arrow merely reserves.

        Descendants count too. On Windows, a virtual environment's python.exe only launches the real one.
        """
        if (age := time.monotonic() - self._started) >= self._search_at:
            self._find_family()
            self._search_at = age + min(2 * age, FAMILY_SECONDS)
        total = 0
        for member in self._family:
            with suppress(psutil.Error):  # it has just ended
                total += member.memory_info().rss
        return total

    def _find_family(self) -> None:
        with suppress(psutil.Error):
            self._family = self._family | set(self._root.children(recursive=True))

    def _kill(self, grace_seconds: float = 0) -> None:
        with self._killing:
            if self._killed:
                return
            self._find_family()
            if grace_seconds:
                self._process.terminate()
                with suppress(subprocess.TimeoutExpired):
                    self._process.wait(grace_seconds)
            for member in self._family:
                with suppress(psutil.Error):
                    member.kill()
            if sys.platform != "win32":  # the group also holds descendants whose parent has ended
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
            self._killed = True
