"""What the ε strategies share."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bandit_core.arrays import Ints
from bandit_core.document.checks import LARGEST
from bandit_core.document.conditions import Condition
from bandit_core.document.parameters import Flag, Number
from bandit_core.strategy import Pull, Strategy

WITH_SAMPLE_AVERAGES = Condition("sample_averages", "with sample averages", "strategy", lambda s: not s.alpha)

# Each strategy lists these after its own parameters.
STARTING_ESTIMATE = Number(
    0.0, -LARGEST, LARGEST, slider=(0, 10), sweep=(0, 0.25, 0.5, 1, 2, 4, 8), rare=True
)
UNBIASED = Flag(False, no_effect=[WITH_SAMPLE_AVERAGES])


class EpsilonStrategy(Strategy):
    """With probability εt any arm, the greedy one included; otherwise argmax Q.

    Q starts at ``q0``. A constant α never quite forgets that start, unless it is ``unbiased``: an arm's
    n-th pull then steps by α/o, where o = 1 − (1 − α)ⁿ.
    """

    alpha: Any = None
    q0: Any = 0.0
    unbiased: Any = False

    def start(self) -> None:
        self.estimates.fill(self.q0)

    def epsilon_at(self, t: int) -> float:
        raise NotImplementedError

    def choose(self, t: int) -> Ints:
        arms, epsilon, draws = self.argmax(self.estimates), self.epsilon_at(t), self.random.uniform()
        self._exploring = (draws < epsilon).nonzero()[0]
        # A draw below ε is uniform on [0, ε), so it can pick the arm as well.
        arms[self._exploring] = draws.take(self._exploring) / epsilon * self.arms
        return arms

    def update(self, pull: Pull) -> None:
        if self.unbiased and self.alpha and self.alpha < 1:
            pulls = self.counts.take(pull.cells) + 1.0
            self._step_size = -self.alpha / np.expm1(pulls * math.log1p(-self.alpha))
        self._learn(pull)

    def explain(self, t: int) -> dict[str, ArrayLike]:
        explored = np.zeros(self.runs, bool)
        explored[self._exploring] = True
        return {"epsilon": self.epsilon_at(t), "explored": explored}
