"""How much faster is a large study with two workers than with one?

    python -m benchmarks.workers

It times the whole command, so starting the workers counts. It needs two idle cores.
"""

import json
import subprocess
import sys
import time

TARGET = 1.7
ROUNDS = 3
STUDY = {
    "steps": 2000,
    "runs": 64_000,
    "strategies": [{"kind": kind} for kind in ("epsilon_decay", "epsilon_greedy", "optimistic", "ucb1")],
}


def timed(workers: int) -> tuple[float, bytes]:
    command = sys.executable, "-m", "bandit_app.cli", "run", "-", "--format=json", f"--workers={workers}"
    start = time.perf_counter()
    done = subprocess.run(command, input=json.dumps(STUDY).encode(), capture_output=True, check=True)
    return time.perf_counter() - start, done.stdout


def main() -> int:
    seconds: dict[int, list[float]] = {1: [], 2: []}
    outputs = set()
    for _ in range(ROUNDS):
        for workers, times in seconds.items():
            elapsed, output = timed(workers)
            times.append(elapsed)
            outputs.add(output)
    one, two = min(seconds[1]), min(seconds[2])
    print(f"one worker {one:.1f} s, two workers {two:.1f} s (best of {ROUNDS})")
    print(f"ratio {one / two:.2f} (target {TARGET}); identical results: {len(outputs) == 1}")
    return 0 if one / two >= TARGET and len(outputs) == 1 else 1


if __name__ == "__main__":
    sys.exit(main())
