"""A process that computes pieces, so that simulations never hold the web server's interpreter lock."""

import pickle
import time
from collections.abc import Callable, Sequence
from typing import Any

from bandit_app import plugins, settings
from bandit_app.text.i18n import UserError
from bandit_app.work.child import Channel, Child, ChildEnded
from bandit_app.work.pieces import Piece
from bandit_app.work.setback import Setback

REPORT_SECONDS = 0.1
# A job hangs if it reports nothing for this many seconds, plus this many times its estimate.
SILENT_SECONDS = 30
SILENT_ESTIMATES = 3
LEAST_BYTES = 400 * 10**6  # that a job may use, however little the whole server is given


class Worker:
    """The server's handle on one process, which starts when first needed."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._child: Child | None = None

    def compute(self, pieces: Sequence[Piece[Any]], go_on: Callable[[float], bool]) -> list[bytes] | None:
        """Each piece's pickled value, or ``None`` once ``go_on``, given the share done, says no."""
        if not (self._child and self._child.alive):
            self.stop()
            self._child = Child(serve, niceness=self._niceness)
        child, share = self._child, 0.0
        patience = SILENT_SECONDS + SILENT_ESTIMATES * sum(piece.seconds for piece in pieces)
        most_bytes = max(settings.memory_bytes(), LEAST_BYTES)
        try:
            with child.limited(patience, most_bytes, wanted=lambda: go_on(share)):
                child.send(pieces)
                while isinstance(message := child.receive(), float):
                    share = message
                    child.allow(patience)
        except ChildEnded as ended:
            if ended.cause == "unwanted":
                return None
            if ended.cause == "time":
                raise Setback("work.hung", seconds=round(patience)) from None
            if ended.cause == "memory":
                raise Setback("work.too_much_memory", megabytes=most_bytes // 10**6) from None
            raise Setback("work.worker_died") from None
        if isinstance(message, str):
            raise UserError("work.failed", cause=message)
        return list(message)

    def stop(self) -> None:
        if self._child:
            self._child.close()


def serve(server: Channel) -> None:
    """Answers each job with floats for its progress, and then with its values or an error's text."""
    plugins.load_from_environment()
    reported = 0.0

    def report(share: float) -> None:
        nonlocal reported
        if time.monotonic() - reported > REPORT_SECONDS:
            reported = time.monotonic()
            server.send(float(share))

    while job := server.receive_bytes():
        reported = time.monotonic()
        try:
            pieces = pickle.loads(job)
            server.send([pickle.dumps(value) for value in pieces[0].compute(pieces, report)])
        except Exception as error:
            server.send(plugins.describe_failure(error))
