"""Rewards added up by stratum and arm, and the two ways to average them. A stratum is a date or a segment."""

from typing import NamedTuple

import numpy as np

from bandit_core.ab_test.tails import f_tail

from ..cells.arrow import Floats, Mask

SURELY, MAYBE = 0.001, 0.2  # p-values
MANY_EXPECTED = 15  # outcomes; to find none of them is no chance


class Averages(NamedTuple):
    """A value per arm. The ``counts`` behind a mean make it as certain as ``sizes`` plain observations."""

    means: Floats
    sds: Floats
    sizes: Floats
    counts: Floats
    within_strata: bool = False


def ratio(above: Floats, below: Floats) -> Floats:
    """0 where there is nothing to divide by."""
    return np.divide(above, below, out=np.zeros(np.broadcast(above, below).shape), where=below > 0)


def chi_square_tail(statistic: float, freedom: int) -> float:
    return f_tail(statistic / freedom, freedom, np.inf) if freedom > 0 else 1.0


def p_same_shares(counts: Floats) -> float:
    """Pearson's test that the columns have the same shares in every row."""
    counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    return chi_square_tail(((counts - expected) ** 2 / expected).sum(), counts[1:, 1:].size)


class Totals(NamedTuple):
    """Arrays of strata × arms. ``squares`` adds up the squared distances from each cell's own mean."""

    counts: Floats
    sums: Floats
    squares: Floats

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Totals) and all(map(np.array_equal, self, other))

    def take(self, strata: slice | Mask = slice(None), arms: slice | Mask = slice(None)) -> "Totals":
        return Totals(*(array[strata][:, arms] for array in self))

    def shared(self) -> Mask:
        """The strata in which at least two arms ran."""
        return np.asarray((self.counts > 0).sum(axis=1) > 1)

    @classmethod
    def of_outcomes(cls, counts: Floats, sums: Floats) -> "Totals":
        """Of 0s and 1s. Successes beyond a date's trials go back to the dates before it."""
        sums, excess = sums.copy(), 0.0
        for date in (*range(len(counts))[::-1], *range(len(counts))) if (sums > counts).any() else ():
            waiting = sums[date] + excess
            sums[date] = np.minimum(waiting, counts[date])
            excess = waiting - sums[date]
        return cls(counts, sums, sums - sums**2 / np.maximum(counts, 1))

    def averages(self, bernoulli: bool) -> Averages:
        """Pooling is exact, and right while the arms' shares hold. Otherwise they are compared in strata."""
        pooled, p = self.pooled(), p_same_shares(self.counts)
        if p < MAYBE and (within := self.within(bernoulli)):
            ends = [(each.means.argmax(), each.means.argmin()) for each in (pooled, within)]
            return within if p < SURELY or ends[0] != ends[1] else pooled
        return pooled

    def pooled(self) -> Averages:
        counts = self.counts.sum(axis=0)
        means = ratio(self.sums.sum(axis=0), counts)
        variances = self._spread(ratio(self.counts, counts), means) * ratio(counts, counts - 1)
        return Averages(means, np.sqrt(variances), counts, counts)

    def within(self, bernoulli: bool) -> Averages | None:
        """Least squares for "a cell's mean is its stratum's level plus its arm's effect".

        For two arms this is the Mantel-Haenszel difference. None if no chain of shared strata links all arms.
        """
        cells = self.take(self.shared())
        counts, totals = cells.counts, cells.counts.sum(axis=0)
        shares = counts / counts.sum(axis=1, keepdims=True)
        overlap = counts.T @ shares
        if totals.min() < (1 if bernoulli else 2) or not linked(overlap > 0).all():
            return None
        # Only differences are determined. The constant picks the effects that add up to 0.
        covariance = np.linalg.inv(np.diag(totals) - overlap + totals.min() / len(totals))
        effects = covariance @ (cells.sums - shares * cells.sums.sum(axis=1, keepdims=True)).sum(axis=0)
        levels = (cells.sums - counts * effects).sum(axis=1) / counts.sum(axis=1)
        # A stratum weighs by its two largest arms, so arms that ran side by side keep their plain means.
        means = effects + np.average(levels, weights=1 / (1 / np.sort(counts)[:, -2:]).sum(axis=1))
        weights = counts * (1 - shares) / (counts * (1 - shares)).sum(axis=0)
        own = (weights * ratio(cells.sums, counts)).sum(axis=0)
        variances, sizes = cells._spread(weights, own), _sizes(covariance, totals)
        means = np.where(variances > 0, np.clip(means, 0, 1) if bernoulli else means, own)
        if bernoulli:  # a rate that was moved towards 0 or 1 must not look more certain for it
            moved = np.maximum(sizes * ratio(means * (1 - means), variances), ratio(sizes, variances) ** 0.5)
            sizes = np.where(variances > 0, np.minimum(sizes, moved), sizes)
        return Averages(means, np.sqrt(variances * ratio(totals, totals - 1)), sizes, totals, True)

    def _spread(self, weights: Floats, means: Floats) -> Floats:
        spread = ratio(self.squares, self.counts) + (ratio(self.sums, self.counts) - means) ** 2
        return np.asarray((weights * spread).sum(axis=0))


def linked(met: Mask) -> Mask:
    """The arms that a chain of meetings links to the first."""
    reached = met[0]
    while (further := met[reached].any(axis=0)).sum() > reached.sum():
        reached = further
    return np.asarray(reached)


def _sizes(covariance: Floats, counts: Floats) -> Floats:
    """Sizes of independent arms in which no difference is more certain than ``covariance`` has it.

    The smaller arm of a pair bears the loss, so that a short-lived arm costs the others nothing.
    """
    differences = np.add.outer(covariance.diagonal(), covariance.diagonal()) - 2 * covariance
    order, variances = np.argsort(-counts, kind="stable"), 1 / counts
    variances[order[0]] *= differences[order[0], order[1]] / variances[order[:2]].sum()
    for place, arm in enumerate(order[1:], 1):
        variances[arm] = max(variances[arm], (differences[arm] - variances)[order[:place]].max())
    return np.minimum(1 / variances, counts)
