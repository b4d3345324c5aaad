"""The classic tests: whether the arms differ at all, each against a control, and the sample they need."""

import math
from statistics import NormalDist

import numpy as np

from bandit_core.ab_test.samples import Samples
from bandit_core.ab_test.tails import f_tail

ALPHA = 0.05
POWER = 0.8
MIN_EXPECTED = 5  # successes or failures in an arm, below which χ² is no guide to a small p-value


def p_all_equal(samples: Samples) -> float:
    """Pearson's χ², or Welch's analysis of variance. For two arms: the pooled z-test, or Welch's t-test."""
    (counts, means, sds), df = samples.arrays(), samples.arms - 1
    if np.ptp(means) == 0:
        return 1.0
    if samples.bernoulli:
        pooled = np.average(means, weights=counts)
        return f_tail(float(counts @ (means - pooled) ** 2 / (pooled * (1 - pooled))) / df, df, math.inf)
    distances = (means - means[0]) / np.ptp(means)
    weights = counts / np.maximum(sds / np.ptp(means), 1e-9) ** 2
    between = weights @ (distances - np.average(distances, weights=weights)) ** 2 / df
    imbalance = ((1 - weights / weights.sum()) ** 2 / (counts - 1)).sum() / (samples.arms**2 - 1)
    return f_tail(float(between / (1 + 2 * (df - 1) * imbalance)), df, float(1 / (3 * imbalance)))


def p_against(samples: Samples, control: int) -> list[float | None]:
    """Two-sided and Holm-adjusted. ``None`` for the control, and where outcomes are too few to test."""
    pairs = {arm: samples.only(control, arm) for arm in range(samples.arms) if arm != control}
    tested = sorted((p_all_equal(pair), arm) for arm, pair in pairs.items() if _testable(pair))
    adjusted: list[float | None] = [None] * samples.arms
    highest = 0.0
    for rank, (p, arm) in enumerate(tested):
        adjusted[arm] = highest = min(max(highest, (len(pairs) - rank) * p), 1.0)
    return adjusted


def _testable(pair: Samples) -> bool:
    counts, means, _ = pair.arrays()
    pooled = np.average(means, weights=counts)
    return not pair.bernoulli or bool(counts.min() * min(pooled, 1 - pooled) >= MIN_EXPECTED)


def visitors_per_arm(samples: Samples, control: int, arm: int, power: float = POWER) -> int | None:
    """What a fixed test needs to find the difference seen, with α shared among all arms but the control.

    ``None`` if the two means are equal.
    """
    pair = samples.only(control, arm)
    gap = abs(pair.means[0] - pair.means[1])
    if gap <= 1e-12 * max(*map(abs, pair.means), 1e-100):
        return None
    z_alpha, z_power = map(NormalDist().inv_cdf, (1 - ALPHA / 2 / (samples.arms - 1), power))
    if samples.bernoulli:
        pooled = sum(pair.means) / 2
        if_equal = math.sqrt(2 * pooled * (1 - pooled))
        as_seen = math.sqrt(sum(rate * (1 - rate) for rate in pair.means))
        return math.ceil(((z_alpha * if_equal + z_power * as_seen) / gap) ** 2)
    # The last term is Guenther's allowance for estimating the standard deviations.
    return max(2, math.ceil(((z_alpha + z_power) * math.hypot(*pair.sds) / gap) ** 2 + z_alpha**2 / 4))


def challenger(samples: Samples, control: int) -> int:
    """The arm with the highest mean, the control aside."""
    return max((arm for arm in range(samples.arms) if arm != control), key=samples.means.__getitem__)
