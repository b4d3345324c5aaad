"""A user's world, with every answer checked before the engine relies on it."""

from typing import Any

import numpy as np

from bandit_core.arrays import Floats, Ints
from bandit_core.world import World

LARGEST_VALUE = 1e15
LARGEST_CONTEXT = 1e7  # beyond this, rounding ruins the linear strategies' regressions
REPEATED_STEPS = 10  # in these first steps, ``rewards`` is asked twice


class CheckedWorld(World):
    """Raises ``ValueError``, naming the class, the method and the step. Every answer is a new array."""

    def __init__(self, started: World) -> None:
        self._world, self._step = started, 0
        self.arms, self.runs, self.context_size = started.arms, started.runs, started.context_size

    def context(self, t: int) -> Floats:
        self._step, size = t, self.context_size
        context = self._numbers("context", self._world.context(t), (size,), (size, self.runs))
        return np.repeat(context[:, None], self.runs, 1) if context.ndim == 1 else context

    def means(self, t: int) -> Floats:
        self._step = t
        means = self._numbers("means", self._world.means(t), (self.arms,), (self.arms, self.runs))
        if self._world.bernoulli and not 0 <= means.min() <= means.max() <= 1:
            raise self._wrong("means", f"{means.min():g} to {means.max():g}", "chances from 0 to 1")
        return means

    def luck(self, t: int) -> Any:
        luck = self._world.luck(t)
        read_by_own_code = type(self._world).rewards is not World.rewards
        return luck if read_by_own_code else self._numbers("luck", luck, (), (self.runs,))

    def rewards(self, arms: Ints, means: Floats, luck: Any) -> Floats:
        rewards = self._rewards(arms, means, luck)
        if self._step < REPEATED_STEPS and not np.array_equal(rewards, self._rewards(arms, means, luck)):
            allowed = "the same each time, so that strategies share their luck; draw in luck(t) instead"
            raise self._wrong("rewards", "two different answers for the same pulls", allowed)
        return rewards

    def _rewards(self, arms: Ints, means: Floats, luck: Any) -> Floats:
        # Copies, so that a world that computes in place changes neither the regret nor a rival's luck.
        shared = luck.copy() if isinstance(luck, np.ndarray) else luck
        rewards = self._numbers("rewards", self._world.rewards(arms.copy(), means.copy(), shared), arms.shape)
        if self._world.bernoulli and (others := rewards[(rewards != 0) & (rewards != 1)]).size:
            raise self._wrong("rewards", f"{others[0]:g}", "0 or 1, as bernoulli is set")
        return rewards

    def _numbers(self, method: str, answer: Any, *shapes: tuple[int, ...]) -> Floats:
        try:
            values = np.array(answer, np.float64, order="C")
        except (TypeError, ValueError):
            raise self._wrong(method, f"a {type(answer).__name__}", "an array of numbers") from None
        if answer is None or values.shape not in shapes:
            got = "None" if answer is None else f"the shape {values.shape}"
            raise self._wrong(method, got, "the shape " + " or ".join(map(str, shapes)))
        limit = LARGEST_CONTEXT if method == "context" else LARGEST_VALUE
        if not (largest := np.abs(values).max()) <= limit:
            got = "NaN" if np.isnan(largest) else f"a value of size {largest:g}"
            raise self._wrong(method, got, f"numbers within ±{limit:g}")
        return values

    def _wrong(self, method: str, got: str, allowed: str) -> ValueError:
        name = type(self._world).__name__
        return ValueError(f"{name}.{method} returned {got} at step {self._step}; allowed: {allowed}")
