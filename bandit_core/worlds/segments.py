import numpy as np

from bandit_core.arrays import Floats, Ints
from bandit_core.costs import Cost
from bandit_core.document.bandit import Bandit
from bandit_core.worlds.built_in import BuiltInWorld


def segment_table(bandit: Bandit) -> tuple[Floats, Floats]:
    """The segments' shares, which sum to 1, and their means shaped (arms, segments)."""
    assert bandit.segments
    shares = np.array([segment.share for segment in bandit.segments])
    return shares / shares.sum(), np.array([segment.means for segment in bandit.segments]).T.copy()


def single_arm_loss(bandit: Bandit) -> float:
    """The regret per step of giving every segment the one arm that is best overall."""
    shares, means = segment_table(bandit)
    return float(((means.max(0) - means) @ shares).min())


class SegmentWorld(BuiltInWorld):
    """Each visitor comes from one of a few segments, which has its own means. The context is one-hot."""

    segments: Ints  # of this step's visitors

    def start(self) -> None:
        super().start()
        shares, self._table = segment_table(self.bandit)
        self._edges = shares.cumsum()[:-1, None]
        self._one_hot = np.eye(len(shares))
        self._rows = self.deal * len(shares)
        self._arrivals = self.random.stream("segment", "random")

    def context(self, t: int) -> Floats:
        passed = self._edges <= next(self._arrivals)
        self.segments = np.add.reduce(passed.view(np.uint8), 0, np.uint8).astype(np.intp)
        context: Floats = self._one_hot.take(self.segments, 1)
        return context

    def means(self, t: int) -> Floats:
        means: Floats = self._table.take(self._rows + self.segments)
        return means

    def simulation_cost(self) -> Cost:
        return super().simulation_cost() + Cost(40_000, 20 + 2 * self.context_size, 6)
