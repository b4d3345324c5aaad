"""Finding the files of a folder, and playing each in a process of its own."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from bandit_app.features.marking import child
from bandit_app.features.marking.entry import Entry, Remark
from bandit_app.text.i18n import UserError
from bandit_core import Experiment

MAX_FILES = 2_000
GRACE_SECONDS = 20  # a process stops itself at its limit; this covers starting Python on a busy machine
POLL_SECONDS = 0.05
# A fixed hash seed fixes the order of sets. One thread each keeps entries from taking each other's cores.
ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MPLBACKEND": "Agg",
}


def files_under(folder: Path) -> list[str]:
    """The Python files, relative to ``folder`` and sorted. Hidden files and folders are left out."""
    if not folder.is_dir():
        raise UserError("marking.no_folder", path=str(folder))

    def unreadable(error: OSError) -> None:
        raise UserError("cli.unreadable", path=error.filename, cause=error.strerror)

    found: list[str] = []
    for parent, folders, names in os.walk(folder, onerror=unreadable):
        folders[:] = [name for name in folders if not name.startswith(".")]
        wanted = (name for name in names if name.lower().endswith(".py") and not name.startswith("."))
        found += (Path(parent, name).relative_to(folder).as_posix() for name in wanted)
        if len(found) > MAX_FILES:
            raise UserError("marking.too_many", path=str(folder), most=MAX_FILES)
    if not found:
        raise UserError("marking.no_files", path=str(folder))
    return sorted(found)


def play_files(
    folder: Path,
    files: Sequence[str],
    experiment: Experiment,
    seconds: float,
    workers: int,
    finished: Callable[[Entry], None],
) -> list[Entry]:
    """An entry per file, in their order. ``finished`` is called with each as it ends."""
    # The processes load no plugins, so they could not read the baselines.
    document = json.dumps(experiment.to_dict() | {"strategies": [{"kind": "uniform"}]})
    stopping = threading.Event()

    def play(file: str) -> Entry:
        return replace(_play((folder / file).absolute(), document, seconds, stopping), file=file)

    with ThreadPoolExecutor(workers) as pool:
        try:
            futures = [pool.submit(play, file) for file in files]
            for future in as_completed(futures):
                finished(future.result())
        finally:
            stopping.set()
            pool.shutdown(cancel_futures=True)
    return [future.result() for future in futures]


def _play(file: Path, document: str, seconds: float, stopping: threading.Event) -> Entry:
    with tempfile.TemporaryDirectory(prefix="bandit-arena-", ignore_cleanup_errors=True) as name:
        experiment, working = Path(name, "experiment.json"), Path(name, "working")
        experiment.write_text(document, encoding="ascii")
        working.mkdir()
        deadline = time.monotonic() + seconds + GRACE_SECONDS
        with subprocess.Popen(
            [sys.executable, "-P", "-B", "-m", child.__name__, file, experiment, str(seconds)],
            cwd=working,
            env=os.environ | ENVIRONMENT | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        ) as process:
            while process.poll() is None and time.monotonic() < deadline and not stopping.wait(POLL_SECONDS):
                pass
            status = process.returncode
            _end(process)
        with suppress(OSError, ValueError):
            return Entry.from_dict(json.loads(Path(name, child.ENTRY_FILE).read_bytes()))
        stack = Path(name, child.STACK_FILE)
        remark = _why_stopped(file, stack.read_bytes() if stack.exists() else b"", status, seconds)
        return Entry(file.name, remarks=[remark])


def _end(process: subprocess.Popen[bytes]) -> None:
    """Ends the process, and any that it started."""
    process.kill()
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)


def _why_stopped(file: Path, stack: bytes, status: int | None, seconds: float) -> Remark:
    """``stack`` is as ``faulthandler`` writes it: the latest call first, and file names escaped."""
    frame = re.search(re.escape(str(file).encode("ascii", "backslashreplace")) + rb'", line (\d+)', stack)
    line = int(frame[1]) if frame else None
    if status is None or stack.startswith(b"Timeout"):
        return Remark("timeout", line, {"seconds": seconds})
    return Remark("crashes" if status < 0 else "exits", line)
