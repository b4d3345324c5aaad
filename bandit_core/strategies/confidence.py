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
        self._inverse_roots = np.zeros_like(self.counts)  # only a pulled arm's 1/√N ever changes
        self._flat_inverse_roots = self._inverse_roots.ravel()
        self._indices = np.empty_like(self.counts)
        self._any_untried = True

    def indices(self, t: int) -> Floats:
        """The scores shaped (arms, runs); an untried arm's is infinite."""
        indices = np.multiply(self._inverse_roots, self.scale(t), self._indices)
        indices += self.estimates
        if self._any_untried:
            untried = self._inverse_roots == 0.0
            np.copyto(indices, np.inf, where=untried)
            self._any_untried = bool(np.count_nonzero(untried))
        return indices

    def choose(self, t: int) -> Ints:
        return self.argmax(self.indices(t))

    def update(self, pull: Pull) -> None:
        count, _ = self._learn(pull)
        self._flat_inverse_roots[pull.cells] = 1.0 / np.sqrt(count)

    def explain(self, t: int) -> dict[str, ArrayLike]:
        return {"bonus": self.indices(t) - self.estimates, "weight": self.counts}
