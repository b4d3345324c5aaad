"""Thompson sampling's posteriors in many runs at once, in a closed form that costs the same at any traffic.

The cube root of a Gamma variable is nearly normal (Wilson and Hilferty), so the cube root of a Beta's odds
is nearly a ratio of two normals (Paulson). A normal posterior is such a ratio with a constant denominator.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from statistics import NormalDist

import numpy as np

from bandit_core.ab_test.decision import CONFIDENCE, NEGLIGIBLE_VALUE, ZERO_RISK
from bandit_core.ab_test.posteriors import shares_of_maximum
from bandit_core.arrays import Floats
from bandit_core.strategies.thompson import Thompson

SCORES = np.array([-4.5, *np.linspace(-2.7, 3.3, 13), 4, 5.5])[:, None]


@dataclass(frozen=True)
class QuickPosteriors:
    """Shaped (arms, runs). An arm lies below y with chance Φ((y − centre) / √(fixed + relative·y²))."""

    bernoulli: bool
    centres: Floats
    fixed: Floats
    relative: Floats

    @classmethod
    def of(cls, thompson: Thompson, bernoulli: bool, counts: Floats, sums: Floats) -> "QuickPosteriors":
        if not bernoulli:
            means, sds = thompson.normal_posterior(counts, sums / np.maximum(counts, 1))
            return cls(False, means, sds**2, np.zeros_like(sds))
        a, b = thompson.prior_successes + sums, thompson.prior_failures + counts - sums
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

    def winners(self, lower_is_better: bool) -> Floats:
        """1 for the leader of each run that meets ``Decision.stop``, and otherwise 0.

        Little value remains just where the leader would be the clear best if it were 1% better.
        """
        cells = self.p_best.argmax(0), np.arange(self.centres.shape[1])
        centres, fixed = self.centres.copy(), self.fixed.copy()
        if self.bernoulli:
            odds = centres[cells] ** 3
            step = NEGLIGIBLE_VALUE * (1 if lower_is_better else odds)
            growth = np.cbrt((1 + step / odds) / np.maximum(1 - step, 1e-6))
            centres[cells] *= growth
            fixed[cells] *= growth**2
        else:
            level = -centres[cells] if lower_is_better else centres[cells]
            positive = level > -NormalDist().inv_cdf(ZERO_RISK) * np.sqrt(fixed[cells])
            centres[cells] += NEGLIGIBLE_VALUE * level * positive
        improved = replace(self, centres=centres, fixed=fixed).p_best
        winners = np.zeros_like(centres)
        winners[cells] = np.maximum(self.p_best[cells], improved[cells]) >= CONFIDENCE
        return winners


def _log_normal_cdf(scores: Floats) -> Floats:
    """Page's logistic approximation, which is within 0.0002 of Φ."""
    log_odds = scores * (1.5976 + 0.070566 * scores * scores)
    logarithms: Floats = -np.log1p(np.exp(-log_odds))
    return logarithms
