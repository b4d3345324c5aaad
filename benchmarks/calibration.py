"""How often intervals and verdicts are right: ``python -m benchmarks.calibration [NAME ...]``.

Each world is played on a large pool of runs. Samples are then drawn from the pool with replacement, so the
pool's mean regrets are exactly the truth that their intervals should cover.
"""

import sys
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from bandit_app.experiments.gallery import gallery
from bandit_app.experiments.presets import LESSON_MEANS
from bandit_app.text.verdict import seeds_needed
from bandit_core import Experiment, Result, simulate
from bandit_core.arrays import Ints
from bandit_core.document.bandit import Bandit
from bandit_core.stats.intervals import Estimate
from bandit_core.stats.typical import Median

POOL, SAMPLES, RUNS = 50_000, 1_000, (30, 100, 500)
POOL_STEPS = 100_000_000  # runs × steps at most, so that long worlds take seconds
MOST_ADVISED = 10_000  # the end of the dashboard's slider


def commit(*pulls: int) -> list[dict[str, Any]]:
    return [{"kind": "explore_then_commit", "pulls_per_arm": count} for count in pulls]


def ucb(*bonuses: float) -> list[dict[str, Any]]:
    return [{"kind": "ucb1", "c": c} for c in bonuses]


def linucb(*bonuses: float) -> list[dict[str, Any]]:
    return [{"kind": "linucb", "c": c} for c in bonuses]


def segments(*means: list[float], shares: tuple[float, float] = (1, 1)) -> list[dict[str, Any]]:
    return [{"share": share, "means": own} for share, own in zip(shares, means, strict=True)]


def world(
    strategies: list[dict[str, Any]], steps: int = 1000, score_from: int = 0, **bandit: Any
) -> dict[str, Any]:
    return {"bandit": bandit, "steps": steps, "score_from": score_from, "strategies": strategies}


def change(step: int, *means: float) -> list[dict[str, Any]]:
    return [{"step": step, "means": means}]


_FADING = [
    {"kind": "epsilon_decay", "epsilon0": e, "schedule": "exponential", "beta": 0.03} for e in (0.35, 1)
]
_SELDOM = [{"kind": "epsilon_greedy", "epsilon": epsilon, "q0": 20} for epsilon in (0.03, 0.003)]
_TUNED = {"kind": "formula", "score": gallery(Bandit())["ucb_tuned"].score}
WORLDS = {
    "two arms": world(commit(10, 17), means=[0, 1]),
    "long": world(commit(12, 20), 5000, means=[0, 1]),
    "near-best arm": world(commit(7, 10), 4000, means=[0, 0.99, 1]),
    "far arm": world(commit(1, 3), means=[0, 0.99, 1], noise=0.35),
    "near tie": world(commit(12, 19), means=[0, 1]),
    "no noise": world(_FADING, means=[1, 1.99, 2], noise=0),
    "bernoulli": world(commit(10, 18), rewards="bernoulli", means=[0.25, 0.75]),
    "drawn": world(commit(3, 6), arms=2, spread=3),
    "drawn bernoulli": world(commit(10, 20), rewards="bernoulli", arms=3),
    "drifting": world(commit(10, 17), means=[0, 1], drift=0.007),
    "shuffled": world([*commit(3), {"kind": "ucb1"}], means=[0, 1, 1, 1], shuffle_every=700),
    "batches": world(ucb(0.3, 1), means=[0, 1], batch=20),
    "delay": world(ucb(0.3, 1), means=[0, 1], delay=20),
    "gap widens": world(commit(10, 17), means=[0, 1], changes=change(100, 0, 10)),
    "runner-up falls": world(commit(10, 13), means=[-3, -3, -3, 0, 1], changes=change(100, 1, 2, 3, 0, 4)),
    "last half": world(commit(10, 17), score_from=500, means=[0, 1]),
    "last half, no noise": world(_FADING, score_from=500, means=[1, 2], noise=0),
    "last step": world(_SELDOM, 300, score_from=299, means=list(range(10)), noise=0.1),
    "lesson": world([{"kind": "epsilon_decay"}, {"kind": "ucb1"}], means=LESSON_MEANS),
    "equal": world([{"kind": "uniform"}, *commit(1_000_000)], 20, arms=5),
    "bold UCB": world(ucb(1, 2), 10_000, means=[0, 1]),
    "bolder UCB": world(ucb(0.6, 1.4), 10_000, means=[0, 0.5, 1]),
    "bold UCB, bernoulli": world(ucb(0.25, 0.5), 10_000, rewards="bernoulli", means=[0.9, 0.6]),
    "bold UCB, high rates": world(ucb(0.25, 0.6), 10_000, rewards="bernoulli", means=[0.98, 0.9]),
    "bold Thompson": world([{"kind": "thompson", "sigma": s} for s in (0.5, 1)], 10_000, means=[0, 1]),
    "bold Thompson, uneven noise": world(
        [{"kind": "thompson", "sigma": s} for s in (1, 2)], 10_000, means=[0, 1], noise=[0.1, 2]
    ),
    "Auer": world([_TUNED, *ucb(2**0.5)], 10_000, rewards="bernoulli", means=[0.9, 0.6]),
    "very long": world(ucb(1, 2), 100_000, means=[0, 1]),
    "sure arms": world(commit(1, 3), rewards="bernoulli", means=[0, 0.99]),
    "late news": world(commit(10, 17), means=[0, 1], delay=100),
    "little noise": world(ucb(0.5, 0.6), means=[0, 1], noise=0.05),
    "needle": world([{"kind": "epsilon_greedy", "epsilon": 0}, *ucb(0.1)], means=[1] * 39 + [2], noise=0.1),
    "forgetful": world([{"kind": "optimistic", "alpha": a} for a in (0.1, 0.3)], 5000, means=[0, 1]),
    "gradient": world([{"kind": "gradient", "alpha": a} for a in (0.2, 0.6)], 5000, means=[0, 1]),
    "softmax": world([{"kind": "softmax", "temperature": t} for t in (0.2, 0.4)], 5000, means=[0, 1]),
    "segments": world(linucb(0.3, 0.7), rewards="bernoulli", segments=segments([0.7, 0.3], [0.3, 0.7])),
    "rare segment": world(linucb(1, 3), segments=segments([0, 0.1], [3, 0], shares=(19, 1))),
    "segments, blind": world(commit(10, 17), segments=segments([0, 2], [1, 0], shares=(2, 1))),
    "features": world([*linucb(0.3), {"kind": "linear_greedy", "epsilon": 0.02}], 500, arms=3, features=2),
    "heavy tails": world(ucb(1.4, 2), means=[0, 1], noise_shape="heavy"),
    "heavy tails, long": world(ucb(2, 3), 10_000, means=[0, 0.5, 1], noise_shape="heavy"),
    "skewed": world(ucb(2, 3), means=[1, 2, 3], noise=[1, 2, 3], noise_shape="skewed"),
}


