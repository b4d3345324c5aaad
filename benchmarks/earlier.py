"""An earlier commit of the dashboard, served beside the present one so that both are timed in one run."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.support.server import ROOT, Server, serving


@contextmanager
def checked_out(commit: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield Path(folder)


@contextmanager
def serving_commit(commit: str) -> Iterator[Server]:
    with checked_out(commit) as folder:
        environment = {"PYTHONPATH": str(folder), "PYTHONSAFEPATH": "1"}  # or the checkout's packages win
        with serving(script=folder / "app.py", env=environment) as server:
            yield server
