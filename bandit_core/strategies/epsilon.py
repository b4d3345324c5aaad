"""What the ε strategies share."""

import numpy as np
from numpy.typing import ArrayLike

from bandit_core.arrays import Ints
from bandit_core.strategy import Strategy


class EpsilonStrategy(Strategy):
    """With probability εt any arm, the greedy one included; otherwise argmax Q."""

    def epsilon_at(self, t: int) -> float:
        raise NotImplementedError

    def choose(self, t: int) -> Ints:
        arms, epsilon, draws = self.argmax(self.estimates), self.epsilon_at(t), self.random.uniform()
        self._exploring = (draws < epsilon).nonzero()[0]
        # A draw below ε is uniform on [0, ε), so it can pick the arm as well.
        arms[self._exploring] = draws.take(self._exploring) / epsilon * self.arms
        return arms

    def explain(self, t: int) -> dict[str, ArrayLike]:
        explored = np.zeros(self.runs, bool)
        explored[self._exploring] = True
        return {"epsilon": self.epsilon_at(t), "explored": explored}
