"""A labelled table as a bandit: each visitor is a row, each arm a label, and the right label pays 1.

BANDIT_ARENA_PLUGINS=examples/table_world.py bandit-arena
"""

import numpy as np

from bandit_core import World
from bandit_core.arrays import Floats

# Made-up data: 600 rows of two measurements, in three overlapping clusters.
LABELS = np.arange(600) % 3
ROWS = np.array([[0, 2], [2, -1], [-2, -1]])[LABELS] + np.random.default_rng(0).normal(size=(600, 2))


class Table(World):
    arms, context_size, bernoulli = 3, 3, True

    def context(self, t: int) -> Floats:
        self.rows = (self.random.uniform() * len(ROWS)).astype(int)
        return np.vstack([np.ones(self.runs), ROWS[self.rows].T])

    def means(self, t: int) -> Floats:
        return np.eye(self.arms)[:, LABELS[self.rows]]
