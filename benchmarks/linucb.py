"""LinUCB beside pymab's, at 5 arms and 5 features, in CPU time: ``python -m benchmarks.linucb``.

Both fit one regression of five weights per arm, with c = 1, ridge 1 and unit noise. Here the five are a
constant and four normal draws that the arms share; pymab draws five normals for each arm.
"""

import time
from collections.abc import Callable
from functools import partial
from unittest import mock

import numpy as np
import pymab
from pymab import _native
from pymab.policies import LinUCBPolicy

from benchmarks.timing import fastest, study, summarising

ARMS, SIZE, STEPS, RUNS, PEER_RUNS = 5, 5, 1000, 2000, 50


def in_pymab() -> object:
    theta = np.random.default_rng(0).normal(size=(ARMS, SIZE)) / SIZE**0.5
    contexts = pymab.GaussianContextProvider(n_arms=ARMS, n_features=SIZE)
    return pymab.Experiment(
        environment=pymab.LinearContextualEnvironment(theta=theta, context_provider=contexts),
        policies={"linucb": LinUCBPolicy(n_arms=ARMS, n_features=SIZE)},
        config=pymab.ExperimentConfig(horizon=STEPS, n_replicates=PEER_RUNS, seed=0),
    ).run()


def main() -> None:
    with mock.patch.object(_native, "run_experiment", wraps=_native.run_experiment) as kernel:
        in_pymab()
    jobs: dict[str, Callable[[], object]] = {
        "engine": summarising(study("linucb", steps=STEPS, runs=RUNS, arms=ARMS, features=SIZE - 1)),
        "pymab": in_pymab,
        "kernel": partial(_native.run_experiment, *kernel.call_args.args),
    }
    seconds = fastest(jobs, 3, time.process_time)
    ours = seconds.pop("engine") / (RUNS * STEPS)
    print(f"engine {ours * 1e9:8.0f} ns per pull")
    for name, taken in seconds.items():
        theirs = taken / (PEER_RUNS * STEPS)
        print(f"{name:6} {theirs * 1e9:8.0f} ns per pull {theirs / ours:6.1f}×")


if __name__ == "__main__":
    main()
