"""A strategy in a world, which tells it of its rewards as late as the bandit's batch and delay say."""

import numpy as np

from bandit_core.arrays import Ints
from bandit_core.document.bandit import Bandit
from bandit_core.engine.running_world import RunningWorld
from bandit_core.strategy import Pull, Strategy


def held_back_steps(bandit: Bandit, steps: int) -> int:
    """How many steps wait to be told at most. Those that would be told after the last pull are dropped."""
    return 0 if bandit.tells_at_once else min(bandit.batch + bandit.delay, bandit.told_steps(steps - 1))


def storage_types(arms: int, bernoulli: bool) -> tuple[np.dtype[np.unsignedinteger], np.dtype[np.number]]:
    """The smallest types that hold an arm and a reward exactly."""
    return np.min_scalar_type(arms), np.dtype(np.uint8 if bernoulli else np.float64)


class Player:
    def __init__(self, strategy: Strategy, world: RunningWorld, steps: int) -> None:
        bandit = world.bandit
        self.strategy = strategy.started(bandit, steps, world.seed, world.runs)
        self._world = world
        self._at_once, self._told, self._ever_told = bandit.tells_at_once, 0, bandit.told_steps(steps - 1)
        self._built_in = type(strategy).__module__.startswith("bandit_core.")
        shape = held_back_steps(bandit, steps), len(world.runs)
        arm_type, reward_type = storage_types(bandit.arms, bandit.bernoulli)
        self._held_arms, self._held_rewards = np.empty(shape, arm_type), np.empty(shape, reward_type)
        self._sees_context = strategy.uses_context
        self._held_contexts = np.empty((shape[0], *world.context.shape) if self._sees_context else 0)

    def choose(self, t: int) -> Ints:
        """The arm that each run pulls. The answer of a user's strategy is checked first."""
        if self._sees_context:
            self.strategy.context = self._world.context
        arms = self.strategy.choose(t)
        return arms if self._built_in else checked_choice(self.strategy, arms)

    def tell(self, t: int, pull: Pull) -> None:
        """Pass the result on, at once or in order when its delay has passed and a batch ends."""
        if self._at_once:
            if self._sees_context:
                self.strategy.context = self._world.context
            self.strategy.update(pull)
            return
        rows = len(self._held_arms)
        if t < self._ever_told:
            self._held_arms[t % rows], self._held_rewards[t % rows] = pull.arms, pull.rewards
            if self._sees_context:
                self._held_contexts[t % rows] = self._world.context
        due = min(self._world.bandit.told_steps(t + 1), self._ever_told)
        while self._told < due:
            row = self._told % rows
            arms, rewards = self._held_arms[row].astype(np.intp), self._held_rewards[row].astype(np.float64)
            if self._sees_context:
                self.strategy.context = self._held_contexts[row].copy()
            self.strategy.update(Pull(arms, self._world.cells(arms), rewards))
            self._told += 1


def checked_choice(strategy: Strategy, choice: Ints) -> Ints:
    """Raises ``ValueError`` unless ``choice`` is one arm for each run."""
    arms = np.asarray(choice)
    if arms.shape != (strategy.runs,) or arms.dtype.kind not in "iu":
        problem = f"{arms.dtype} shaped {arms.shape}"
    elif arms.min() < 0 or arms.max() >= strategy.arms:
        problem = f"arms from {arms.min()} to {arms.max()}"
    else:
        return arms.astype(np.intp)
    raise ValueError(
        f"{type(strategy).__name__}.choose returned {problem}; "
        f"allowed: one whole number from 0 to {strategy.arms - 1} for each of the {strategy.runs} runs"
    )
