import numpy as np
from numpy.typing import ArrayLike

from bandit_core import palette
from bandit_core.arrays import Ints
from bandit_core.costs import Cost
from bandit_core.document.bandit import Bandit
from bandit_core.strategy import Strategy


class Uniform(Strategy):
    """A random arm at every step: the baseline that learns nothing."""

    kind = "uniform"
    title = "Uniform random"
    line_style = palette.GREY

    def simulation_cost(self, bandit: Bandit) -> Cost:
        return Cost(16_000, 36, 0.2)

    def choose(self, t: int) -> Ints:
        return (self.random.uniform() * self.arms).astype(np.intp)

    def explain(self, t: int) -> dict[str, ArrayLike]:
        return {"probability": np.full((self.arms, self.runs), 1 / self.arms)}
