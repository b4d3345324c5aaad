"""Work in a process of its own, which may run out of memory or crash without harm to its caller."""

import os
import pickle
import subprocess
import sys
from pathlib import Path
from typing import Any

from bandit_app.text.i18n import UserError

MAX_SECONDS = 300
# Reserve no memory ahead of its use, for a cap would count it, and give it back as soon as it is free.
_THRIFT = {
    "OPENBLAS_NUM_THREADS": "1",
    "ARROW_DEFAULT_MEMORY_POOL": "system",
    "MALLOC_MMAP_THRESHOLD_": "2000000",
}


def ask_process(arguments: list[str], request: object) -> Any:
    """What Python, run with ``arguments``, pickles in reply to ``request``; None if it dies."""
    # A checkout need not be installed, so the process is told where the packages are.
    paths = str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])
    environment = os.environ | _THRIFT | {"PYTHONPATH": os.pathsep.join(paths)}
    try:
        done = subprocess.run(
            [sys.executable, "-P", *arguments],
            input=pickle.dumps(request),
            capture_output=True,
            env=environment,
            timeout=MAX_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise UserError("tables.too_slow", seconds=MAX_SECONDS) from None
    return None if done.returncode else pickle.loads(done.stdout)
