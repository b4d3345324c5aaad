"""Presets simulated by release 1.0.0 and by this checkout: ``python -m benchmarks.released``."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from bandit_app import links
from bandit_app.experiments.presets import PRESETS
from benchmarks.earlier import checked_out
from tests.support.server import ROOT

RELEASE = "478dda0"
NAMES = ("lesson", "testbed", "drifting", "switching", "clicks", "delay")
ROUNDS = 3
PROGRAM = """
import json, sys, time
from bandit_core import simulate

for document in json.load(sys.stdin):
    start = time.process_time()
    regrets = [each["regret"] for each in simulate(document).summary()["strategies"]]
    print(json.dumps({"seconds": time.process_time() - start, "regrets": regrets}))
"""


def played(checkout: Path) -> list[dict[str, Any]]:
    documents = json.dumps([links.compact(PRESETS[name]) for name in NAMES])
    output = subprocess.check_output(
        [sys.executable, "-c", PROGRAM], input=documents, cwd=checkout, text=True
    )
    return list(map(json.loads, output.splitlines()))


def main() -> None:
    with checked_out(RELEASE) as folder:
        rounds = [(played(folder), played(ROOT)) for _ in range(ROUNDS)]
    for place, name in enumerate(NAMES):
        then, now = ([each[place] for each in side] for side in zip(*rounds, strict=True))
        ratio = min(each["seconds"] for each in now) / min(each["seconds"] for each in then)
        same = then[0]["regrets"] == now[0]["regrets"]
        print(f"{name:10} {ratio:.2f}× the time, {'the same' if same else 'OTHER'} regrets")


if __name__ == "__main__":
    main()
