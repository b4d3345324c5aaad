"""The totals that every simulation keeps. Pulls are reduced as they happen, so memory is flat in steps."""

import numpy as np

from bandit_core.arrays import Floats, Ints
from bandit_core.document.experiment import Experiment
from bandit_core.engine.lock_in_risk import lock_in_risk
from bandit_core.engine.outcome import Outcome, Record
from bandit_core.engine.running_world import RunningWorld
from bandit_core.stats.intervals import Moments
from bandit_core.strategy import Pull

ROWS = 32  # steps or points gathered before they are reduced together


class Tally:
    """One strategy's running figures. Totals grow one step at a time, so they always round alike.

    ``totals`` holds each run's reward, regret and optimal pulls. They restart at step ``score_from``.
    """

    def __init__(self, experiment: Experiment, world: RunningWorld) -> None:
        runs = len(world.runs)
        self._experiment, self._world, self._score_from = experiment, world, experiment.score_from
        self.totals = np.zeros((3, runs))
        self._reward, self._regret, self._optimal = self.totals
        self._places = np.empty((ROWS, runs), np.intp)
        self._rows = 0
        self._pulls = np.zeros((world.bandit.arms, runs), np.intp)
        self._unscored_pulls = np.zeros(world.bandit.arms, np.intp)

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
            self._count_rows()

    def _count_rows(self) -> None:
        cells = self._world.cells(self._places[: self._rows])
        self._pulls.ravel()[:] += np.bincount(cells.ravel(), minlength=self._pulls.size)
        self._rows = 0

    def count_pulls(self) -> Ints:
        """The pulls of all runs since the first step, per arm or rank."""
        self._count_rows()
        pulls: Ints = self._pulls.sum(1)
        return pulls

    def outcome(self, records: tuple[Record, ...]) -> Outcome:
        means = np.take_along_axis(self._world.means, self._world.order(), 0)
        pulls = self.count_pulls() - self._unscored_pulls
        risk = lock_in_risk(self._experiment, means, self._pulls)
        return Outcome(self._reward, self._regret, self._optimal, risk, pulls, Moments.of(means), records)
