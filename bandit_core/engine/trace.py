"""One run in slow motion. It is simulated again by the same code, so it is the run that was counted."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bandit_core.arrays import Floats, Ints
from bandit_core.document import checks
from bandit_core.document.experiment import Experiment
from bandit_core.engine.loop import play_steps
from bandit_core.engine.player import Player
from bandit_core.engine.running_world import RunningWorld
from bandit_core.strategy import Pull


@dataclass(frozen=True)
class Trace:
    """One row per recorded step. Per-arm arrays are shaped (frames, arms) and show the moment of choice."""

    steps: Ints  # counted from 0
    arms: Ints
    rewards: Floats
    total_reward: Floats  # of the scored steps, including this one
    regret: Floats  # likewise
    means: Floats
    estimates: Floats
    pulls: Ints  # before this step, whether or not the strategy has been told of them
    context: Floats  # shaped (frames, features)
    reasons: dict[str, NDArray[Any]]  # from ``Strategy.explain``


def trace_run(
    experiment: Experiment,
    position: int,
    run: int,
    frames: Iterable[int],
    progress: Callable[[float], None] | None = None,
) -> Trace:
    """Play one run of the strategy at ``position`` up to the last of ``frames``, recording those steps."""
    run = checks.whole("run", run, 0, experiment.runs - 1)
    wanted = {checks.whole("step", t, 0, experiment.steps - 1) for t in frames}
    last = max(wanted)
    world = RunningWorld(experiment.bandit, experiment.seed, range(run, run + 1))
    player = Player(experiment.strategies[position], world, experiment.steps)
    pulls, total_reward, regret = np.zeros(experiment.bandit.arms, np.intp), 0.0, 0.0
    rows: list[tuple[Any, ...]] = []
    reasons: defaultdict[str, list[Any]] = defaultdict(list)

    def record(t: int, pull: Pull, means: Floats) -> None:
        nonlocal total_reward, regret
        arm, reward = pull.arms[0], pull.rewards[0]
        if t >= experiment.score_from:
            total_reward += reward
            regret += world.best[0] - means[0]
        if t in wanted:
            per_arm = world.means[:, 0].copy(), player.strategy.estimates[:, 0].copy(), pulls.copy()
            rows.append((t, arm, reward, total_reward, regret, *per_arm, world.context[:, 0].copy()))
            for name, value in player.strategy.explain(t).items():
                reasons[name].append(np.array(value, ndmin=1)[..., 0])
        pulls[arm] += 1
        if progress and t % 1000 == 999:
            progress(t / last)

    play_steps(world, range(last + 1), [(player, record)])
    columns = (np.array(column) for column in zip(*rows, strict=True))
    names = [name for name in Trace.__annotations__ if name != "reasons"]
    return Trace(
        **dict(zip(names, columns, strict=True)), reasons={k: np.array(v) for k, v in reasons.items()}
    )


def payouts(experiment: Experiment, run: int) -> tuple[Floats, Floats]:
    """The true means of run ``run`` and what each arm would pay, both shaped (steps, arms)."""
    world = RunningWorld(experiment.bandit, experiment.seed, range(run, run + 1))
    means, rewards = np.empty((2, experiment.steps, experiment.bandit.arms))
    for t in range(experiment.steps):
        world.advance(t)
        pull, means[t] = world.pull(np.arange(experiment.bandit.arms))  # one run broadcasts over the arms
        rewards[t] = pull.rewards
    return means, rewards
