"""What the benchmarks share."""

import time
from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar

from bandit_core import Experiment, simulate

K = TypeVar("K", bound=Hashable)


def fastest(
    jobs: Mapping[K, Callable[[], object]], rounds: int = 5, clock: Callable[[], float] = time.perf_counter
) -> dict[K, float]:
    """Each job's best time in seconds. Jobs take turns, so a slow spell of the machine hits them alike."""
    best = dict.fromkeys(jobs, float("inf"))
    for _ in range(rounds):
        for name, job in jobs.items():
            start = clock()
            job()
            best[name] = min(best[name], clock() - start)
    return best


def study(*kinds: str, steps: int = 1000, runs: int = 2000, **bandit: Any) -> Experiment:
    strategies = [{"kind": kind} for kind in kinds]
    return Experiment.from_dict({"bandit": bandit, "steps": steps, "runs": runs, "strategies": strategies})


def summarising(experiment: Experiment) -> Callable[[], dict[str, Any]]:
    return lambda: simulate(experiment).summary()
