from numpy.typing import ArrayLike

from bandit_core import palette
from bandit_core.arrays import Ints
from bandit_core.costs import Cost
from bandit_core.document.bandit import Bandit
from bandit_core.document.checks import LARGEST, SMALLEST
from bandit_core.document.parameters import Number, StepSize, doublings
from bandit_core.engine.selection import draw_arms, running_sums, softmax_weights
from bandit_core.strategy import Strategy


class Softmax(Strategy):
    """Draws from softmax(Q/τ). τ is in units of reward, and a lucky first pull can lock a cold one in."""

    kind = "softmax"
    title = "Softmax"
    line_style = palette.OLIVE

    temperature = Number(0.2, SMALLEST, LARGEST, slider=(0.01, 10), log=True, sweep=doublings(1 / 64))
    alpha = StepSize()

    def simulation_cost(self, bandit: Bandit) -> Cost:
        return Cost(40_000, 35, 4.5).with_ties(bandit.bernoulli)

    def choose(self, t: int) -> Ints:
        weights = softmax_weights(self.estimates, self.temperature)
        return draw_arms(running_sums(weights), self.random.uniform())

    def explain(self, t: int) -> dict[str, ArrayLike]:
        weights = softmax_weights(self.estimates, self.temperature)
        return {"probability": weights / weights.sum(0)}
