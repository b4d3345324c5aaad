"""What the strategies that see the context share."""

from typing import Any

import numpy as np

from bandit_core.arrays import Floats, Ints
from bandit_core.costs import Cost
from bandit_core.document.bandit import Bandit
from bandit_core.document.checks import LARGEST
from bandit_core.document.conditions import Condition
from bandit_core.document.parameters import Flag, Number, doublings
from bandit_core.strategies.ridge import Ridge, SegmentRidge
from bandit_core.strategy import Pull, Strategy

VISITORS_ALIKE = Condition("alike", "when visitors are alike", "bandit", lambda bandit: not bandit.contextual)

# Each strategy lists these after its own parameters. Below the ridge's limit, rounding would swamp A⁻¹.
RIDGE = Number(1.0, 1e-6, LARGEST, slider=(0.01, 100), log=True, sweep=doublings(1 / 16), rare=True)
PERSONALISE = Flag(True, no_effect=[VISITORS_ALIKE])


class LinearStrategy(Strategy):
    """A ridge regression per arm. ``estimates`` are its predictions for the visitor at hand.

    Without ``personalise`` it takes every visitor to be a single 1, which shows what the context is worth.
    """

    uses_context = True
    ridge: Any = 1.0
    personalise: Any = True

    def _regression_for(self, bandit: Bandit) -> tuple[type[Ridge] | type[SegmentRidge], int]:
        """Its class, and its weights per arm."""
        if not (self.personalise and bandit.contextual):
            return SegmentRidge, 1
        return SegmentRidge if bandit.segments else Ridge, bandit.context_size

    def _allocate(self, bandit: Bandit, steps: int, seed: int, runs: range) -> None:
        super()._allocate(bandit, steps, seed, runs)
        regression, size = self._regression_for(bandit)
        self.regression = regression(size, self.arms, self.runs, self.ridge)
        self._anyone = np.ones((1, self.runs))

    @property
    def _visitors(self) -> Floats:
        return self.context if self.personalise else self._anyone

    def pick(self, t: int) -> Ints:
        """``choose``, once the predictions are made."""
        raise NotImplementedError

    def widths(self) -> Floats:
        """How unsure each prediction is, in units of the noise."""
        return self.regression.widths(self._visitors)

    def choose(self, t: int) -> Ints:
        self.estimates = self.regression.predictions(self._visitors)
        return self.pick(t)

    def update(self, pull: Pull) -> None:
        self.counts.ravel()[pull.cells] += 1.0
        self.regression.learn(self._visitors, pull)

    def state_bytes(self, bandit: Bandit) -> int:
        regression, size = self._regression_for(bandit)
        return regression.bytes_per_run(size, bandit.arms)

    def simulation_cost(self, bandit: Bandit) -> Cost:
        regression, size = self._regression_for(bandit)
        return regression.cost(size).with_ties(bandit.bernoulli)
