"""Running ``bandit-arena`` as a user would, in a process of its own."""

import json
import os
import re
import subprocess
import sys
import time

from tests.support.server import ROOT

COMMAND = sys.executable, "-m", "bandit_app.cli"
EXAMPLES = ROOT / "examples"
PLUGIN = EXAMPLES / "my_strategy.py"


def bandit_arena(*arguments, stdin=None, env=None, **options):
    """``stdin`` is text, or a document."""
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=json.dumps(stdin) if isinstance(stdin, dict) else stdin or "",
        env=os.environ | {"PYTHONUTF8": "1"} | (env or {}),
        encoding="utf-8",
        timeout=180,
        **({"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options),
    )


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
    for _ in range(1800):
        if value := condition():
            return value
        time.sleep(0.05)
    raise AssertionError("it never happened")


def python_examples():
    return re.findall(
        r"```python\n(.*?)```", (ROOT / "docs" / "library.md").read_text(encoding="utf-8"), re.S
    )
