"""Two ways to play a bandit strategy through a plan: a whole batch at a time, or visitor by visitor."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from bandit_core.ab_test.decision import with_floor
from bandit_core.ab_test.plan import Plan
from bandit_core.ab_test.quick_posteriors import QuickPosteriors
from bandit_core.arrays import Bools, Floats
from bandit_core.document.bandit import Bandit
from bandit_core.engine.player import Player
from bandit_core.engine.world import World
from bandit_core.strategies.thompson import Thompson
from bandit_core.strategies.ucb1 import UCB1

UCB_MOMENTS = np.array([0.125, 0.375, 0.625, 0.875])  # within a batch, whose clock advances


@dataclass(frozen=True)
class TrueArms:
    """``means`` are shaped (arms, runs), and ``sds`` (arms, 1)."""

    bernoulli: bool
    means: Floats
    sds: Floats

    def sums(self, counts: Floats, generator: np.random.Generator) -> Floats:
        """What so many visitors of each arm bring in all."""
        if self.bernoulli:
            return generator.binomial(counts.astype(np.int64), self.means).astype(np.float64)
        return generator.normal(counts * self.means, np.sqrt(counts) * self.sds)


class BatchPlayer:
    """Between two updates a strategy is only its shares, so one draw per arm plays all the visitors."""

    def __init__(
        self, strategy: Thompson | UCB1, arms: TrueArms, plan: Plan, generator: np.random.Generator
    ) -> None:
        self._strategy, self._arms, self._plan, self._generator = strategy, arms, plan, generator
        self._told = np.zeros((2, *arms.means.shape))
        self._awaited: deque[Floats] = deque()
        self.stride = plan.batch

    def told(self, running: Bools) -> Floats:
        """The counts and the sums that the strategy knows in these runs."""
        return self._told.compress(running, 2)

    def play(self, visitors: range, running: Bools) -> Floats:
        """The counts and the sums of these visitors, shaped (2, arms, runs)."""
        shares = with_floor(self._shares(visitors, *self.told(running)), self._plan.floor)
        played = np.zeros_like(self._told)
        played[0][:, running] = self._generator.multinomial(len(visitors), shares.T).T
        played[1] = self._arms.sums(played[0], self._generator)
        self._awaited.append(played)
        if visitors.stop > self._plan.delay:
            self._told += self._awaited.popleft()
        return played

    def _shares(self, visitors: range, counts: Floats, sums: Floats) -> Floats:
        strategy = self._strategy
        if isinstance(strategy, Thompson):
            return QuickPosteriors.of(strategy, self._arms.bernoulli, counts, sums).p_best
        tried, counts = counts > 0, np.maximum(counts, 1)
        scales = [strategy.scale(visitors[int(moment * len(visitors))]) for moment in UCB_MOMENTS]
        indices = np.where(tried, sums / counts + np.reshape(scales, (-1, 1, 1)) / np.sqrt(counts), np.inf)
        highest = indices == indices.max(1, keepdims=True)
        shares: Floats = (highest / highest.sum(1, keepdims=True)).mean(0)
        return shares


class StepPlayer:
    """The step engine, for updates after every visitor. It reports once per hour's traffic."""

    def __init__(
        self, strategy: Thompson | UCB1, arms: TrueArms, plan: Plan, generator: np.random.Generator
    ) -> None:
        count, runs = arms.means.shape
        rewards, noise = "bernoulli" if arms.bernoulli else "gaussian", tuple(arms.sds.ravel().tolist())
        bandit = Bandit(rewards, arms=count, noise=noise, delay=plan.delay)
        self._world = World(bandit, int(generator.integers(2**32)), range(runs), arms.means)
        self._player = Player(strategy, self._world, plan.steps)
        self._floor, self._generator = plan.floor, generator
        self.stride = -(-plan.visitors // 24)

    def told(self, running: Bools) -> Floats:
        strategy = self._player.strategy
        return np.array([strategy.counts, strategy.counts * strategy.estimates]).compress(running, 2)

    def play(self, visitors: range, running: Bools) -> Floats:
        world, player = self._world, self._player
        counts, sums = played = np.zeros((2, world.means.size))
        for t in visitors:
            world.advance(t)
            arms = player.strategy.choose(t)
            if self._floor:
                reserved = (self._generator.random(len(arms)) / self._floor).clip(max=world.bandit.arms)
                arms = np.where(reserved < world.bandit.arms, reserved.astype(np.intp), arms)
            pull, _ = world.pull(arms)
            counts[pull.cells] += 1.0
            sums[pull.cells] += pull.rewards
            player.tell(t, pull)
        return played.reshape(2, *world.means.shape) * running
