import numpy as np

from bandit_core.engine.outcome import PullShares
from bandit_core.engine.recorders.recorder import Recorder
from bandit_core.strategy import Pull

STRETCHES = 40


class PullShareRecorder(Recorder):
    """Where the pulls went in each of some equal stretches of the run.

    It reads the tally's counts. With listed changes those are per rank, but between two changes a rank
    is one and the same arm in every run, so reading at each change as well gives counts per arm.
    """

    def start(self) -> None:
        bandit, steps = self.experiment.bandit, self.experiment.steps
        self._ends = np.unique(-(-steps * np.arange(1, STRETCHES + 1) // STRETCHES))
        self._pulls = np.zeros((len(self._ends), bandit.arms), np.intp)
        self._scored = np.zeros(bandit.arms, np.intp)
        self._counted = self.tally.count_pulls()
        self._ranks_to_arms = bandit.by_rank and bandit.same_in_every_run
        changes = bandit.change_points(steps) if self._ranks_to_arms else ()
        readings = {*self._ends.tolist(), *changes, self.experiment.score_from} - {0}
        self._upcoming = (count - 1 for count in sorted(readings))
        self.next_step = next(self._upcoming)

    def record(self, t: int, pull: Pull) -> None:
        before, self._counted = self._counted, self.tally.count_pulls()
        places = self.world.order()[:, 0] if self._ranks_to_arms else slice(None)
        self._pulls[self._ends.searchsorted(t + 1), places] += self._counted - before
        if t >= self.experiment.score_from:
            self._scored[places] += self._counted - before
        self.next_step = next(self._upcoming, 0)

    def finish(self) -> PullShares:
        return PullShares(self._ends, self._pulls, self._scored)
