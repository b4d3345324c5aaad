from numpy.typing import ArrayLike

from bandit_core import palette
from bandit_core.arrays import Ints
from bandit_core.costs import Cost
from bandit_core.document.bandit import Bandit
from bandit_core.document.checks import LARGEST
from bandit_core.document.parameters import Number, doublings
from bandit_core.strategies.linear import PERSONALISE, RIDGE, LinearStrategy


class LinearThompson(LinearStrategy):
    """argmax prediction + σ·width·N(0, 1), with a draw per arm. Its beliefs are normal on any rewards."""

    kind = "linear_thompson"
    title = "Linear Thompson"
    line_style = palette.TEAL._replace(dash="dash")

    sigma = Number(1.0, 0, LARGEST, slider=(0, 5), sweep=doublings(1 / 16))
    ridge = RIDGE
    personalise = PERSONALISE

    def pick(self, t: int) -> Ints:
        self._sds = self.sigma * self.widths()
        self._draws = self.estimates + self._sds * self.random.normal(per_arm=True)
        return self.argmax(self._draws)

    def explain(self, t: int) -> dict[str, ArrayLike]:
        return {"draw": self._draws, "posterior_mean": self.estimates, "posterior_sd": self._sds}

    def simulation_cost(self, bandit: Bandit) -> Cost:
        return super().simulation_cost(bandit) + Cost(5_000, 0, 11)
