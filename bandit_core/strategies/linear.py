"""What the strategies that see the context share."""

from typing import Any

from bandit_core.arrays import Ints
from bandit_core.costs import Cost
from bandit_core.document.bandit import Bandit
from bandit_core.document.checks import LARGEST
from bandit_core.document.parameters import Number, doublings
from bandit_core.strategies.ridge import Ridge, SegmentRidge
from bandit_core.strategy import Pull, Strategy

# Below this limit, rounding would swamp the updates of A⁻¹.
RIDGE = Number(1.0, 1e-6, LARGEST, slider=(0.01, 100), log=True, sweep=doublings(1 / 16), rare=True)


def _regression_for(bandit: Bandit) -> type[Ridge] | type[SegmentRidge]:
    return SegmentRidge if bandit.segments or not bandit.contextual else Ridge


class LinearStrategy(Strategy):
    """A ridge regression per arm. ``estimates`` are its predictions for the visitor at hand."""

    uses_context = True
    ridge: Any = 1.0  # each strategy declares RIDGE after its own parameters

    def _allocate(self, bandit: Bandit, steps: int, seed: int, runs: range) -> None:
        super()._allocate(bandit, steps, seed, runs)
        self.regression = _regression_for(bandit)(bandit.context_size, self.arms, self.runs, self.ridge)

    def pick(self, t: int) -> Ints:
        """``choose``, once the predictions are made."""
        raise NotImplementedError

    def choose(self, t: int) -> Ints:
        self.estimates = self.regression.predictions(self.context)
        return self.pick(t)

    def update(self, pull: Pull) -> None:
        self.counts.ravel()[pull.cells] += 1.0
        self.regression.learn(self.context, pull)

    def state_bytes(self, bandit: Bandit) -> int:
        return _regression_for(bandit).bytes_per_run(bandit.context_size, bandit.arms)

    def simulation_cost(self, bandit: Bandit) -> Cost:
        return _regression_for(bandit).cost(bandit.context_size).with_ties(bandit.bernoulli)
