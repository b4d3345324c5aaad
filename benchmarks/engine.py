"""The engine against a NumPy loop, pymab and a compiled loop: ``python -m benchmarks.engine``."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any
from unittest import mock

import numba
import numpy as np
import pymab
from pymab import _native
from pymab.policies import DecayingEpsilonGreedyPolicy, UCBPolicy

from bandit_app.experiments.presets import LESSON_MEANS
from bandit_core.arrays import Floats
from bandit_core.stats.intervals import Estimate
from benchmarks.timing import fastest, study, summarising

STEPS, RUNS = 1000, 2000
PEER_RUNS = 100  # the peers play one run at a time, so their cost per pull does not depend on this
MEANS = np.array(LESSON_MEANS)


def one_run(ucb: bool, rng: np.random.Generator) -> float:
    """The same rules, random ties included. Returns the regret."""
    estimates, counts = np.zeros(len(MEANS)), np.zeros(len(MEANS))
    for t in range(STEPS):
        if not ucb and rng.random() < 0.3 / (1 + 0.005 * t):
            arm = rng.integers(len(MEANS))
        else:
            scores = estimates
            if ucb:
                scores = -counts if t < len(MEANS) else estimates + 2 * np.sqrt(math.log(t + 1) / counts)
            best = np.flatnonzero(scores == scores.max())
            arm = rng.choice(best) if len(best) > 1 else best[0]
        reward = rng.normal(MEANS[arm])
        counts[arm] += 1
        estimates[arm] += (reward - estimates[arm]) / counts[arm]
    return float(counts @ (MEANS.max() - MEANS))


def plain_loop() -> Floats:
    rng = np.random.default_rng(0)
    return np.array([[one_run(ucb, rng) for _ in range(PEER_RUNS)] for ucb in (False, True)])


def scalar_loop(means: Floats, rng: np.random.Generator) -> Floats:
    """The same rules, for numba. It keeps only each run's regret, where the engine keeps curves too."""
    arms, regrets = len(means), np.zeros((2, RUNS))
    for ucb in range(2):
        for run in range(RUNS):
            estimates, counts, inverse_roots = np.zeros(arms), np.zeros(arms), np.full(arms, 1e100)
            for t in range(STEPS):
                if not ucb and rng.random() < 0.3 / (1 + 0.005 * t):
                    arm = int(rng.random() * arms)
                else:
                    scale = 2 * math.sqrt(math.log(t + 1)) if ucb else 0.0
                    arm, highest, tied = 0, -math.inf, 0
                    for other in range(arms):
                        score = estimates[other] + scale * inverse_roots[other]
                        if score > highest:
                            arm, highest, tied = other, score, 1
                        elif score == highest:
                            tied += 1
                            arm = other if rng.random() * tied < 1 else arm
                counts[arm] += 1
                inverse_roots[arm] = 1 / math.sqrt(counts[arm])
                estimates[arm] += (means[arm] + rng.standard_normal() - estimates[arm]) / counts[arm]
            regrets[ucb, run] = (counts * (means.max() - means)).sum()
    return regrets


def pymab_kernel() -> Callable[[], object]:
    """The call that ``in_pymab`` makes into Rust, without the Python that checks its results."""
    with mock.patch.object(_native, "run_experiment", wraps=_native.run_experiment) as kernel:
        in_pymab()
    return partial(_native.run_experiment, *kernel.call_args.args)


def in_pymab() -> Floats:
    arms = len(MEANS)
    decaying = DecayingEpsilonGreedyPolicy(n_arms=arms, initial_epsilon=0.3, min_epsilon=0, decay_rate=0.005)
    result = pymab.Experiment(
        environment=pymab.BanditEnvironment(means=MEANS),
        policies={"decay": decaying, "ucb": UCBPolicy(n_arms=arms, c=4)},  # its c is the square of ours
        config=pymab.ExperimentConfig(horizon=STEPS, n_replicates=PEER_RUNS, seed=0),
    ).run()
    return np.array(result.cumulative_regret_by_replicate[:, -1, :].T)


def main() -> None:
    engine = summarising(study("epsilon_decay", "ucb1", steps=STEPS, runs=RUNS, means=LESSON_MEANS))
    regrets: dict[str, Floats] = {}
    jit: Any = numba.njit  # its own types cannot tell a function from options
    compiled = jit(scalar_loop)
    peers = {
        "loop": lambda: regrets.update(loop=plain_loop()),
        "pymab": lambda: regrets.update(pymab=in_pymab()),
        "kernel": pymab_kernel(),
        "numba": lambda: regrets.update(numba=compiled(MEANS, np.random.default_rng(0))),
    }
    seconds = fastest({"engine": engine, **peers})  # the best round leaves out numba's compiling
    regrets["kernel"] = regrets["pymab"]
    ours = seconds["engine"] / (2 * RUNS * STEPS)
    shown = [f"{s['regret']:.1f} ± {s['regret_ci'][1] - s['regret']:.1f}" for s in engine()["strategies"]]
    print(f"engine {ours * 1e9:8.0f} ns per pull          regrets {shown}")
    for name, per_run in regrets.items():
        theirs = seconds[name] / (per_run.size * STEPS)
        shown = [f"{estimate.mean:.1f} ± {estimate.margin:.1f}" for estimate in map(Estimate.of, per_run)]
        print(f"{name:6} {theirs * 1e9:8.0f} ns per pull {theirs / ours:6.2f}×  regrets {shown}")


if __name__ == "__main__":
    main()
