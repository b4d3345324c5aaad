"""Rewards added up by date and arm, and the two ways to average them over the dates."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..cells.arrow import Floats, Mask


class Averages(NamedTuple):
    """A value per arm. ``sizes`` are the numbers of plain observations that would be as certain."""

    means: Floats
    sds: Floats
    sizes: Floats


def ratio(above: Floats, below: Floats) -> Floats:
    """0 where there is nothing to divide by."""
    return np.divide(above, below, out=np.zeros(np.broadcast(above, below).shape), where=below > 0)


@dataclass(frozen=True, eq=False)
class Totals:
    """Arrays of dates × arms. ``squares`` adds up the squared distances from each cell's own mean."""

    counts: Floats
    sums: Floats
    squares: Floats

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Totals) and all(map(np.array_equal, self._arrays, other._arrays))

    def __hash__(self) -> int:
        return hash(tuple(array.tobytes() for array in self._arrays))

    @property
    def _arrays(self) -> tuple[Floats, Floats, Floats]:
        return self.counts, self.sums, self.squares

    def take(self, dates: slice | Mask = slice(None), arms: slice | Mask = slice(None)) -> "Totals":
        return Totals(*(array[dates][:, arms] for array in self._arrays))

    def shared_dates(self) -> Mask:
        """The dates on which every arm ran."""
        return np.asarray((self.counts > 0).all(axis=1))

    def pooled(self) -> Averages:
        sizes = self.counts.sum(axis=0)
        return self._averages(self.counts / sizes, self.sums.sum(axis=0) / sizes, sizes)

    def within_dates(self) -> Averages:
        """Every arm weights a date alike: by the harmonic mean of the arms' counts on it.

        For two arms these are the Mantel-Haenszel weights. They lose the least certainty, and
        give the pooled means when the split never changed.
        """
        shared = self.take(self.shared_dates())
        weights = 1 / (1 / shared.counts).sum(axis=1, keepdims=True)
        weights /= weights.sum()
        means = (weights * shared.sums / shared.counts).sum(axis=0)
        return shared._averages(weights, means, 1 / (weights**2 / shared.counts).sum(axis=0))

    def _averages(self, weights: Floats, means: Floats, sizes: Floats) -> Averages:
        spread = ratio(self.squares, self.counts) + (ratio(self.sums, self.counts) - means) ** 2
        variances = (weights * spread).sum(axis=0) * ratio(sizes, sizes - 1)
        return Averages(means, np.sqrt(variances), sizes)
