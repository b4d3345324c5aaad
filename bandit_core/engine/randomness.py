"""The draws that a strategy makes through ``self.random``."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from bandit_core.arrays import Floats
from bandit_core.engine.gamma_draws import BetaDraws
from bandit_core.engine.streams import Distribution, Streams


class Randomness(Streams):
    """Uniform, normal and Beta draws, one for each run or one for each arm of each run."""

    def __init__(self, seed: int, owner: str, runs: range, arms: int) -> None:
        super().__init__(seed, owner, runs)
        self._arms = arms
        self._streams: dict[tuple[str, bool], Iterator[Floats]] = {}
        self._betas: dict[bool, BetaDraws] = {}

    def uniform(self, *, per_arm: bool = False) -> Floats:
        """Fresh draws on [0, 1): one per run, or shaped (arms, runs)."""
        return self._next("random", per_arm)

    def normal(self, *, per_arm: bool = False) -> Floats:
        """Fresh draws from N(0, 1): one per run, or shaped (arms, runs)."""
        return self._next("standard_normal", per_arm)

    def beta(self, a: ArrayLike, b: ArrayLike, *, per_arm: bool = False) -> Floats:
        """Fresh draws from Beta(a, b), or NaN where a or b is not positive.

        One per run; or shaped (arms, runs) with ``per_arm``, and whenever a or b has two dimensions.
        """
        per_arm = per_arm or np.ndim(a) == 2 or np.ndim(b) == 2
        if per_arm not in self._betas:
            own = Streams(self._seed, f"{self._owner}/beta/{per_arm}", self._runs)
            self._betas[per_arm] = BetaDraws(own, self._arms if per_arm else 1, len(self._runs))
        draws = self._betas[per_arm].draw(a, b)
        return draws if per_arm else draws.ravel()

    def _next(self, distribution: Distribution, per_arm: bool) -> Floats:
        key = distribution, per_arm
        if key not in self._streams:
            shape = (self._arms,) if per_arm else ()
            self._streams[key] = self.stream(f"{distribution}/{per_arm}", distribution, shape)
        return next(self._streams[key])
