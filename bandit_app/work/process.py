"""Work in a process of its own, which may run out of memory or crash without harm to its caller."""

import os
import pickle
import sys
import time
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from threading import Thread
from typing import Any

import psutil

from bandit_app.text.i18n import UserError

MAX_SECONDS = 300
# Give memory back as soon as it is free.
_THRIFT = {
    "OPENBLAS_NUM_THREADS": "1",
    "ARROW_DEFAULT_MEMORY_POOL": "system",
    "MALLOC_MMAP_THRESHOLD_": "2000000",
}


def ask_process(arguments: list[str], request: object, memory: int) -> Any:
    """What Python, run with ``arguments``, pickles in reply; None if it dies or outgrows ``memory``."""
    # A checkout need not be installed, so the process is told where the packages are.
    paths = str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])
    environment = os.environ | _THRIFT | {"PYTHONPATH": os.pathsep.join(paths)}
    command = [sys.executable, "-P", *arguments]
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=environment) as process:
        Thread(target=_end_beyond, args=(psutil.Process(process.pid), memory), daemon=True).start()
        try:
            reply, _ = process.communicate(pickle.dumps(request), MAX_SECONDS)
        except TimeoutExpired:
            process.kill()
            raise UserError("tables.too_slow", seconds=MAX_SECONDS) from None
    return None if process.returncode else pickle.loads(reply)


def _end_beyond(process: psutil.Process, memory: int) -> None:
    """Watches what is in use. A limit from the system would also count what Arrow merely reserves."""
    with suppress(psutil.Error):
        while process.memory_info().rss <= memory:
            time.sleep(0.01)
        process.kill()
