"""What a run's own pulls say about its strategy's risk of settling on a wrong arm for good.

A strategy that gives an arm up after a few pulls could have given up the best arm in the same way. One
that keeps returning to every arm could not. ``stats/lock_in.py`` sizes its guard by this.
"""

import numpy as np

from bandit_core.arrays import Floats, Ints
from bandit_core.document.experiment import Experiment


def lock_in_risk(experiment: Experiment, means: Floats, pulls: Ints) -> Floats:
    """For each run, a generous estimate of the mean regret that lock-ins add. Arrays are (arms, runs).

    It is infinite where the pulls cannot tell: where the means are drawn, move or depend on the visitor,
    where the noise is not normal, or where steps go unscored.
    """
    bandit = experiment.bandit
    if not bandit.fixed_means or bandit.noise_shape != "normal" or experiment.score_from:
        return np.full(pulls.shape[1], np.inf)
    best = means.max(0)
    gaps = best - means
    known = np.maximum(pulls - (bandit.batch - 1 + bandit.delay), 0)  # it may have chosen without the rest
    # Chernoff's bound: after n pulls of both, an arm looks as good as the best with chance ≤ overlapⁿ.
    if bandit.bernoulli:
        overlap = (np.sqrt(best * means) + np.sqrt((1 - best) * (1 - means))) ** 2
    else:
        overlap = np.exp(-((gaps / (2 * max(np.max(bandit.noise), 1e-100))) ** 2))
    misjudged = (gaps * overlap**known).cumsum(0)[-1]  # unlike sum, in one order for any number of runs
    # Random exploration that tries an arm n times on average never tries it with chance e⁻ⁿ.
    never_tried = gaps.max(0) * np.exp(-np.where(gaps > 0, known, 0).max(0))
    risk: Floats = experiment.steps * (misjudged + never_tried)
    return risk
