"""Finding the files of a folder, and playing each in a process of its own."""

import os
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import as_completed
from dataclasses import replace
from pathlib import Path

from bandit_app.features.marking import referee
from bandit_app.features.marking.entry import Entry, Rules
from bandit_app.text.i18n import UserError
from bandit_app.work.pool import Pool
from bandit_core import Experiment, Uniform

MAX_FILES = 2_000
SUFFIXES = ".py", ".ipynb"  # a notebook is not played, but its author must hear of that


def files_under(folder: Path) -> list[str]:
    """The Python files and notebooks that are not hidden, relative to ``folder`` and sorted."""
    if not folder.is_dir():
        raise UserError("marking.no_folder", path=str(folder))

    def unreadable(error: OSError) -> None:
        raise UserError("cli.unreadable", path=error.filename, cause=error.strerror)

    found: list[str] = []
    for parent, folders, names in os.walk(folder, onerror=unreadable):
        folders[:] = [name for name in folders if not name.startswith(".")]
        wanted = (name for name in names if name.lower().endswith(SUFFIXES) and not name.startswith("."))
        found += (Path(parent, name).relative_to(folder).as_posix() for name in wanted)
        if len(found) > MAX_FILES:
            raise UserError("marking.too_many", path=str(folder), most=MAX_FILES)
    if not found:
        raise UserError("marking.no_files", path=str(folder))
    return sorted(found)


def play_files(
    folder: Path,
    files: Sequence[str],
    experiments: Sequence[Experiment],
    rules: Rules,
    workers: int,
    finished: Callable[[Entry], None],
) -> list[list[Entry]]:
    """For each experiment, an entry per file. ``finished`` is called with each as it ends.

    Referees are processes, not threads, so that no file spends its time waiting for another's referee.
    """
    without_baselines = [replace(experiment, strategies=(Uniform(),)) for experiment in experiments]
    with (
        tempfile.TemporaryDirectory(prefix="bandit-arena-", ignore_cleanup_errors=True) as scratch,
        Pool(workers) as pool,
    ):
        futures = [
            [pool.submit(referee.play, folder, file, experiment, rules, Path(scratch)) for file in files]
            for experiment in without_baselines
        ]
        for future in as_completed(future for row in futures for future in row):
            finished(future.result())
    return [[future.result() for future in row] for row in futures]
