import numpy as np

from bandit_core import palette
from bandit_core.arrays import Floats, Ints
from bandit_core.costs import Cost
from bandit_core.document.bandit import Bandit
from bandit_core.document.checks import SMALLEST
from bandit_core.document.parameters import Number
from bandit_core.strategies.thompson import Thompson
from bandit_core.strategy import Pull


class DiscountedThompson(Thompson):
    """Thompson sampling on counts and sums that all shrink by γ with every reward. The prior stays.

    So the belief about a neglected arm widens back to the prior, and that arm is tried again.
    """

    kind = "discounted_thompson"
    title = "Discounted Thompson"
    line_style = palette.OLIVE._replace(dash="dashdot")

    gamma = Number(
        0.99, SMALLEST, 1, slider=(0.9, 1), sweep=(0.9, 0.95, 0.98, 0.99, 0.995, 0.998, 0.999, 1.0)
    )

    def simulation_cost(self, bandit: Bandit) -> Cost:
        return super().simulation_cost(bandit) + Cost(15_000, 0, 18 if bandit.bernoulli else 7)

    def start(self) -> None:
        super().start()
        self._whole_sums = False

    def choose(self, t: int) -> Ints:
        if not self.bernoulli:
            self._means, self._sds = self._normal_posterior(self.counts, self.estimates)
        elif self._keeps_gammas:
            self._gammas.set_shapes(np.concatenate(self._beta_posterior()))
        return super().choose(t)

    def update(self, pull: Pull) -> None:
        self.counts *= self.gamma  # the sums shrink alike, which leaves the estimates as they are
        self._learn(pull)

    def _beta_posterior(self) -> tuple[Floats, Floats]:
        successes = self.counts * self.estimates
        return successes + self.prior_successes, self.counts - successes + self.prior_failures
