"""Decide's rule for stopping a test, applied to many simulated runs at once."""

from dataclasses import replace
from statistics import NormalDist

import numpy as np

from bandit_core.ab_test.decision import CONFIDENCE, NEGLIGIBLE_VALUE, ZERO_RISK
from bandit_core.arrays import Floats
from bandit_core.stats.quick_posteriors import QuickPosteriors


def winners(known: QuickPosteriors, lower_is_better: bool) -> Floats:
    """1 for the leader of each run that meets ``Decision.stop``, and otherwise 0.

    Little value remains just where the leader would be the clear best if it were 1% better.
    """
    cells = known.p_best.argmax(0), np.arange(known.centres.shape[1])
    centres, fixed = known.centres.copy(), known.fixed.copy()
    if known.bernoulli:
        odds = centres[cells] ** 3
        step = NEGLIGIBLE_VALUE * (1 if lower_is_better else odds)
        growth = np.cbrt((1 + step / odds) / np.maximum(1 - step, 1e-6))
        centres[cells] *= growth
        fixed[cells] *= growth**2
    else:
        level = -centres[cells] if lower_is_better else centres[cells]
        positive = level > -NormalDist().inv_cdf(ZERO_RISK) * np.sqrt(fixed[cells])
        centres[cells] += NEGLIGIBLE_VALUE * level * positive
    improved = replace(known, centres=centres, fixed=fixed).p_best
    winners = np.zeros_like(centres)
    winners[cells] = np.maximum(known.p_best[cells], improved[cells]) >= CONFIDENCE
    return winners
