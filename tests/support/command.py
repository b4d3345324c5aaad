"""Running ``bandit-arena``: in the test's process, which is quick, or in a process of its own."""

import io
import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import chdir, redirect_stderr, redirect_stdout, suppress
from unittest.mock import patch

import psutil

from bandit_app import cli
from bandit_core.strategies import KINDS
from tests.support.server import ROOT

COMMAND = sys.executable, "-m", "bandit_app.cli"
EXAMPLES = ROOT / "examples"
PLUGIN = EXAMPLES / "my_strategy.py"


def bandit_arena(*arguments, stdin=None, env=None, cwd="."):
    """Calls the command here, and then forgets its plugins. ``stdin`` is text, or a document."""
    arguments, modules = list(map(str, arguments)), set(sys.modules)
    source, out, err = (
        io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8") for text in (_text(stdin), "", "")
    )
    with (
        patch.dict(os.environ, env or {}),
        patch.dict(KINDS),
        patch.object(signal, "signal"),
        patch.object(sys, "stdin", source),
        redirect_stdout(out),
        redirect_stderr(err),
        chdir(cwd),
    ):
        try:
            status = cli.main(arguments)
        except SystemExit as stop:  # from argparse
            status = stop.code
        finally:
            for name in set(sys.modules) - modules:
                if name.startswith("bandit_plugin_"):
                    del sys.modules[name]
    out.seek(0)
    err.seek(0)
    return subprocess.CompletedProcess(arguments, status, out.read(), err.read())


def bandit_arena_process(*arguments, stdin=None, env=None, **options):
    """For what only a real process shows: its imports, its locale, its pipes and its terminal."""
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=_text(stdin),
        env=os.environ | {"PYTHONUTF8": "1"} | (env or {}),
        encoding="utf-8",
        timeout=180,
        **({"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options),
    )


def _text(stdin):
    return json.dumps(stdin) if isinstance(stdin, dict) else stdin or ""


def refusal(done, status=2):
    """The one line that a refused command printed."""
    assert (done.returncode, done.stdout) == (status, ""), done.stderr
    (line,) = done.stderr.splitlines()
    return line


def saved(folder, document):
    path = folder / "experiment.json"
    path.write_text(json.dumps(document))
    return path


def eventually(condition):
    for _ in range(4500):
        if value := condition():
            return value
        time.sleep(0.02)
    raise AssertionError("it never happened")


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def python_examples():
    return re.findall(
        r"```python\n(.*?)```", (ROOT / "docs" / "library.md").read_text(encoding="utf-8"), re.S
    )
