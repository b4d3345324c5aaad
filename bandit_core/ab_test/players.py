"""Two ways to play a bandit strategy through a plan: a whole batch at a time, or visitor by visitor."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from bandit_core.ab_test.decision import with_floor
from bandit_core.ab_test.plan import Plan
from bandit_core.arrays import Bools, Floats, Ints
from bandit_core.document.bandit import Bandit
from bandit_core.engine.loop import play_steps
from bandit_core.engine.player import Player
from bandit_core.engine.running_world import RunningWorld
from bandit_core.strategy import Pull, Strategy
from bandit_core.worlds.plain import PlainWorld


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
    """A strategy keeps its shares between two updates, so one draw per arm plays a whole batch."""

    def __init__(
        self, strategy: Strategy, arms: TrueArms, plan: Plan, generator: np.random.Generator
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
        counts, sums = self.told(running)
        wanted = self._strategy.batch_shares(self._arms.bernoulli, counts, sums, visitors)
        shares = with_floor(wanted, self._plan.floor)
        played = np.zeros_like(self._told)
        played[0][:, running] = self._generator.multinomial(len(visitors), shares.T).T
        played[1] = self._arms.sums(played[0], self._generator)
        self._awaited.append(played)
        if visitors.stop > self._plan.delay:
            self._told += self._awaited.popleft()
        return played


class StepPlayer:
    """Plays every visitor through the step loop, and reports after each batch or each hour's traffic."""

    def __init__(
        self, strategy: Strategy, arms: TrueArms, plan: Plan, generator: np.random.Generator
    ) -> None:
        count, runs = arms.means.shape
        rewards, noise = "bernoulli" if arms.bernoulli else "gaussian", tuple(arms.sds.ravel().tolist())
        bandit = Bandit(rewards, arms=count, noise=noise, batch=plan.batch, delay=plan.delay)
        self._world = RunningWorld(
            bandit, int(generator.integers(2**32)), range(runs), PlainWorld(bandit, arms.means)
        )
        self._player = _PlayerWithFloor(strategy, self._world, plan, generator)
        self.stride = plan.batch if plan.batch > 1 else -(-plan.visitors // 24)

    def told(self, running: Bools) -> Floats:
        strategy = self._player.strategy
        return np.array([strategy.counts, strategy.counts * strategy.estimates]).compress(running, 2)

    def play(self, visitors: range, running: Bools) -> Floats:
        counts, sums = played = np.zeros((2, self._world.means.size))

        def record(t: int, pull: Pull, means: Floats) -> None:
            counts[pull.cells] += 1.0
            sums[pull.cells] += pull.rewards

        play_steps(self._world, visitors, [(self._player, record)])
        return played.reshape(2, *self._world.means.shape) * running


class _PlayerWithFloor(Player):
    """Sends the plan's ``floor`` of the visitors to each arm, whatever the strategy chose."""

    def __init__(
        self, strategy: Strategy, world: RunningWorld, plan: Plan, generator: np.random.Generator
    ) -> None:
        super().__init__(strategy, world, plan.steps)
        self._floor, self._generator = plan.floor, generator

    def choose(self, t: int) -> Ints:
        chosen, count = super().choose(t), self._world.bandit.arms
        if not self._floor:
            return chosen
        reserved = (self._generator.random(len(chosen)) / self._floor).clip(max=count)
        return np.where(reserved < count, reserved.astype(np.intp), chosen)


def in_batches(strategy: Strategy, plan: Plan) -> bool:
    """Whether a ``BatchPlayer`` can stand in for a ``StepPlayer``."""
    return plan.batch > 1 and strategy.splits_batches
