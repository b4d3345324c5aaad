import numpy as np
from numpy.typing import ArrayLike

from bandit_core import palette
from bandit_core.arrays import Ints
from bandit_core.costs import Cost
from bandit_core.document.bandit import MAX_STEPS, Bandit
from bandit_core.document.parameters import Whole, doublings
from bandit_core.strategy import Pull, Strategy


class ExploreThenCommit(Strategy):
    """The classic A/B test: an even split, then the best sample mean for good.

    With batched updates it keeps splitting until it has been told of all its test pulls.
    """

    kind = "explore_then_commit"
    title = "Explore then commit"
    line_style = palette.BROWN

    pulls_per_arm = Whole(10, 1, MAX_STEPS, slider=(1, 1000), log=True, sweep=doublings(1))

    def simulation_cost(self, bandit: Bandit) -> Cost:
        return Cost(15_000, 32, 0.2)

    def start(self) -> None:
        # A random first arm keeps an unfinished round from favouring the arms listed first.
        self._first = (self.random.uniform() * self.arms).astype(np.intp)
        self._committed: Ints | None = None
        self._told = 0

    def choose(self, t: int) -> Ints:
        if self._committed is None:
            if self._told < self.pulls_per_arm * self.arms:
                return (self._first + t) % self.arms
            self._committed = self.argmax(self.estimates)
        return self._committed

    def update(self, pull: Pull) -> None:
        super().update(pull)
        self._told += 1

    def explain(self, t: int) -> dict[str, ArrayLike]:
        return {"committed": self._committed is not None}
