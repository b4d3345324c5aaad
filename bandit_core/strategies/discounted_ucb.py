import math

import numpy as np

from bandit_core import palette
from bandit_core.document.checks import LARGEST, SMALLEST
from bandit_core.document.parameters import Number, doublings
from bandit_core.strategies.confidence import ConfidenceStrategy
from bandit_core.strategy import Pull

FADED = 1e50  # a neglected arm's 1/√N is cut back to this now and then, so that it cannot overflow


class DiscountedUCB(ConfidenceStrategy):
    """UCB on counts and sums that all shrink by γ at every step, so it remembers about 1/(1−γ) steps.

    Discounting both N and S leaves S/N as it was, so the estimate is an ordinary running average.
    """

    kind = "discounted_ucb"
    title = "Discounted UCB"
    line_style = palette.WINE

    c = Number(1.0, 0, LARGEST, slider=(0, 5), sweep=doublings(1 / 32))
    gamma = Number(
        0.99, SMALLEST, 1, slider=(0.9, 1), sweep=(0.9, 0.95, 0.98, 0.99, 0.995, 0.998, 0.999, 1.0)
    )

    def start(self) -> None:
        super().start()
        self._total = 0.0  # ΣN, the same in every run
        self._growth = 1.0  # of 1/√N since the last cut
        self._whole_sums &= self.gamma == 1

    def scale(self, t: int) -> float:
        return self.c * math.sqrt(math.log(max(self._total, 1.0)))

    def update(self, pull: Pull) -> None:
        self._total = self._total * self.gamma + 1
        self.counts *= self.gamma
        self._inverse_roots *= self.gamma**-0.5
        self._growth *= self.gamma**-0.5
        if self._growth > FADED:
            self._growth = 1.0
            np.minimum(
                self._inverse_roots, FADED, out=self._inverse_roots, where=self._inverse_roots < np.inf
            )
        super().update(pull)
