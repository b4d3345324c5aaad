import math

import numpy as np

from bandit_core.arrays import Floats, summed_in_place
from bandit_core.costs import Cost
from bandit_core.worlds.built_in import BuiltInWorld


class FeatureWorld(BuiltInWorld):
    """A visitor is x = (1, d normal draws), and an arm's mean is center + spread·θ·x/√(d + 1)."""

    def start(self) -> None:
        super().start()
        size = self.context_size
        weights = next(self.random.stream("weights", "standard_normal", (size, self.arms)))
        self._weights = weights * (self.bandit.spread / math.sqrt(size))
        self._weights[0] += self.bandit.center
        self._arrivals = self.random.stream("features", "standard_normal", (size - 1,))

    def context(self, t: int) -> Floats:
        self._visitors = np.empty((self.context_size, self.runs))
        self._visitors[0], self._visitors[1:] = 1.0, next(self._arrivals)
        return self._visitors

    def means(self, t: int) -> Floats:
        return summed_in_place(self._weights * self._visitors[:, None])

    def simulation_cost(self) -> Cost:
        size = self.context_size
        return super().simulation_cost() + Cost(45_000, 10 + 13 * size, 4 + 1.5 * size)

    def bytes_per_run(self) -> int:
        return 3 * 8 * self.context_size * self.arms  # the weights, and this step's and the last one's terms
