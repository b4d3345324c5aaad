"""Presets simulated by release 1.0.0 and by this checkout: ``python -m benchmarks.released``."""

import json
import sys
from functools import partial
from pathlib import Path
from subprocess import PIPE, Popen

from bandit_app import links
from bandit_app.experiments.presets import PRESETS
from benchmarks.earlier import checked_out
from benchmarks.timing import fastest
from tests.support.server import ROOT

RELEASE = "478dda0"
NAMES = ("lesson", "testbed", "drifting", "switching", "clicks", "delay")
PROGRAM = """
import json, sys
from bandit_core import simulate

for line in sys.stdin:
    print([each["regret"] for each in simulate(json.loads(line)).summary()["strategies"]], flush=True)
"""


def started(checkout: Path) -> Popen[str]:
    return Popen([sys.executable, "-c", PROGRAM], stdin=PIPE, stdout=PIPE, cwd=checkout, text=True)


def regrets(process: Popen[str], name: str) -> str:
    assert process.stdin and process.stdout
    print(json.dumps(links.compact(PRESETS[name])), file=process.stdin, flush=True)
    return process.stdout.readline()


def main() -> None:
    with checked_out(RELEASE) as folder, started(folder) as then, started(ROOT) as now:
        for name in NAMES:
            jobs = {"then": partial(regrets, then, name), "now": partial(regrets, now, name)}
            same, seconds = jobs["then"]() == jobs["now"]() != "", fastest(jobs, rounds=10)
            ratio = seconds["now"] / seconds["then"]
            print(f"{name:10} {ratio:.2f}× the time, {'the same' if same else 'OTHER'} regrets")


if __name__ == "__main__":
    main()
