"""Each arm's posterior as a table of its distribution function, and what follows by quadrature.

Nothing is drawn at random, so every call gives the same figures and equal arms get equal ones.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np

from bandit_core.ab_test.samples import Samples, beta_prior, pooled_rate
from bandit_core.arrays import Floats
from bandit_core.stats.maximum import chance_per_rise

NODES = np.linspace(-1, 1, 1025)
REFINEMENTS, REFINED_POINTS = 3, np.linspace(0, 1, 513)
TINY = 1e-300
ARMS_AT_ONCE = 50  # which keeps the intermediate arrays small


@dataclass(frozen=True)
class Posteriors:
    """``values`` rise along each arm's row, and ``below`` is the chance that its mean lies under each."""

    values: Floats
    below: Floats
    means: Floats

    @classmethod
    def of(cls, samples: Samples, only: Sequence[int] | None = None) -> "Posteriors":
        """A Beta whose prior lies at the rate of all arms together, or Student's t around the sample mean."""
        counts, means, sds = samples.arrays()
        successes, failures = beta_prior(float(pooled_rate(counts, means))) if samples.bernoulli else (0, 0)
        errors = sds / np.sqrt(counts)
        if only is not None:
            counts, means, errors = (values[list(only)] for values in (counts, means, errors))
        # Arms without any spread keep a width that floats can still resolve, so that ties are shared.
        errors = np.maximum(errors, max(1e-13 * np.abs(means).max(), 1e-9 * errors.max(), 1e-100))
        values, below = np.empty((2, len(counts), len(NODES)))
        for first in range(0, len(counts), ARMS_AT_ONCE):
            some = slice(first, first + ARMS_AT_ONCE)
            count, mean = counts[some, None], means[some, None]
            if samples.bernoulli:
                values[some], log_weights = _beta(successes + count * mean, failures + count * (1 - mean))
            else:
                deviations, log_weights = _student(count - 1)
                values[some] = mean + errors[some, None] * deviations
            weights = np.exp(log_weights)
            sums = weights.cumsum(1) - (weights + weights[:, :1]) / 2
            below[some] = sums / sums[:, -1:]
        if samples.bernoulli:
            means = (successes + counts * means) / (successes + failures + counts)
        return cls(values, below, means)

    def negated(self) -> "Posteriors":
        return Posteriors(-self.values[:, ::-1], 1 - self.below[:, ::-1], -self.means)

    def _cdf(self, arm: int, points: Floats) -> Floats:
        below: Floats = np.interp(points, self.values[arm], self.below[arm])
        return below

    def _all_below(self, points: Floats, but: int | None = None) -> Floats:
        """One arm at a time, because a table of all arms at all points can take 50 MB."""
        return reduce(np.multiply, (self._cdf(arm, points) for arm in range(len(self.means)) if arm != but))

    def quantiles(self, *levels: float) -> Floats:
        """Shaped (arms, levels)."""
        return np.array([np.interp(levels, *arm) for arm in zip(self.below, self.values, strict=True)])

    @cached_property
    def _grid(self) -> Floats:
        """Points that lie close wherever the highest mean is likely to be."""
        nodes = np.unique(self.values)
        points = np.append(nodes[: -1 : -(-len(self.values) // 4)], nodes[-1])
        for _ in range(REFINEMENTS):
            points = np.union1d(points, np.interp(REFINED_POINTS, self._all_below(points), points))
        return points

    def p_highest(self) -> Floats:
        """As ``shares_of_maximum``, one arm at a time."""

        def logarithms() -> Iterator[Floats]:
            return (np.log(np.maximum(self._cdf(arm, self._grid), TINY)) for arm in range(len(self.means)))

        per_rise = chance_per_rise(reduce(np.add, logarithms()))
        chances = np.array([(np.diff(log_below) * per_rise).sum() for log_below in logarithms()]).clip(0)
        shares: Floats = chances / chances.sum()
        return shares

    def shortfalls(self) -> Floats:
        """The mean of (highest − arm), for each arm."""
        points, top = self._grid, int(self.means.argmax())
        above_top = np.trapezoid(self._cdf(top, points) - self._all_below(points), points)
        shortfalls: Floats = above_top + (self.means[top] - self.means)
        return shortfalls

    def relative_shortfall(self, arm: int, level: float) -> float:
        """The quantile of (highest − arm) / |arm| at ``level``."""
        others = self._all_below(self._grid, but=arm)
        values, weights = (self.values[arm, 1:] + self.values[arm, :-1]) / 2, np.diff(self.below[arm])

        def covers(share: float) -> bool:
            return bool(weights @ np.interp(values + share * np.abs(values), self._grid, others) >= level)

        if covers(0):
            return 0.0
        low, high = -40.0, 40.0  # logarithms
        for _ in range(30):
            middle = (low + high) / 2
            low, high = (low, middle) if covers(np.exp(middle)) else (middle, high)
        return float(np.exp(high))


def _beta(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    """Nodes spread around the mode of the log odds, and the logarithm of each one's weight."""
    steps = 3.5 * NODES
    shifts = np.sqrt(1 / a + 1 / b) * np.sinh(steps)
    # Written for the rarer outcome, so that large counts lose no digits.
    rarer, towards = np.minimum(a, b), np.where(a <= b, shifts, -shifts)
    log_density = rarer * towards - (a + b) * np.log1p(rarer / (a + b) * np.expm1(towards))
    return a / (a + b * np.exp(-shifts)), log_density + np.log(np.cosh(steps))


def _student(df: Floats) -> tuple[Floats, Floats]:
    """The same for Student's t, out to where its tails hold about one part in ten million."""
    steps = np.arcsinh(np.maximum(10, 10 ** (7 / df))) * NODES
    values = np.sinh(steps)
    return values, np.log(np.cosh(steps)) - (df + 1) / 2 * np.log1p(values**2 / df)
