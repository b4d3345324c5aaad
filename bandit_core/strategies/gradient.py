import numpy as np
from numpy.typing import ArrayLike

from bandit_core import palette
from bandit_core.arrays import Ints
from bandit_core.costs import Cost
from bandit_core.document.bandit import Bandit
from bandit_core.document.checks import LARGEST, SMALLEST
from bandit_core.document.parameters import Flag, Number, doublings
from bandit_core.engine.selection import draw_arms, running_sums, softmax_weights
from bandit_core.strategy import Pull, Strategy


class Gradient(Strategy):
    """Draws from π = softmax(H), then H += α(r − b)(onehot − π).

    The baseline b is the mean of all rewards so far, or 0. Without it, rewards far from 0 mislead it.
    """

    kind = "gradient"
    title = "Gradient bandit"
    line_style = palette.VIOLET

    alpha = Number(0.1, SMALLEST, LARGEST, slider=(0.01, 10), log=True, sweep=doublings(1 / 32))
    baseline = Flag(True)

    def simulation_cost(self, bandit: Bandit) -> Cost:
        return Cost(48_000, 35, 5.5).with_ties(bandit.bernoulli)

    def start(self) -> None:
        self.preferences = np.zeros_like(self.estimates)
        self._mean_reward = np.zeros(self.runs)
        self._told = 0
        self._refresh_policy()

    def _refresh_policy(self) -> None:
        self._weights = softmax_weights(self.preferences)
        self._sums = running_sums(self._weights)

    def choose(self, t: int) -> Ints:
        return draw_arms(self._sums, self.random.uniform())

    def update(self, pull: Pull) -> None:
        super().update(pull)
        self._told += 1
        if self.baseline:
            self._mean_reward += (pull.rewards - self._mean_reward) / self._told
        push = self.alpha * (pull.rewards - self._mean_reward)
        self.preferences -= self._weights * (push / self._sums[-1])
        self.preferences.ravel()[pull.cells] += push
        self._refresh_policy()

    def explain(self, t: int) -> dict[str, ArrayLike]:
        return {"probability": self._weights / self._sums[-1], "preference": self.preferences}
