"""A world as it stands in a range of runs. Every strategy of a run meets the same visitors and luck."""

from typing import Any

import numpy as np

from bandit_core.arrays import Floats, Ints
from bandit_core.document.bandit import Bandit
from bandit_core.strategy import Pull
from bandit_core.world import World
from bandit_core.worlds import world_of
from bandit_core.worlds.built_in import BuiltInWorld
from bandit_core.worlds.checked import CheckedWorld


class RunningWorld:
    """At the current step: ``means`` shaped (arms, runs), each run's ``best`` mean, and the ``context``.

    ``rules`` is the world that is played: the one given, or else the one that the bandit describes.
    """

    def __init__(self, bandit: Bandit, seed: int, runs: range, world: World | None = None) -> None:
        self.bandit, self.seed, self.runs = bandit, seed, runs
        world = world_of(bandit) if world is None else world
        built_in = isinstance(world, BuiltInWorld)
        self.rules: Any = world.started(seed, runs) if built_in else CheckedWorld(world, seed, runs)
        self._columns = np.arange(len(runs))
        self._by_rank, self._moves_every_step = bandit.by_rank, bandit.moves_every_step
        self._answer: Floats | None = None
        self.context: Floats = np.broadcast_to(1.0, (1, len(runs)))
        self._meet_visitors(0)

    def _meet_visitors(self, t: int) -> None:
        if self.rules.context_size:
            self.context = self.rules.context(t)
            self.context.flags.writeable = False  # all strategies share it
        if (means := self.rules.means(t)) is not self._answer:
            self._answer = means
            self._common = means if means.ndim == 1 else None  # a few numbers stay in the cache
            self.means: Floats = means if means.ndim == 2 else np.repeat(means[:, None], len(self.runs), 1)
            self.best: Floats = np.maximum.reduce(self.means, 0)
            self._ranks: Ints | None = None

    def advance(self, t: int) -> None:
        """Move on to step ``t`` and draw its luck. A new world already has the visitors of step 0."""
        if t:
            self._meet_visitors(t)
        self._luck = self.rules.luck(t)

    def cells(self, arms: Ints) -> Ints:
        cells = arms * len(self._columns)
        cells += self._columns
        return cells

    def pull(self, arms: Ints) -> tuple[Pull, Floats]:
        """What pulling ``arms`` pays now, and those arms' true means."""
        cells = self.cells(arms)
        means = self.means.take(cells) if self._common is None else self._common.take(arms)
        return Pull(arms, cells, self.rules.rewards(arms, means, self._luck)), means

    def places(self, pull: Pull, means: Floats) -> Ints:
        """Where a pull counts in the histogram: its arm, or its rank now (equal means in arm order)."""
        if not self._by_rank:
            return pull.arms
        if self._moves_every_step:  # counting the arms ahead is cheaper than sorting at every step
            earlier = np.arange(self.bandit.arms)[:, None] < pull.arms
            ahead = (self.means > means) | ((self.means == means) & earlier)
            ranks: Ints = np.add.reduce(ahead.view(np.uint8), 0, np.uint16)
            return ranks
        if self._ranks is None:
            self._ranks = np.ascontiguousarray(self.order().argsort(0))
        return self._ranks.take(pull.cells)

    def order(self) -> Ints:
        """The arm at each place of the histogram, shaped (arms, runs)."""
        return (-self.means if self._by_rank else np.zeros_like(self.means)).argsort(0, kind="stable")
