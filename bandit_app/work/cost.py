"""How long a simulation takes, estimated from its size alone, so that every server refuses the same links."""

from bandit_core import Experiment, Strategy
from bandit_core.costs import Cost
from bandit_core.engine.shards import shard_width
from bandit_core.engine.streams import block_runs
from bandit_core.worlds import world_of

DRIFT = Cost(18_000, 10, 14)
JUMP = Cost(40_000, 150, 45)  # a shuffle or a listed change
START = Cost(600_000, 900, 150)  # per shard and per run, not per step


def seconds(experiment: Experiment) -> float:
    return sum(_strategy_seconds(strategy, experiment) for strategy in experiment.strategies)


def _strategy_seconds(strategy: Strategy, experiment: Experiment) -> float:
    bandit, steps, runs = experiment.bandit, experiment.steps, experiment.runs
    jumps = len(bandit.shuffle_points(steps)) + len(bandit.changes or ())
    total = (
        START + (strategy.simulation_cost(bandit) + world_of(bandit).simulation_cost()) * steps + JUMP * jumps
    )
    if bandit.drift:
        total += DRIFT * steps
    shards = -(-runs // shard_width(strategy, bandit, steps))
    drawn_runs = max(runs, block_runs(bandit.arms) / 2)  # random numbers come in whole blocks of runs
    per_drawn_run = total.per_pull + total.per_arm_and_pull * bandit.arms
    return 1e-9 * (total.per_step * shards + per_drawn_run * drawn_runs + total.per_python_pull * runs)
