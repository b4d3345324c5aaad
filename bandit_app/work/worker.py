"""A process that computes pieces, so that simulations never hold the web server's interpreter lock.

``multiprocessing`` would start by importing the main script, which here is the dashboard itself.
"""

import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from bandit_app import plugins
from bandit_app.text.i18n import UserError
from bandit_app.work.pieces import Piece

REPORT_SECONDS = 0.1


class Worker:
    """The server's handle on one process, which starts when first needed."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._process: subprocess.Popen[bytes] | None = None

    def compute(self, pieces: Sequence[Piece[Any]], go_on: Callable[[float], bool]) -> list[bytes] | None:
        """Each piece's pickled value, or ``None`` once ``go_on``, given the share done, says no."""
        process = self._running()
        assert process.stdin and process.stdout
        try:
            pickle.dump(pieces, process.stdin)
            process.stdin.flush()
            while isinstance(message := pickle.load(process.stdout), float):
                if not go_on(message):
                    self.stop()
                    return None
        except (OSError, EOFError, pickle.UnpicklingError):
            self.stop()
            raise UserError("work.worker_died") from None
        if isinstance(message, str):
            raise UserError("work.failed", cause=message)
        return list(message)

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
        return self._process

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:
                process.kill()


def serve(niceness: int) -> None:
    """Answer jobs until the server closes the pipe: floats for progress, then values or an error's text."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a plugin prints goes to the log, not into the pipe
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

    with suppress(EOFError, BrokenPipeError), pipe:
        while True:
            pieces = pickle.load(sys.stdin.buffer)
            reported = time.monotonic()
            try:
                send([pickle.dumps(value) for value in pieces[0].compute(pieces, report)])
            except Exception as error:
                send(plugins.describe_failure(error))


if __name__ == "__main__":
    serve(int(sys.argv[1]))
