"""The totals that every simulation keeps. Pulls are reduced as they happen, so memory is flat in steps."""

import numpy as np
from numpy.typing import NDArray

from bandit_core.arrays import Floats, Ints
from bandit_core.engine.outcome import Outcome, Record
from bandit_core.engine.world import World
from bandit_core.stats.intervals import Moments
from bandit_core.strategy import Pull

ROWS = 32  # steps or points gathered before they are reduced together


def _histogram(places: NDArray[np.unsignedinteger], arms: int) -> Ints:
    """``bincount`` stalls when most pulls hit one bin, so a few arms are counted one by one."""
    if arms > 12:
        return np.bincount(places.ravel(), minlength=arms)
    return np.array([np.count_nonzero(places == arm) for arm in range(arms)])


class Tally:
    """One strategy's running figures. Totals grow one step at a time, so they always round alike.

    ``totals`` holds each run's reward, regret and optimal pulls. They restart at step ``score_from``.
    """

    def __init__(self, world: World, score_from: int) -> None:
        runs = len(world.runs)
        self._world, self._score_from = world, score_from
        self.totals = np.zeros((3, runs))
        self._reward, self._regret, self._optimal = self.totals
        self._places = np.empty((ROWS, runs), np.min_scalar_type(world.bandit.arms))
        self._rows = 0
        self._pulls = self._unscored_pulls = np.zeros(world.bandit.arms, np.intp)

    def record(self, t: int, pull: Pull, means: Floats) -> None:
        if t == self._score_from:
            self.totals.fill(0)
            self._unscored_pulls = self.count_pulls()
        gaps = self._world.best - means
        self._reward += pull.rewards
        self._regret += gaps
        self._optimal += (gaps == 0.0).astype(np.float64)
        self._places[self._rows] = self._world.places(pull, means)
        self._rows += 1
        if self._rows == ROWS:
            self.count_pulls()

    def count_pulls(self) -> Ints:
        """The pulls of all runs since the first step, per arm or rank."""
        if self._rows:
            self._pulls = self._pulls + _histogram(self._places[: self._rows], len(self._pulls))
            self._rows = 0
        return self._pulls

    def outcome(self, records: tuple[Record, ...]) -> Outcome:
        final_means = Moments.of(np.take_along_axis(self._world.means, self._world.order(), 0))
        pulls = self.count_pulls() - self._unscored_pulls
        return Outcome(self._reward, self._regret, self._optimal, pulls, final_means, records)
