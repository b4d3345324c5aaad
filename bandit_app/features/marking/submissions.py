"""Finding the files of a folder, and playing each in a process of its own."""

import json
import os
import re
import tempfile
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from pathlib import Path
from typing import Any

from bandit_app.features.marking import child
from bandit_app.features.marking.entry import Entry, Remark
from bandit_app.text.i18n import UserError
from bandit_app.work.child import Child, ChildEnded
from bandit_core import Experiment

MAX_FILES = 2_000
GRACE_SECONDS = 20  # a process stops itself at its limit; this covers starting Python on a busy machine
# A fixed hash seed fixes the order of sets. One thread each keeps entries from taking each other's cores.
ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "OMP_NUM_THREADS": "1",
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
    document = experiment.to_dict() | {"strategies": [{"kind": "uniform"}]}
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


def _play(file: Path, document: dict[str, Any], seconds: float, stopping: threading.Event) -> Entry:
    with tempfile.TemporaryDirectory(prefix="bandit-arena-", ignore_cleanup_errors=True) as name:
        stack, working = Path(name, "stack.txt"), Path(name, "working")
        stack.touch()
        working.mkdir()
        try:
            with (
                Child(child.serve, environment=ENVIRONMENT, folder=working, silent=True) as process,
                process.limited(seconds + GRACE_SECONDS, child.MEMORY_BYTES, lambda: not stopping.is_set()),
            ):
                process.send((file, document, stack, seconds))
                return Entry.from_dict(json.loads(process.receive_bytes()))
        except ChildEnded as ended:
            return Entry(file.name, remarks=[_why_stopped(file, stack.read_bytes(), ended, seconds)])


def _why_stopped(file: Path, stack: bytes, ended: ChildEnded, seconds: float) -> Remark:
    """``stack`` is as ``faulthandler`` writes it: the latest call first, and file names escaped."""
    frame = re.search(re.escape(str(file).encode("ascii", "backslashreplace")) + rb'", line (\d+)', stack)
    line = int(frame[1]) if frame else None
    if ended.cause == "memory":
        return Remark("memory", line, {"gigabytes": child.MEMORY_BYTES // 10**9})
    if ended.cause == "time" or stack.startswith(b"Timeout"):
        return Remark("timeout", line, {"seconds": seconds})
    return Remark("crashes" if ended.status < 0 else "exits", line)
