import math

import numpy as np

from bandit_core import palette
from bandit_core.arrays import Floats
from bandit_core.document.checks import LARGEST
from bandit_core.document.parameters import Number, StepSize, doublings
from bandit_core.strategies.confidence import ConfidenceStrategy

BATCH_MOMENTS = 0.125, 0.375, 0.625, 0.875


class UCB1(ConfidenceStrategy):
    """argmax Q + c·√(ln(t+1)/N). Regret is logarithmic only on fixed arms, with c fit to the noise."""

    kind = "ucb1"
    title = "UCB1"
    line_style = palette.BLUE

    c = Number(2.0, 0, LARGEST, slider=(0, 5), sweep=doublings(1 / 16))
    alpha = StepSize()

    def scale(self, t: int) -> float:
        return self.c * math.sqrt(math.log(t + 1))

    def batch_shares(self, bernoulli: bool, counts: Floats, sums: Floats, steps: range) -> Floats:
        """The bonus keeps growing during a batch, so the highest index is looked up at a few moments."""
        tried, counts = counts > 0, np.maximum(counts, 1)
        scales = [self.scale(steps[int(moment * len(steps))]) for moment in BATCH_MOMENTS]
        indices = np.where(tried, sums / counts + np.reshape(scales, (-1, 1, 1)) / np.sqrt(counts), np.inf)
        highest = indices == indices.max(1, keepdims=True)
        shares: Floats = (highest / highest.sum(1, keepdims=True)).mean(0)
        return shares

    @property
    def splits_batches(self) -> bool:
        """With a step size, Q depends on the order of the rewards and not only on their sum."""
        return super().splits_batches and self.alpha is None
