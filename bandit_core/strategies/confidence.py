"""What the upper-confidence strategies share."""

import numpy as np
from numpy.typing import ArrayLike

from bandit_core.arrays import Floats, Ints
from bandit_core.strategy import Pull, Strategy


class ConfidenceStrategy(Strategy):
    """Untried arms first, then argmax Q + scale(t)/√N."""

    def scale(self, t: int) -> float:
        raise NotImplementedError

    def start(self) -> None:
        self._inverse_roots = np.full_like(self.counts, np.inf)  # only a pulled arm's 1/√N ever changes
        self._flat_inverse_roots = self._inverse_roots.ravel()
        self._indices = np.empty_like(self.counts)

    def indices(self, t: int) -> Floats:
        """The scores shaped (arms, runs); an untried arm's is infinite."""
        if not (scale := self.scale(t)):  # zero times infinity would be NaN
            return np.where(np.isinf(self._inverse_roots), np.inf, self.estimates)
        indices = np.multiply(self._inverse_roots, scale, self._indices)
        indices += self.estimates
        return indices

    def choose(self, t: int) -> Ints:
        return self.argmax(self.indices(t))

    def update(self, pull: Pull) -> None:
        count, _ = self._learn(pull)
        self._flat_inverse_roots[pull.cells] = 1.0 / np.sqrt(count)

    def explain(self, t: int) -> dict[str, ArrayLike]:
        return {"bonus": self.indices(t) - self.estimates, "weight": self.counts}
