"""Arms that pay counts, such as orders per hour.

BANDIT_ARENA_PLUGINS=examples/poisson_world.py bandit-arena
"""

import numpy as np

from bandit_core import Number, World
from bandit_core.arrays import Floats, Ints

COUNTS = np.arange(1, 100)[:, None]


class Poisson(World):
    arms = 3
    rate = Number(2.0, low=0.1, high=20)

    def means(self, t: int) -> Floats:
        return np.array([self.rate, 1.2 * self.rate, 1.5 * self.rate])

    def luck(self, t: int) -> Floats:
        return self.random.uniform()

    def rewards(self, arms: Ints, means: Floats, luck: Floats) -> Floats:
        """The count that lies at the quantile ``luck``, so a lucky step is lucky for every strategy."""
        chances = np.vstack([np.exp(-means), means / COUNTS]).cumprod(0)
        counts: Floats = (chances.cumsum(0) < luck).sum(0)
        return counts
