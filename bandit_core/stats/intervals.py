"""Means over runs and their 95% intervals."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bandit_core.arrays import Floats
from bandit_core.reprs import short_repr

MIN_RUNS = 30  # regret is too skewed for an interval from fewer runs
# How many bad runs a sample is assumed to have missed, per unit of the critical value: 1.5 runs for a lone
# interval, 2 for six pairs, 3.5 for 200 entries. An interval for a count of rare runs then ends close to
# its exact Poisson limit.
UNSEEN_RUNS = 0.75


def critical_value(runs: Any, comparisons: int = 1) -> Any:
    """Student's t for a two-sided 95% interval, Bonferroni-adjusted over ``comparisons``.

    Fisher's expansion in 1/df, which is good to five digits from 30 runs on.
    """
    z, df = NormalDist().inv_cdf(1 - 0.025 / comparisons), runs - 1.0
    return (
        z
        + (z**3 + z) / (4 * df)
        + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * df**2)
        + (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / (384 * df**3)
        + (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / (92160 * df**4)
    )


def guarded_margin(runs: Any, variance: Any, lock_in: Any, comparisons: int = 1) -> Any:
    """How far the true mean may lie from that of ``runs`` values, given numbers or arrays.

    It is the end of a t interval after adding runs that the sample may have missed, each ``lock_in``
    from the mean on that side. With ``lock_in`` 0 it is the plain t interval.
    """
    critical = critical_value(runs, comparisons)
    shift = UNSEEN_RUNS * critical * lock_in / runs
    return shift + critical * np.sqrt((variance + shift * lock_in) / runs)


def rounding(total: Any, steps: int) -> Any:
    """The most that adding in another order can change a sum of ``steps`` terms of one sign."""
    return steps * np.finfo(float).eps * np.abs(total)


@dataclass(frozen=True)
class Estimate:
    """A mean over runs. Its 95% interval reaches ``margin`` above it and ``below`` under it.

    Under ``MIN_RUNS`` runs there is no interval and ``margin`` is ``None``.
    """

    mean: float
    margin: float | None
    below: float = 0.0

    @classmethod
    def of(
        cls,
        values: Floats,
        comparisons: int = 1,
        *,
        missed: tuple[float, float] = (0, 0),
        lowest: float = -math.inf,
    ) -> "Estimate":
        """``missed`` is how far below and above the mean an unseen run may lie. None is under ``lowest``."""
        runs, mean = len(values), float(values.mean())
        if runs < MIN_RUNS:
            return cls(mean, None)
        below, above = (float(guarded_margin(runs, values.var(ddof=1), far, comparisons)) for far in missed)
        return cls(mean, above, min(below, mean - lowest))

    def __neg__(self) -> "Estimate":
        if self.margin is None:
            return Estimate(-self.mean, None)
        return Estimate(-self.mean, self.below, self.margin)

    @property
    def interval(self) -> list[float] | None:
        return None if self.margin is None else [self.mean - self.below, self.mean + self.margin]

    @property
    def excludes_zero(self) -> bool:
        return (bounds := self.interval) is not None and not bounds[0] <= 0 <= bounds[1]


@dataclass(frozen=True)
class Moments:
    """Many means at once, with what it takes to merge groups of runs and to draw bands."""

    count: NDArray[np.int64]
    mean: Floats
    squares: Floats  # summed squared deviations from the mean

    @classmethod
    def of(cls, values: Floats, present: NDArray[np.bool_] | None = None) -> "Moments":
        """Over the last axis, leaving out the runs that are not ``present``."""
        if present is None:
            count = np.full(values.shape[:-1], values.shape[-1])
            mean = values.mean(-1)
            deviations = values - mean[..., None]
        else:
            count = present.sum(-1)
            mean = (values * present).sum(-1) / np.maximum(count, 1)
            deviations = (values - mean[..., None]) * present
        return cls(count, mean, np.einsum("...i,...i->...", deviations, deviations))

    @classmethod
    def joined(cls, parts: list["Moments"]) -> "Moments":
        """Consecutive stretches of one curve, end to end."""
        return cls(*(np.concatenate([vars(part)[name] for part in parts]) for name in vars(parts[0])))

    def merged(self, other: "Moments") -> "Moments":
        count = self.count + other.count
        shift, weight = other.mean - self.mean, other.count / np.maximum(count, 1)
        squares = self.squares + other.squares + shift**2 * self.count * weight
        return Moments(count, self.mean + shift * weight, squares)

    @property
    def margin(self) -> Floats:
        """Half of each plain 95% interval, which has no guard; NaN under ``MIN_RUNS`` runs."""
        runs = np.where(self.count < MIN_RUNS, np.nan, self.count)
        margin: Floats = critical_value(runs) * np.sqrt(self.squares / (runs - 1) / runs)
        return margin

    def __repr__(self) -> str:
        return short_repr(self)
