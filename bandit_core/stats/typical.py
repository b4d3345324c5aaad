"""The typical run: medians, whose intervals hold for any distribution and so need no guard."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bandit_core.arrays import Floats
from bandit_core.stats.intervals import MIN_RUNS


class Spread(NamedTuple):
    """How regret varies from run to run. A single run has no standard deviation."""

    sd: float | None
    median: float
    p95: float

    @classmethod
    def of(cls, regret: Floats) -> "Spread":
        median, p95 = np.percentile(regret, [50, 95]).tolist()
        return cls(float(regret.std(ddof=1)) if len(regret) > 1 else None, median, p95)

    def named(self) -> dict[str, float | None]:
        """Under the keys that summaries and spreadsheets use."""
        return {f"regret_{name}": value for name, value in self._asdict().items()}


class Median(NamedTuple):
    """Of paired differences. Under ``MIN_RUNS`` runs there is no interval."""

    value: float
    interval: list[float] | None

    @classmethod
    def of(cls, values: Floats, comparisons: int) -> "Median":
        ordered, runs = np.sort(values), len(values)
        median = float(ordered[(runs - 1) // 2] + ordered[runs // 2]) / 2
        if runs < MIN_RUNS:
            return cls(median, None)
        outside = runs_outside(runs, comparisons)
        return cls(median, [float(ordered[outside]), float(ordered[-1 - outside])])

    def __neg__(self) -> "Median":
        return Median(0 - self.value, self.interval and [0 - end for end in reversed(self.interval)])

    @property
    def below_zero(self) -> bool:
        return self.interval is not None and self.interval[1] < 0


@lru_cache(maxsize=256)
def runs_outside(runs: int, comparisons: int) -> int:
    """How many of the sorted values lie beyond each end of a median's 95% interval, Bonferroni-adjusted.

    Each value falls under the true median as a fair coin falls heads. This is the largest count for which
    that many heads or fewer are still rare enough.
    """
    heads = np.arange(1, runs // 2 + 1)
    log_chances = np.append(0, np.log((runs - heads + 1) / heads).cumsum()) - runs * np.log(2)
    return max(int(np.count_nonzero(np.exp(log_chances).cumsum() <= 0.025 / comparisons)) - 1, 0)
