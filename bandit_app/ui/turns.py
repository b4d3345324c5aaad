"""Script runs start in order of arrival. Hundreds of threads at once would spend their time on each other."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

LONGEST_SECONDS = 0.1  # then the next run starts beside this one


@dataclass
class _Turn:
    begun: threading.Event = field(default_factory=threading.Event)
    over: threading.Event = field(default_factory=threading.Event)
    deadline: float = 0.0


_latest: list[_Turn] = []
_lock = threading.Lock()
_own = ContextVar[_Turn | None]("turn", default=None)


@contextmanager
def taking_turns() -> Iterator[None]:
    _own.set(turn := _Turn())
    with _lock:
        earlier, _latest[:] = _latest[:], [turn]
    for other in earlier:
        other.begun.wait()
        other.over.wait(other.deadline - time.monotonic())
    turn.deadline = time.monotonic() + LONGEST_SECONDS
    turn.begun.set()
    try:
        yield
    finally:
        turn.over.set()


def give_way() -> None:
    """For a run that is about to wait for something else."""
    if turn := _own.get():
        turn.over.set()
