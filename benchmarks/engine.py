"""The engine against a one-run-at-a-time NumPy loop and against pymab: ``python -m benchmarks.engine``."""

import math

import numpy as np
import pymab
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
    peers = {
        "loop": lambda: regrets.update(loop=plain_loop()),
        "pymab": lambda: regrets.update(pymab=in_pymab()),
    }
    seconds = fastest({"engine": engine, **peers})
    ours = seconds["engine"] / (2 * RUNS * STEPS)
    shown = [f"{s['regret']:.1f} ± {s['regret_ci'][1] - s['regret']:.1f}" for s in engine()["strategies"]]
    print(f"engine {ours * 1e9:8.0f} ns per pull          regrets {shown}")
    for name, per_run in regrets.items():
        theirs = seconds[name] / (per_run.size * STEPS)
        shown = [f"{estimate.mean:.1f} ± {estimate.margin:.1f}" for estimate in map(Estimate.of, per_run)]
        print(f"{name:6} {theirs * 1e9:8.0f} ns per pull {theirs / ours:6.0f}×  regrets {shown}")


if __name__ == "__main__":
    main()
