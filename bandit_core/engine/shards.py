"""A shard is the piece of an experiment that one core plays at a time: its size, and how it is played."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from bandit_core.arrays import Floats
from bandit_core.document.bandit import Bandit
from bandit_core.document.experiment import Experiment
from bandit_core.engine.loop import play_steps
from bandit_core.engine.outcome import Outcome
from bandit_core.engine.player import Player, held_back_steps, storage_types
from bandit_core.engine.recorders import Recorder, Recorders
from bandit_core.engine.running_world import RunningWorld
from bandit_core.engine.tally import Tally
from bandit_core.strategy import Pull, Strategy
from bandit_core.worlds import world_of

SHARD_CELLS = 25_000  # arms × runs whose state still fits a core's cache
HISTORY_BYTES = 16_000_000  # per strategy, for batches, delays and windows
CACHED_STATE_BYTES = 6_000_000  # of regressions and weights, in the width that steps fastest
STATE_BYTES = 12_000_000  # the most of them, however few runs that leaves
ARM_BYTES = 100  # of state per arm and run
SHARD_BYTES = 20_000_000  # strategies are stepped together only while they fit in this
BUFFER_ITEMS = 256  # NumPy copies broadcast rows that fit its buffer, which halves their speed
CHUNK_CELLS = 4_000_000  # arms × runs × steps × strategies between two progress reports


def shard_width(strategy: Strategy, bandit: Bandit, steps: int) -> int:
    """How many runs are stepped together.

    It depends on neither the other strategies nor the workers, so curves always add up in the same order.
    """
    width = min(max(SHARD_CELLS // bandit.arms // 100 * 100, 200), 2000)
    if state := _state_bytes(strategy, bandit):
        fitting = max(CACHED_STATE_BYTES // state // 100 * 100, 100)
        width = min(width, fitting, STATE_BYTES // state)
    return max(1, min(width, HISTORY_BYTES // max(_history_bytes(strategy, bandit, steps), 1)))


def bytes_per_run(strategy: Strategy, bandit: Bandit, steps: int) -> int:
    """About the most memory that one run of a strategy needs."""
    return ARM_BYTES * bandit.arms + _state_bytes(strategy, bandit) + _history_bytes(strategy, bandit, steps)


def _state_bytes(strategy: Strategy, bandit: Bandit) -> int:
    return strategy.state_bytes(bandit) + world_of(bandit).bytes_per_run()


def _history_bytes(strategy: Strategy, bandit: Bandit, steps: int) -> int:
    held = held_back_steps(bandit, steps)
    per_pull = sum(dtype.itemsize for dtype in storage_types(bandit.arms, bandit.bernoulli))
    per_context = 8 * bandit.context_size if strategy.uses_context else 0
    return (held + strategy.history_steps(steps)) * per_pull + held * per_context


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
    world = RunningWorld(experiment.bandit, experiment.seed, shard.runs)
    players, books = [], []
    for position in shard.positions:
        player = Player(experiment.strategies[position], world, steps)
        tally = Tally(experiment, world)
        recorders = [recorder(experiment, world, player.strategy, tally) for recorder in shard.recorders]
        players.append((player, partial(_record, tally, recorders)))
        books.append((tally, recorders))
    chunk = min(max(CHUNK_CELLS // (shard.size * experiment.bandit.arms), 1), 250)
    for first in range(0, steps, chunk):
        play_steps(world, range(steps)[first : first + chunk], players)
        if progress:
            progress(min(first + chunk, steps) / steps)
    return [tally.outcome(tuple(each.finish() for each in recorders)) for tally, recorders in books]


def _record(tally: Tally, recorders: list[Recorder], t: int, pull: Pull, means: Floats) -> None:
    tally.record(t, pull, means)
    for recorder in recorders:
        if t >= recorder.next_step:
            recorder.record(t, pull)
