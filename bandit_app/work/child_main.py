"""The child's side of ``child.Child``: the script that it runs, and the channel between the two."""

import os
import pickle
import signal
import sys
import threading
import time
from contextlib import suppress
from importlib import import_module
from typing import IO, Any

import psutil

PARENT_SECONDS = 0.2  # between two checks that the parent still lives
_LENGTH_BYTES = 8


class Channel:
    """Messages to and from another process. Each is its length, then its bytes."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming, self._outgoing = incoming, outgoing

    def send(self, message: object) -> None:
        self.send_bytes(pickle.dumps(message))

    def receive(self) -> Any:
        """Unpickling can run code, so use ``receive_bytes`` for a process that is not trusted."""
        return pickle.loads(self.receive_bytes())

    def send_bytes(self, data: bytes) -> None:
        try:
            self._outgoing.write(len(data).to_bytes(_LENGTH_BYTES))
            self._outgoing.write(data)
            self._outgoing.flush()
        except OSError:
            raise self._lost() from None

    def receive_bytes(self, most: int = sys.maxsize) -> bytes:
        """A message of more than ``most`` bytes ends the conversation."""
        length = int.from_bytes(self._read(_LENGTH_BYTES))
        if length > most:
            raise self._lost()
        return self._read(length)

    def _read(self, length: int) -> bytes:
        if len(data := self._incoming.read(length)) < length:
            raise self._lost()
        return data

    def _lost(self) -> BaseException:
        """What to raise when the other process is gone."""
        return SystemExit()


def _take_standard_streams() -> Channel:
    """Afterwards standard input is empty, and what is printed goes to standard error."""
    parent = Channel(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return parent


def _end_with(parent_id: int) -> None:
    """Polls, and leaves the pipe alone: on Windows, loading SciPy hangs while a thread waits on stdin."""
    with suppress(psutil.Error):
        parent = psutil.Process(parent_id)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(PARENT_SECONDS)
    os._exit(1)


def _run(module: str, function: str, parent_id: str, niceness: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to handle
    if hasattr(os, "nice"):
        os.nice(int(niceness))
    parent = _take_standard_streams()
    threading.Thread(target=_end_with, args=(int(parent_id),), daemon=True).start()
    getattr(import_module(module), function)(parent)


if __name__ == "__main__":
    _run(*sys.argv[1:])
