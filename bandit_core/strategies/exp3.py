from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bandit_core.arrays import Ints
from bandit_core.costs import Cost
from bandit_core.document.bandit import Bandit
from bandit_core.document.checks import LARGEST, SMALLEST
from bandit_core.document.errors import describe, refusal
from bandit_core.document.parameters import Number, doublings
from bandit_core.engine.player import held_back_steps
from bandit_core.engine.selection import draw_arms, running_sums, softmax_weights
from bandit_core.palette import LineStyle
from bandit_core.strategy import Pull, Strategy


class _AboveLow(Number):
    def check_on(self, owner: Any, value: object) -> float:
        if (high := self.check(value)) - owner.low < SMALLEST:
            raise refusal(self.name, value, "above", other="low", low=describe(owner.low).removesuffix(".0"))
        return high


class EXP3(Strategy):
    """Draws from p = (1 − γ)·w/Σw + γ/K, then the pulled arm's w grows by exp(γx/(pK)).

    x is the reward scaled from [low, high] to [0, 1], and p the arm's chance when it was pulled. It assumes
    nothing about how rewards arise, and pays for that with a share γ of random pulls.
    """

    kind = "exp3"
    title = "EXP3"
    line_style = LineStyle("#6A9A1F", "longdashdot")

    gamma = Number(0.1, SMALLEST, 1, slider=(0.001, 1), log=True, sweep=doublings(1 / 128))
    low = Number(0.0, -LARGEST, LARGEST, slider=(-5, 0.5), sweep=(-4, -2, -1, -0.5, 0), rare=True)
    high = _AboveLow(1.0, -LARGEST, LARGEST, slider=(0.1, 10), sweep=doublings(1 / 4, 6), rare=True)

    def simulation_cost(self, bandit: Bandit) -> Cost:
        return Cost(55_000, 45, 5.5)

    def _allocate(self, bandit: Bandit, steps: int, seed: int, runs: range) -> None:
        super()._allocate(bandit, steps, seed, runs)
        # The chance with which an arm was pulled is kept until its reward arrives.
        self._waiting = np.empty((held_back_steps(bandit, steps) or 1, self.runs), np.float32)
        self._ever_told = steps if bandit.tells_at_once else bandit.told_steps(steps - 1)

    def start(self) -> None:
        self._log_weights = np.zeros_like(self.estimates)
        self._columns = np.arange(self.runs)
        self._told = 0

    def choose(self, t: int) -> Ints:
        self._chances = chances = softmax_weights(self._log_weights)
        chances *= (1 - self.gamma) / running_sums(chances)[-1]
        chances += self.gamma / self.arms
        arms = draw_arms(running_sums(chances), self.random.uniform())
        if t < self._ever_told:
            self._waiting[t % len(self._waiting)] = chances[arms, self._columns]
        return arms

    def update(self, pull: Pull) -> None:
        super().update(pull)
        scaled = np.clip((pull.rewards - self.low) / (self.high - self.low), 0, 1)
        chance = self._waiting[self._told % len(self._waiting)]
        self._log_weights.ravel()[pull.cells] += self.gamma / self.arms * scaled / chance
        self._told += 1

    def explain(self, t: int) -> dict[str, ArrayLike]:
        return {"probability": self._chances, "preference": self._log_weights}