class Shares(NamedTuple):
    """Of the samples. The plain intervals have no guard, like a chart's band."""

    wrong_winner: float
    right_winner: float
    pair_covered: float
    single_covered: float  # the lower of the two strategies' shares
    wrong_after_advice: float  # after an undecided sample has grown to the seeds said to settle it
    right_after_advice: float
    plain_wrong_winner: float
    plain_covered: float
    plain_single_covered: float
    wrong_typical_winner: float
    median_covered: float


def pool_of(document: dict[str, Any], runs: int = POOL) -> Result:
    runs = min(runs, max(POOL_STEPS // document["steps"], 4000))
    return simulate(Experiment.from_dict(document | {"runs": runs}), recorders=())


def sample_of(pool: Result, runs: int, random: np.random.Generator) -> Result:
    return _taken(pool, random.integers(pool.experiment.runs, size=runs))


def _taken(pool: Result, drawn: Ints) -> Result:
    outcomes = (
        replace(
            o, regret=o.regret[drawn], total_reward=o.total_reward[drawn], lock_in_risk=o.lock_in_risk[drawn]
        )
        for o in pool.outcomes
    )
    return Result(replace(pool.experiment, runs=len(drawn)), tuple(outcomes))


def measure(pool: Result, runs: int, samples: int = SAMPLES) -> Shares:
    """``pool`` holds two strategies."""
    truths, random = [float(outcome.regret.mean()) for outcome in pool.outcomes], np.random.default_rng(0)
    gap, best, rows = truths[0] - truths[1], int(np.argmin(truths)), []
    median = pool.verdict.pairs[0].median.value
    typical_best = None if median == 0 else int(median > 0)
    for _ in range(samples):
        drawn = random.integers(pool.experiment.runs, size=MOST_ADVISED)
        sample = _taken(pool, drawn[:runs])
        winner = advised = sample.verdict.winner
        if winner is None and (needed := seeds_needed(sample.verdict)):
            advised = _taken(pool, drawn[:needed]).verdict.winner
        plain = Estimate.of(sample.outcomes[0].regret - sample.outcomes[1].regret)
        rows.append(
            [
                winner == 1 - best,
                winner == best,
                _covers(sample.verdict.pairs[0].difference, gap),
                advised == 1 - best,
                advised == best,
                plain.excludes_zero and plain.mean * gap < 0,
                _covers(plain, gap),
                *map(_covers, sample.regrets, truths),
                *map(_covers, (Estimate.of(outcome.regret) for outcome in sample.outcomes), truths),
                sample.verdict.typical_winner not in (None, typical_best),
                _covers(sample.verdict.pairs[0].median, median),
            ]
        )
    shares = np.mean(rows, 0).tolist()
    return Shares._make([*shares[:3], min(shares[7:9]), *shares[3:7], min(shares[9:11]), *shares[11:]])


def _covers(estimate: Estimate | Median, truth: float) -> bool:
    assert estimate.interval
    return estimate.interval[0] - 1e-9 <= truth <= estimate.interval[1] + 1e-9


def main() -> None:
    print(f"Percent of {SAMPLES} samples, at", " / ".join(map(str, RUNS)), "runs")
    print("world | true regrets", *Shares._fields, sep=" | ")
    for name in sys.argv[1:] or WORLDS:
        pool = pool_of(WORLDS[name])
        columns = zip(*(measure(pool, runs) for runs in RUNS), strict=True)
        cells = (" / ".join(f"{100 * share:.1f}" for share in column) for column in columns)
        print(name, ", ".join(f"{regret.mean:.1f}" for regret in pool.regrets), *cells, sep=" | ", flush=True)


if __name__ == "__main__":
    main()
