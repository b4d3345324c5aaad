"""How long a simulation takes, estimated from its size alone, so that every server refuses the same links."""

from typing import NamedTuple

from bandit_core import Experiment, Strategy
from bandit_core.engine import shard_width
from bandit_core.randomness import block_runs


class Rate(NamedTuple):
    """Nanoseconds on one core of a typical server; ``benchmarks/estimates.py`` checks them."""

    per_step: float
    per_pull: float
    per_arm_and_pull: float


USUAL = Rate(26_000, 30, 2.5)
RATES = {
    "uniform": Rate(16_000, 36, 0.2),
    "explore_then_commit": Rate(15_000, 32, 0.2),
    "gradient": Rate(48_000, 35, 5.5),
    "softmax": Rate(40_000, 35, 4.5),
    "sliding_ucb": Rate(42_000, 48, 3),
    "thompson": Rate(28_000, 35, 13),
}
BERNOULLI_RATES = {"thompson": Rate(120_000, 110, 40), "kl_ucb": Rate(75_000, 75, 36)}
BERNOULLI_TIES = Rate(16_000, 10, 1)
DRIFT = Rate(18_000, 10, 14)
SHUFFLE = Rate(40_000, 150, 45)
START = Rate(600_000, 900, 150)  # per shard and per run, not per step


def seconds(experiment: Experiment) -> float:
    return sum(_strategy_seconds(strategy, experiment) for strategy in experiment.strategies)


def _strategy_seconds(strategy: Strategy, experiment: Experiment) -> float:
    bandit, steps, runs = experiment.bandit, experiment.steps, experiment.runs
    rule = RATES.get(strategy.kind, USUAL)
    uses = [(START, 1), (SHUFFLE, len(bandit.change_points(steps))), (DRIFT, steps if bandit.drift else 0)]
    if not bandit.bernoulli:
        uses.append((rule, steps))
    elif strategy.kind in BERNOULLI_RATES:
        uses.append((BERNOULLI_RATES[strategy.kind], steps))
    else:
        uses += [(rule, steps), (BERNOULLI_TIES, steps if rule.per_arm_and_pull > 1 else 0)]
    shards = -(-runs // shard_width(strategy, bandit, steps))
    drawn_runs = max(runs, block_runs(bandit.arms) / 2)  # random numbers come in whole blocks of runs
    return 1e-9 * sum(
        times * (rate.per_step * shards + drawn_runs * (rate.per_pull + rate.per_arm_and_pull * bandit.arms))
        for rate, times in uses
    )
