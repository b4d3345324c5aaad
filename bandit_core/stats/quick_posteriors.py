"""Thompson sampling's posteriors in many runs at once, in a closed form that costs the same at any traffic.

The cube root of a Gamma variable is nearly normal (Wilson and Hilferty), so the cube root of a Beta's odds
is nearly a ratio of two normals (Paulson). A normal posterior is such a ratio with a constant denominator.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bandit_core.arrays import Floats
from bandit_core.stats.maximum import shares_of_maximum

SCORES = np.array([-4.5, *np.linspace(-2.7, 3.3, 13), 4, 5.5])[:, None]


@dataclass(frozen=True)
class QuickPosteriors:
    """Shaped (arms, runs). An arm lies below y with chance Φ((y − centre) / √(fixed + relative·y²))."""

    bernoulli: bool
    centres: Floats
    fixed: Floats
    relative: Floats

    @classmethod
    def normal(cls, means: Floats, sds: Floats) -> "QuickPosteriors":
        return cls(False, means, sds**2, np.zeros_like(sds))

    @classmethod
    def beta(cls, a: Floats, b: Floats) -> "QuickPosteriors":
        centres = np.cbrt(a / b) * (1 - 1 / (9 * a)) / (1 - 1 / (9 * b))
        return cls(True, centres, centres**2 * 9 * a / (9 * a - 1) ** 2, 9 * b / (9 * b - 1) ** 2)

    @cached_property
    def p_best(self) -> Floats:
        """By quadrature on two rows of quantiles, so that its cost is linear in the arms.

        One row takes the highest of all arms at each of ``SCORES``. The other is that of the arm with the
        highest lower end, which may be so narrow that it would fall between two points of the first.
        """
        centres, fixed, relative = self.centres[:, None], self.fixed[:, None], self.relative[:, None]
        sds = np.sqrt(fixed + relative * centres**2)
        quantiles = centres + SCORES * (fixed / sds)
        quantiles /= np.maximum(1 - SCORES * (relative * centres / sds), 0.05)
        surest = quantiles[quantiles[:, 0].argmax(0), 1:, np.arange(quantiles.shape[2])]
        points = np.sort(np.hstack([quantiles.max(0).T, surest]), 1).T.copy()
        scores = (points - centres) / np.sqrt(fixed + relative * points**2)
        return shares_of_maximum(_log_normal_cdf(scores.clip(-9, 7).astype(np.float32)))


def _log_normal_cdf(scores: Floats) -> Floats:
    """Page's logistic approximation, which is within 0.0002 of Φ."""
    log_odds = scores * (1.5976 + 0.070566 * scores * scores)
    logarithms: Floats = -np.log1p(np.exp(-log_odds))
    return logarithms
