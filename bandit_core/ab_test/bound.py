"""How far one arm may lie ahead of another, by a bound that holds over all looks at a test together.

The likelihood ratio of a difference, averaged over a normal prior for its size, is a martingale. So the
chance that it ever reaches 1/a is at most a (Ville's inequality), however often somebody looks. The
bound is the distance at which it would: Robbins's normal mixture boundary, here with two priors.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bandit_core.ab_test.samples import Samples, pooled_rate
from bandit_core.arrays import Bools, Floats, Ints

RISK = 0.05  # that a test is ever called for an arm that is not the best
NEGLIGIBLE = 0.01  # of the leader's mean
MIN_OBSERVATIONS = 30  # of an amount; fewer say too little about its spread

# The priors' standard deviations, in units of the outcome's level, and their weights. The first finds
# ordinary differences soonest, and the second lets a huge one show in a small sample.
PRIOR_WIDTHS, PRIOR_WEIGHTS = np.array([0.25, 2.0]), np.array([0.95, 0.05])
LEAST_LEVEL = 0.15  # of an amount's standard deviation, for amounts whose mean lies near 0


class Differences(NamedTuple):
    """How far each arm lies ahead of another. The variance is infinite where the data is too thin."""

    gaps: Floats
    variances: Floats
    levels: Floats  # the size of the outcome, which ordinary differences are a share of
    freedom: Floats


@dataclass(frozen=True)
class Snapshots:
    """A test's figures at many moments, side by side. The arrays are shaped (arms, snapshots)."""

    bernoulli: bool
    counts: Floats
    means: Floats
    sds: Floats
    lower_is_better: bool = False

    @classmethod
    def at(cls, samples: Samples, lower_is_better: bool, more: Floats | float = 0.0) -> "Snapshots":
        """The samples now, or after each of ``more`` observations per arm that leave the means alone."""
        counts, means, sds = (values[:, None] for values in samples.arrays())
        counts, means, sds = np.broadcast_arrays(counts + more, means, sds)
        return cls(samples.bernoulli, counts, means, sds, lower_is_better)

    @property
    def leaders(self) -> Ints:
        """The arm with the best mean in each snapshot."""
        leaders: Ints = self.means.argmin(0) if self.lower_is_better else self.means.argmax(0)
        return leaders

    def claims(self, leaders: Ints, risk: float = RISK) -> tuple[Bools, Bools]:
        """For each snapshot: does its leader beat every other arm, and can none be more than 1% better?"""
        leading = leaders, np.arange(len(leaders))
        gaps, variances, levels, freedom = self._differences(leaders)
        # A false claim needs one of the arms to cross the bound on one side, which halves its chance.
        squared = _squared_boundary((levels**2 / variances).clip(1e-12), 2 * risk / len(gaps))
        if not self.bernoulli:  # Student's tails, for a variance that is itself estimated
            squared = freedom * np.expm1(np.minimum(squared / freedom, 50))
        ahead = gaps + np.sqrt(squared * variances)
        ahead[leading] = -np.inf
        most = ahead.max(0)
        return most < 0, most < NEGLIGIBLE * np.maximum(self.means[leading], 0)

    def scores(self, others: Ints) -> Floats:
        """By how many standard errors each arm lies ahead of each look's arm in ``others``."""
        gaps, variances, _, _ = self._differences(others)
        return gaps / np.sqrt(variances)

    def _differences(self, others: Ints) -> Differences:
        def paired(values: Floats) -> Floats:
            return np.stack(np.broadcast_arrays(values, values[others, np.arange(len(others))]))

        counts, means = paired(np.maximum(self.counts, 1e-9)), paired(self.means)
        fewest = counts.min(0)
        if self.bernoulli:
            rate = pooled_rate(counts, means)
            own, pooled, levels = means * (1 - means), rate * (1 - rate), np.minimum(rate, 1 - rate)
            enough = fewest >= 1
        else:
            own = paired(self.sds) ** 2
            pooled = np.average(own, 0, counts)
            levels = np.abs(np.average(means, 0, counts)).clip(LEAST_LEVEL * pooled**0.5, pooled**0.5)
            enough = (fewest >= MIN_OBSERVATIONS) & (pooled > 0)
        # A small arm that has missed its rare outcomes looks too steady by its own variance, and one that
        # has met too many looks so by the pair's. The larger of the two guards against both.
        variances = np.maximum((own / counts).sum(0), pooled * (1 / counts).sum(0)).clip(1e-300)
        return Differences(
            gaps=means[1] - means[0] if self.lower_is_better else means[0] - means[1],
            variances=np.where(enough, variances, np.inf),
            levels=levels,
            freedom=np.maximum(fewest, MIN_OBSERVATIONS) - 1,
        )


def _squared_boundary(information: Floats, chance: float) -> Floats:
    """The z² at which the mixture reaches 1/``chance``. ``information`` is level² over the variance."""
    ratios = PRIOR_WIDTHS[:, None, None] ** 2 * information
    slopes = ratios / (1 + ratios) / 2
    offsets = np.log(chance * PRIOR_WEIGHTS)[:, None, None] - np.log1p(ratios) / 2
    # Where one prior alone reaches it is a little too far. Newton's method comes nearer, never too near.
    squared: Floats = (-offsets / slopes).min(0)
    for _ in range(2):
        terms = np.exp(offsets + slopes * squared)
        squared -= np.log(terms.sum(0)) / np.average(slopes, 0, terms)
    return squared


def more_observations(samples: Samples, leader: int, lower_is_better: bool) -> list[float | None]:
    """How many more of each arm proof would take if the means held, and how many a stop would.

    ``None`` where no test could be that large.
    """
    more = np.append(0, np.geomspace(1, 1e12, 400))
    claims = Snapshots.at(samples, lower_is_better, more).claims(np.full(len(more), leader))
    return [float(more[reached.argmax()]) if reached.any() else None for reached in claims]
