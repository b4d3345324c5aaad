import numpy as np

from bandit_core.engine.outcome import Decision
from bandit_core.engine.recorders.recorder import Recorder
from bandit_core.stats.intervals import Moments
from bandit_core.strategy import Pull


class DecisionRecorder(Recorder):
    """Every arm's plain sample mean, whatever the strategy itself believes or has been told."""

    def start(self) -> None:
        self._counts, self._sums = np.zeros((2, self.world.means.size))

    def record(self, t: int, pull: Pull) -> None:
        self._counts[pull.cells] += 1.0
        self._sums[pull.cells] += pull.rewards

    def finish(self) -> Decision:
        world = self.world
        pulled = (self._counts > 0).reshape(world.means.shape)
        seen = (self._sums / np.maximum(self._counts, 1)).reshape(pulled.shape)
        looks_best = pulled & (seen == np.where(pulled, seen, -np.inf).max(0))
        share, error = looks_best / looks_best.sum(0), seen - world.means
        order = world.order()
        return Decision(
            wrong_pick=Moments.of((share * (world.means < world.best)).sum(0)),
            pick_bias=Moments.of((share * error).sum(0)),
            bias=Moments.of(np.take_along_axis(error, order, 0), np.take_along_axis(pulled, order, 0)),
        )
