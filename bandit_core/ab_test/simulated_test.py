"""One strategy's test in many runs: it splits the traffic, perhaps ends, and then ships its winner."""

from collections.abc import Iterator

import numpy as np

from bandit_core.ab_test.bound import Snapshots
from bandit_core.ab_test.forecast import Forecast, period_ends
from bandit_core.ab_test.plan import Plan
from bandit_core.ab_test.players import BatchPlayer, StepPlayer, TrueArms, in_batches
from bandit_core.ab_test.stop_rule import StopRule
from bandit_core.arrays import Bools, Floats
from bandit_core.stats.intervals import Moments
from bandit_core.strategy import Strategy


class SimulatedTest:
    def __init__(self, arms: TrueArms, plan: Plan) -> None:
        self._arms, self._plan = arms, plan
        count, runs = arms.means.shape
        self._gaps = arms.means.max(0) - arms.means
        self._advantages = self._gaps.mean(0) - self._gaps  # per visitor, over an even split
        self._counts, self._sums = np.zeros((2, count, runs))  # while the test ran
        self._shipped = np.zeros((count, runs))  # 1 for the winner of a test that has ended
        self._gains, self._lengths = np.zeros(runs), np.full(runs, plan.steps)
        self._edges = np.append(0, period_ends(plan)) * plan.visitors
        self._traffic = np.zeros((2, len(self._edges) - 1, count))

    def play_bandit(
        self, strategy: Strategy, generator: np.random.Generator, stop_rule: StopRule, lower_is_better: bool
    ) -> Iterator[int]:
        """Yields the number of visitors so far."""
        plan = self._plan
        player = (BatchPlayer if in_batches(strategy, plan) else StepPlayer)(
            strategy, self._arms, plan, generator
        )
        for first in range(0, plan.steps, player.stride):
            if plan.stop and first:
                snapshots = self._snapshots(player.told(self._running), lower_is_better)
                self._ship(stop_rule(snapshots, first / plan.visitors), first)
            if not self._running.any():
                return
            visitors = range(first, min(first + player.stride, plan.steps))
            counts, sums = player.play(visitors, self._running)
            self._counts += counts
            self._sums += sums
            self._serve(visitors, counts / len(visitors))
            yield visitors.stop

    def play_fixed(self, size: int, generator: np.random.Generator) -> None:
        """An even split until an update has told of ``size`` visitors, then the best sample mean."""
        plan, (count, runs) = self._plan, self._gaps.shape
        told = -(-size // plan.batch) * plan.batch
        end = min(told + plan.delay, plan.steps)
        each, extra = divmod(told if end < plan.steps else end, count)
        self._counts += each + (
            (np.arange(count)[:, None] + generator.integers(count, size=runs)) % count < extra
        )
        self._sums += self._arms.sums(self._counts, generator)
        self._traffic += self._visitors_by_period(range(end)) / count
        if end < plan.steps:
            chosen = (self._apparent_winners() * (1 + generator.random((count, runs)))).argmax(0)
            self._ship((np.arange(count)[:, None] == chosen) * 1.0, end)

    def _snapshots(self, told: Floats, lower_is_better: bool) -> Snapshots:
        """The tests as their owner would read them, with costs that were played as rewards turned back."""
        (counts, sums), bernoulli = told, self._arms.bernoulli
        merits = sums / np.maximum(counts, 1)
        means = bernoulli - merits if lower_is_better else merits
        return Snapshots(
            bernoulli, counts, means, np.broadcast_to(self._arms.sds, means.shape), lower_is_better
        )

    def _ship(self, winners: Floats, first: int) -> None:
        """``winners`` has a column per running test. An arm marked 1 gets every visitor from ``first`` on."""
        shares = np.zeros_like(self._shipped)
        shares[:, self._running] = winners
        self._shipped += shares
        self._lengths[shares.any(0)] = first
        self._serve(range(first, self._plan.steps), shares)

    @property
    def _running(self) -> Bools:
        running: Bools = self._lengths == self._plan.steps
        return running

    def _serve(self, visitors: range, shares: Floats) -> None:
        self._gains += len(visitors) * (shares * self._advantages).sum(0)
        self._traffic += (
            self._visitors_by_period(visitors) * np.array([shares.mean(1), shares[:, 0]])[:, None]
        )

    def _visitors_by_period(self, visitors: range) -> Floats:
        overlaps: Floats = np.diff(self._edges.clip(visitors.start, visitors.stop))[:, None] * 1.0
        return overlaps

    def _sample_means(self) -> Floats:
        return self._sums / np.maximum(self._counts, 1)

    def _apparent_winners(self) -> Floats:
        """Each run's 1, divided among the arms with the highest sample mean."""
        seen = np.where(self._counts > 0, self._sample_means(), -np.inf)
        highest = seen == seen.max(0)
        winners: Floats = highest / highest.sum(0)
        return winners

    def forecast(self) -> Forecast:
        winners = np.where(self._shipped.any(0), self._shipped, self._apparent_winners())
        errors = self._sample_means() - self._arms.means
        traffic, first_traffic = self._traffic / np.diff(self._edges)[:, None]
        return Forecast(
            gains=self._gains,
            wrong_winner=(winners * (self._gaps > 0)).sum(0),
            days_run=self._lengths / self._plan.visitors,
            winner_bias=Moments.of((winners * errors).sum(0)),
            bias=Moments.of(errors, self._counts > 0),
            traffic=traffic,
            first_traffic=first_traffic,
        )
