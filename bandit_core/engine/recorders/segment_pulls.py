import numpy as np

from bandit_core.engine.outcome import SegmentPulls
from bandit_core.engine.recorders.recorder import Recorder
from bandit_core.strategy import Pull


class SegmentPullRecorder(Recorder):
    """Which segment was given which arm, over the scored steps. Without segments it does nothing."""

    def start(self) -> None:
        experiment, segments = self.experiment, self.experiment.bandit.segments or ()
        self._pulls = np.zeros((len(segments), experiment.bandit.arms), np.intp)
        self.next_step = experiment.score_from if segments else experiment.steps

    def record(self, t: int, pull: Pull) -> None:
        rules = self.world.rules
        cells = rules.segments * rules.arms + rules.listed(pull.arms)
        self._pulls.ravel()[:] += np.bincount(cells, minlength=self._pulls.size)

    def finish(self) -> SegmentPulls:
        return SegmentPulls(self._pulls)
