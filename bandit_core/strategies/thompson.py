import numpy as np
from numpy.typing import ArrayLike

from bandit_core import palette
from bandit_core.arrays import Floats, Ints
from bandit_core.costs import Cost
from bandit_core.document.bandit import Bandit
from bandit_core.document.checks import LARGEST, SMALLEST
from bandit_core.document.conditions import ON_BERNOULLI, ON_GAUSSIAN
from bandit_core.document.parameters import Number, doublings
from bandit_core.engine.gamma_draws import GammaDraws
from bandit_core.stats.quick_posteriors import QuickPosteriors
from bandit_core.strategy import Pull, Strategy


def _prior_count() -> Number:
    return Number(
        1.0,
        SMALLEST,
        LARGEST,
        slider=(0.1, 1000),
        log=True,
        sweep=doublings(1 / 2),
        rare=True,
        no_effect=[ON_GAUSSIAN],
    )


class Thompson(Strategy):
    """argmax of one posterior draw per arm.

    Bernoulli arms have a Beta prior. Gaussian arms have a normal prior and are assumed to have noise σ;
    too small a σ makes it sure too soon.
    """

    kind = "thompson"
    title = "Thompson sampling"
    line_style = palette.RED

    prior_mean = Number(
        0.0,
        -LARGEST,
        LARGEST,
        slider=(-5, 5),
        sweep=(-2, -1, 0, 1, 2, 3, 4, 5),
        rare=True,
        no_effect=[ON_BERNOULLI],
    )
    prior_sd = Number(
        1.0, SMALLEST, LARGEST, slider=(0.05, 5), sweep=doublings(1 / 8), rare=True, no_effect=[ON_BERNOULLI]
    )
    sigma = Number(
        1.0, SMALLEST, LARGEST, slider=(0.05, 5), sweep=doublings(1 / 16), no_effect=[ON_BERNOULLI]
    )
    prior_successes = _prior_count()
    prior_failures = _prior_count()

    def simulation_cost(self, bandit: Bandit) -> Cost:
        if not bandit.bernoulli:
            return Cost(28_000, 35, 13)
        return Cost(120_000, 110, 40) if self._keeps_gammas else Cost(220_000, 150, 130)

    @property
    def _keeps_gammas(self) -> bool:
        """Gamma variables that are kept from step to step draw faster, but need shapes of at least 1."""
        return min(self.prior_successes, self.prior_failures) >= 1

    def start(self) -> None:
        if not self.bernoulli:
            self._means = np.full_like(self.counts, self.prior_mean)
            self._sds = np.full_like(self.counts, self.prior_sd)
        elif self._keeps_gammas:
            self._gammas = GammaDraws(self.random, 2 * self.arms, self.runs)  # successes, then failures
            if (self.prior_successes, self.prior_failures) != (1, 1):
                self._gammas.set_shapes(np.concatenate(self._beta_posterior()))

    def choose(self, t: int) -> Ints:
        if not self.bernoulli:
            self._scores = self.random.normal(per_arm=True)
            self._scores *= self._sds
            self._scores += self._means
        elif self._keeps_gammas:
            gammas = self._gammas.draw()
            self._scores = gammas[: self.arms] / gammas[self.arms :]  # the odds of a Beta draw
        else:
            self._scores = self.random.beta(*self._beta_posterior())
        return self.argmax(self._scores)

    def update(self, pull: Pull) -> None:
        count, estimate = self._learn(pull)
        if not self.bernoulli:
            mean, sd = self._normal_posterior(count, estimate)
            self._means.ravel()[pull.cells], self._sds.ravel()[pull.cells] = mean, sd
        elif self._keeps_gammas:
            self._gammas.raise_shape(pull.cells + self.counts.size * (pull.rewards == 0.0))

    def _beta_posterior(self) -> tuple[Floats, Floats]:
        successes = np.rint(self.counts * self.estimates)
        return successes + self.prior_successes, self.counts - successes + self.prior_failures

    def _normal_posterior(self, count: Floats, estimate: Floats) -> tuple[Floats, Floats]:
        """The mean and standard deviation of its belief about a Gaussian arm."""
        prior_pulls = (self.sigma / self.prior_sd) ** 2
        weight = count + prior_pulls
        return (count * estimate + prior_pulls * self.prior_mean) / weight, self.sigma / np.sqrt(weight)

    def posteriors(self, bernoulli: bool, counts: Floats, sums: Floats) -> QuickPosteriors:
        """Its beliefs after so many pulls of each arm, with these sums of rewards."""
        if bernoulli:
            return QuickPosteriors.beta(self.prior_successes + sums, self.prior_failures + counts - sums)
        return QuickPosteriors.normal(*self._normal_posterior(counts, sums / np.maximum(counts, 1)))

    def batch_shares(self, bernoulli: bool, counts: Floats, sums: Floats, steps: range) -> Floats:
        """Each arm is pulled as often as it is believed to be the best."""
        return self.posteriors(bernoulli, counts, sums).p_best

    def explain(self, t: int) -> dict[str, ArrayLike]:
        if self.bernoulli:
            a, b = self._beta_posterior()
            mean = a / (a + b)
            sd = np.sqrt(mean * (1 - mean) / (a + b + 1))
            draw = self._scores / (1 + self._scores) if self._keeps_gammas else self._scores
        else:
            mean, sd, draw = self._means, self._sds, self._scores
        return {"draw": draw, "posterior_mean": mean, "posterior_sd": sd, "weight": self.counts}
