"""How long does marking a class take, beside a release that let each file keep its own score?

    python -m benchmarks.marking [entries] [steps] [runs]

It times the whole command. Short runs are the hard case, since the referee's cost is per step.
"""

import compileall
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.earlier import checked_out
from tests.support.server import ROOT

EARLIER = "478dda0"
TARGET = 1.5
AGENT = """
import math
import numpy as np
from bandit_core import Agent

class Mine(Agent):
    def choose(self, t):
        if t < self.arms:
            return t
        return int(np.argmax(self.estimates + 2 * np.sqrt(math.log(t) / self.counts)))
"""


def timed(packages: Path, folder: Path) -> float:
    for package in ("bandit_core", "bandit_app"):
        compileall.compile_dir(packages / package, quiet=1)
    command = (
        sys.executable,
        "-P",
        "-m",
        "bandit_app.cli",
        "mark",
        "class",
        "--experiment=e.json",
        "--format=json",
    )
    start = time.perf_counter()
    done = subprocess.run(
        command, cwd=folder, env=os.environ | {"PYTHONPATH": str(packages)}, capture_output=True, check=True
    )
    assert {entry["status"] for entry in json.loads(done.stdout)["entries"]} == {"ok"}
    return time.perf_counter() - start


def main(entries: int = 200, steps: int = 500, runs: int = 50) -> int:
    bandit = {"rewards": "bernoulli", "means": [0.3, 0.45, 0.5, 0.55, 0.7]}
    document = {"bandit": bandit, "steps": steps, "runs": runs, "strategies": [{"kind": "ucb1"}]}
    with tempfile.TemporaryDirectory() as name, checked_out(EARLIER) as earlier:
        folder = Path(name)
        (folder / "e.json").write_text(json.dumps(document))
        (folder / "class").mkdir()
        for number in range(entries):
            (folder / "class" / f"student_{number}.py").write_text(AGENT)
        before, now = timed(earlier, folder), timed(ROOT, folder)
    print(f"{entries} entries, {steps} steps, {runs} runs: {now:.1f} s, against {before:.1f} s at {EARLIER}")
    print(f"ratio {now / before:.2f} (target at most {TARGET})")
    return 0 if now / before <= TARGET else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
