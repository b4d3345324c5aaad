import numpy as np
from numpy.typing import ArrayLike

from bandit_core.arrays import Floats, Ints
from bandit_core.checks import LARGEST, SMALLEST
from bandit_core.gamma_draws import GammaDraws
from bandit_core.parameters import Number, doublings
from bandit_core.strategy import Pull, Strategy


class Thompson(Strategy):
    """argmax of one posterior draw per arm.

    Bernoulli arms have a Beta(1, 1) prior and ignore the parameters. Gaussian arms have a normal prior
    and are assumed to have noise σ; too small a σ makes it sure too soon.
    """

    kind = "thompson"
    title = "Thompson sampling"

    prior_mean = Number(
        0.0,
        -LARGEST,
        LARGEST,
        slider=(-5, 5),
        sweep=(-2, -1, 0, 1, 2, 3, 4, 5),
        rare=True,
        gaussian_only=True,
    )
    prior_sd = Number(
        1.0, SMALLEST, LARGEST, slider=(0.05, 5), sweep=doublings(1 / 8), rare=True, gaussian_only=True
    )
    sigma = Number(1.0, SMALLEST, LARGEST, slider=(0.05, 5), sweep=doublings(1 / 16), gaussian_only=True)

    def start(self) -> None:
        if self.bernoulli:
            self._gammas = GammaDraws(self.random, 2 * self.arms, self.runs)  # successes, then failures
        else:
            self._means = np.full_like(self.counts, self.prior_mean)
            self._sds = np.full_like(self.counts, self.prior_sd)

    def choose(self, t: int) -> Ints:
        if self.bernoulli:
            gammas = self._gammas.draw()
            self._scores = gammas[: self.arms] / gammas[self.arms :]  # the odds of a Beta draw
        else:
            self._scores = self.random.normal(per_arm=True)
            self._scores *= self._sds
            self._scores += self._means
        return self.argmax(self._scores)

    def update(self, pull: Pull) -> None:
        count, estimate = self._learn(pull)
        if self.bernoulli:
            self._gammas.raise_shape(pull.cells + self.counts.size * (pull.rewards == 0.0))
        else:
            self._means.ravel()[pull.cells], self._sds.ravel()[pull.cells] = self._normal(count, estimate)

    def _normal(self, count: Floats, estimate: Floats) -> tuple[Floats, Floats]:
        prior_pulls = (self.sigma / self.prior_sd) ** 2
        weight = count + prior_pulls
        return (count * estimate + prior_pulls * self.prior_mean) / weight, self.sigma / np.sqrt(weight)

    def explain(self, t: int) -> dict[str, ArrayLike]:
        if self.bernoulli:
            mean = (self.counts * self.estimates + 1) / (self.counts + 2)
            sd, draw = np.sqrt(mean * (1 - mean) / (self.counts + 3)), self._scores / (1 + self._scores)
        else:
            mean, sd, draw = self._means, self._sds, self._scores
        return {"draw": draw, "posterior_mean": mean, "posterior_sd": sd, "weight": self.counts}
