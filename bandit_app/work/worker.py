"""A process that computes pieces, so that simulations never hold the web server's interpreter lock.

``multiprocessing`` would start by importing the main script, which here is the dashboard itself.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any

from bandit_app import plugins
from bandit_app.text.i18n import UserError
from bandit_app.work.pieces import Piece

REPORT_SECONDS = 0.1
# A job hangs if it reports nothing for this many seconds, plus this many times its estimate.
SILENT_SECONDS = 30
SILENT_ESTIMATES = 3


class Worker:
    """The server's handle on one process, which starts when first needed."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._process: subprocess.Popen[bytes] | None = None
        self._messages: SimpleQueue[object] = SimpleQueue()

    def compute(self, pieces: Sequence[Piece[Any]], go_on: Callable[[float], bool]) -> list[bytes] | None:
        """Each piece's pickled value, or ``None`` once ``go_on``, given the share done, says no."""
        process = self._running()
        assert process.stdin
        with suppress(OSError):  # a dead process is noticed below
            pickle.dump(pickle.dumps(pieces), process.stdin)
            process.stdin.flush()
        patience = SILENT_SECONDS + SILENT_ESTIMATES * sum(piece.seconds for piece in pieces)
        share, heard_at = 0.0, time.monotonic()
        while go_on(share):
            try:
                message = self._messages.get(timeout=REPORT_SECONDS)
            except Empty:
                if time.monotonic() - heard_at > patience:
                    self.stop()
                    raise UserError("work.hung", seconds=round(patience)) from None
                continue
            match message:
                case float():
                    share, heard_at = message, time.monotonic()
                case list():
                    return message
                case str():
                    raise UserError("work.failed", cause=message)
                case _:
                    self.stop()
                    raise UserError("work.worker_died")
        self.stop()
        return None

    def _running(self) -> subprocess.Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            self.stop()
            # A checkout need not be installed, so the worker is told where the packages are.
            paths = str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])
            environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths), "OPENBLAS_NUM_THREADS": "1"}
            command = sys.executable, "-P", "-m", __name__, str(self._niceness)
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
            )
            self._messages = _listen(self._process.stdout)
        return self._process

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            process.wait()
            with suppress(OSError):
                assert process.stdin
                process.stdin.close()


def _listen(pipe: IO[bytes] | None, at_end: Callable[[], object] = lambda: None) -> SimpleQueue[Any]:
    """What arrives on ``pipe``, then ``None``. A thread reads it, so that no wait has to be endless."""
    assert pipe
    messages: SimpleQueue[Any] = SimpleQueue()

    def read() -> None:
        with suppress(OSError, EOFError, pickle.UnpicklingError), pipe:
            while True:
                messages.put(pickle.load(pipe))
        messages.put(None)
        at_end()

    threading.Thread(target=read, daemon=True, name="pipe").start()
    return messages


def serve(niceness: int) -> None:
    """Answer jobs until the server closes the pipe: floats for progress, then values or an error's text."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a plugin prints goes to the log, not into the pipe
    # The pipe closes however the server ends, and this process then ends too, even in a plugin that hangs.
    jobs = _listen(os.fdopen(os.dup(0), "rb"), at_end=lambda: os._exit(0))
    plugins.load_from_environment()
    reported = 0.0

    def send(message: object) -> None:
        pickle.dump(message, pipe)
        pipe.flush()

    def report(share: float) -> None:
        nonlocal reported
        if time.monotonic() - reported > REPORT_SECONDS:
            reported = time.monotonic()
            send(float(share))

    with suppress(BrokenPipeError), pipe:
        while job := jobs.get():
            reported = time.monotonic()
            try:
                pieces = pickle.loads(job)
                send([pickle.dumps(value) for value in pieces[0].compute(pieces, report)])
            except Exception as error:
                send(plugins.describe_failure(error))


if __name__ == "__main__":
    serve(int(sys.argv[1]))
