import math

import numpy as np

from bandit_core import palette
from bandit_core.arrays import Floats, Ints
from bandit_core.costs import Cost
from bandit_core.document.bandit import MAX_STEPS, Bandit
from bandit_core.document.checks import LARGEST
from bandit_core.document.parameters import Number, Whole, doublings
from bandit_core.engine.player import storage_types
from bandit_core.strategies.confidence import ConfidenceStrategy
from bandit_core.strategy import Pull


class SlidingUCB(ConfidenceStrategy):
    """UCB on the last ``window`` steps. An arm that has left the window counts as untried."""

    kind = "sliding_ucb"
    title = "Sliding-window UCB"
    line_style = palette.TEAL

    c = Number(1.0, 0, LARGEST, slider=(0, 5), sweep=doublings(1 / 32))
    window = Whole(200, 1, MAX_STEPS, slider=(10, 5000), log=True, sweep=doublings(25))

    def simulation_cost(self, bandit: Bandit) -> Cost:
        return Cost(42_000, 48, 3).with_ties(bandit.bernoulli)

    def history_steps(self, steps: int) -> int:
        """Only pulls that will leave the window before the run ends are stored."""
        return max(min(self.window, steps - self.window), 0)

    def start(self) -> None:
        super().start()
        shape = self.history_steps(self.steps), self.runs
        arm_type, reward_type = storage_types(self.arms, self.bernoulli)
        self._past_arms, self._past_rewards = np.empty(shape, arm_type), np.empty(shape, reward_type)
        self._sums = np.zeros(self.counts.size)
        self._columns = np.arange(self.runs)
        self._told = 0

    def scale(self, t: int) -> float:
        return self.c * math.sqrt(math.log(min(t + 1, self.window)))

    def update(self, pull: Pull) -> None:
        row = self._told % self.window
        if self._told >= self.window:
            cells = self._past_arms[row].astype(np.intp) * self.runs + self._columns
            self._add(cells, -1.0, -1.0 * self._past_rewards[row])
        if row < len(self._past_arms):
            self._past_arms[row], self._past_rewards[row] = pull.arms, pull.rewards
        self._add(pull.cells, 1.0, pull.rewards)
        self._told += 1

    def _add(self, cells: Ints, pulls: float, rewards: Floats) -> None:
        count = self.counts.ravel().take(cells) + pulls
        present = np.minimum(count, 1.0)  # zero wipes the rounding residue of an emptied sum
        total = (self._sums.take(cells) + rewards) * present
        self.counts.ravel()[cells], self._sums[cells] = count, total
        self.estimates.ravel()[cells] = total / np.maximum(count, 1.0)
        with np.errstate(divide="ignore"):
            self._flat_inverse_roots[cells] = 1.0 / np.sqrt(count)
