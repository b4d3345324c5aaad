"""Means over runs and their 95% intervals."""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bandit_core.arrays import Floats

MIN_RUNS = 30  # regret is too skewed for an interval from fewer runs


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


@dataclass(frozen=True)
class Estimate:
    """A mean over runs. ``margin`` is half its 95% interval, or ``None`` under ``MIN_RUNS`` runs."""

    mean: float
    margin: float | None

    @classmethod
    def of(cls, values: Floats, comparisons: int = 1) -> "Estimate":
        runs = len(values)
        if runs < MIN_RUNS:
            return cls(float(values.mean()), None)
        margin = critical_value(runs, comparisons) * values.std(ddof=1) / runs**0.5
        return cls(float(values.mean()), float(margin))

    @property
    def interval(self) -> list[float] | None:
        return None if self.margin is None else [self.mean - self.margin, self.mean + self.margin]

    @property
    def excludes_zero(self) -> bool:
        return self.margin is not None and abs(self.mean) > self.margin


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
        """Half of each 95% interval; NaN under ``MIN_RUNS`` runs."""
        runs = np.where(self.count < MIN_RUNS, np.nan, self.count)
        margin: Floats = critical_value(runs) * np.sqrt(self.squares / (runs - 1) / runs)
        return margin
