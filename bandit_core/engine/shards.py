"""The loop: steps in Python, everything else as array operations over a shard of runs."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bandit_core.document.bandit import Bandit
from bandit_core.document.experiment import Experiment
from bandit_core.engine.outcome import Outcome
from bandit_core.engine.player import Player, held_back_steps, storage_types
from bandit_core.engine.recorders import Recorders
from bandit_core.engine.tally import Tally
from bandit_core.engine.world import World
from bandit_core.strategy import Strategy

SHARD_CELLS = 25_000  # arms × runs whose state still fits a core's cache
HISTORY_BYTES = 16_000_000  # per strategy, for batches, delays and windows
ARM_BYTES = 100  # of state per arm and run
SHARD_BYTES = 20_000_000  # strategies are stepped together only while they fit in this
BUFFER_ITEMS = 256  # NumPy copies broadcast rows that fit its buffer, which halves their speed
CHUNK_CELLS = 4_000_000  # arms × runs × steps × strategies between two progress reports


def shard_width(strategy: Strategy, bandit: Bandit, steps: int) -> int:
    """How many runs are stepped together. Rivals and workers have no say, so curves merge identically."""
    width = min(max(SHARD_CELLS // bandit.arms // 100 * 100, 200), 2000)
    return max(1, min(width, HISTORY_BYTES // max(_history_bytes(strategy, bandit, steps), 1)))


def bytes_per_run(strategy: Strategy, bandit: Bandit, steps: int) -> int:
    """About what the hungriest strategies hold while they play."""
    return ARM_BYTES * bandit.arms + _history_bytes(strategy, bandit, steps)


def _history_bytes(strategy: Strategy, bandit: Bandit, steps: int) -> int:
    stored = held_back_steps(bandit, steps) + strategy.history_steps(steps)
    return stored * sum(dtype.itemsize for dtype in storage_types(bandit.arms, bandit.bernoulli))


@dataclass(frozen=True)
class Shard:
    """Some strategies of an experiment, by position, on some of its runs."""

    experiment: Experiment
    positions: tuple[int, ...]
    runs: range
    recorders: Recorders

    @property
    def size(self) -> int:
        return len(self.positions) * len(self.runs)


@np.errstate()  # leaving it restores the buffer size
def play(shard: Shard, progress: Callable[[float], None] | None = None) -> list[Outcome]:
    np.setbufsize(BUFFER_ITEMS)
    experiment, steps = shard.experiment, shard.experiment.steps
    world = World(experiment.bandit, experiment.seed, shard.runs)
    players = []
    for position in shard.positions:
        player = Player(experiment.strategies[position], world, steps)
        tally = Tally(world, experiment.score_from)
        recorders = [recorder(experiment, world, player.strategy, tally) for recorder in shard.recorders]
        players.append((player, tally, recorders))
    chunk = min(max(CHUNK_CELLS // (shard.size * experiment.bandit.arms), 1), 250)
    for first in range(0, steps, chunk):
        for t in range(first, min(first + chunk, steps)):
            world.advance(t)
            for player, tally, recorders in players:
                pull, means = player.pull(t)
                tally.record(t, pull, means)
                for recorder in recorders:
                    if t >= recorder.next_step:
                        recorder.record(t, pull)
                player.tell(t, pull)
        if progress:
            progress(min(first + chunk, steps) / steps)
    return [tally.outcome(tuple(each.finish() for each in recorders)) for _, tally, recorders in players]
