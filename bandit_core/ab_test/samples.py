"""What was observed of each arm."""

from dataclasses import dataclass, replace

import numpy as np

from bandit_core.arrays import Floats


@dataclass(frozen=True)
class Samples:
    """Each arm's sample mean, standard deviation and size.

    ``counts`` are effective sizes, so they need not be whole; ``None`` if the table does not give them.
    """

    bernoulli: bool
    means: tuple[float, ...]
    sds: tuple[float, ...]
    counts: tuple[float, ...] | None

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
