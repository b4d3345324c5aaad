"""What was observed of each arm."""

from dataclasses import dataclass, replace

import numpy as np

from bandit_core.arrays import Floats


@dataclass(frozen=True)
class Samples:
    """Each arm's sample mean, standard deviation and size.

    ``counts`` are effective sizes, so they need not be whole; ``None`` if the table does not give them.
    Where they are known, an amount's standard deviation of 0 is replaced: see ``with_spread``.
    """

    bernoulli: bool
    means: tuple[float, ...]
    sds: tuple[float, ...]
    counts: tuple[float, ...] | None

    def __post_init__(self) -> None:
        if self.counts and not self.bernoulli and not all(self.sds):
            object.__setattr__(self, "sds", tuple(with_spread(*self.arrays()).tolist()))

    @property
    def arms(self) -> int:
        return len(self.means)

    def arrays(self) -> tuple[Floats, Floats, Floats]:
        """The counts, which must be known, then the means and the standard deviations."""
        assert self.counts is not None
        return np.array(self.counts, float), np.array(self.means, float), np.array(self.sds, float)

    def only(self, *arms: int) -> "Samples":
        def kept(values: tuple[float, ...]) -> tuple[float, ...]:
            return tuple(values[arm] for arm in arms)

        return Samples(self.bernoulli, kept(self.means), kept(self.sds), self.counts and kept(self.counts))

    def flipped(self) -> "Samples":
        """Costs as rewards: failures for successes, or the negated outcome."""
        return replace(self, means=tuple(self.bernoulli - mean for mean in self.means))


def pooled_rate(counts: Floats, rates: Floats) -> Floats:
    """Over the first axis. One more success and one more failure keep it away from 0 and 1."""
    pooled: Floats = (((counts * rates).sum(0) + 1) / (counts.sum(0) + 2)).clip(max=1 - 1e-15)
    return pooled


def beta_prior(rate: float) -> tuple[float, float]:
    """Successes and failures in the proportion of ``rate``, worth one of the rarer outcome."""
    rarer = min(rate, 1 - rate)
    return rate / rarer, (1 - rate) / rarer


def with_spread(counts: Floats, means: Floats, sds: Floats) -> Floats:
    """Standard deviations, with the arms on the first axis, of which none is 0 while outcomes differ.

    An arm whose amounts were all alike, as before its first buyer, takes the spread of the other arms.
    """
    weights = counts * (sds > 0)
    pooled = np.sqrt((weights * sds**2).sum(0) / np.maximum(weights.sum(0), 1e-100))
    return np.where(sds > 0, sds, np.where(pooled > 0, pooled, np.ptp(means, axis=0)))
