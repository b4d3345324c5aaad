"""A user's world, with every answer checked before the engine relies on it."""

import inspect
from collections.abc import Callable
from copy import deepcopy
from typing import Any

import numpy as np

from bandit_core.arrays import Floats, Ints
from bandit_core.world import World

LARGEST_VALUE = 1e15
LARGEST_CONTEXT = 1e7  # beyond this, rounding ruins the linear strategies' regressions
TWIN_RUNS = 8
COMPARED_STEPS = 32  # the first ones, and from then on one in so many
ROUNDING = 1e-4  # of the largest value; a matrix product rounds differently for another number of runs
SAME_AGAIN = (
    "the same again. Draw only from self.random, in start() too, and never from np.random; "
    "make the same draws whatever happens in a run; and change nothing in rewards()"
)


class _Copy:
    """A copy of its own, so that what a world's ``__init__`` set up does not pass to the next range of runs.

    The world may use any name for a helper, and keep its state under the name of a method.
    """

    def __init__(self, world: World, seed: int, runs: range) -> None:
        try:
            copied = deepcopy(world)
        except TypeError as error:  # such as a module or an open file
            problem = f"{type(world).__name__} holds something that cannot be copied ({error})"
            raise ValueError(f"{problem}; set that up in start() instead of __init__") from error
        self._world = World.started(copied, seed, runs)
        self.runs = len(runs)
        self.context, self.means = self._method("context"), self._method("means")
        self.luck, self._rewards = self._method("luck"), self._method("rewards")

    def _method(self, name: str) -> Callable[..., Any]:
        own = getattr(self._world, name)
        method: Callable[..., Any] = (
            own if callable(own) else inspect.getattr_static(type(self._world), name).__get__(self._world)
        )
        return method

    def rewards(self, arms: Ints, means: Floats, luck: Any) -> Any:
        """From copies, so that computing in place changes neither the regret nor a rival's luck."""
        return self._rewards(arms.copy(), means.copy(), luck.copy() if isinstance(luck, np.ndarray) else luck)


class CheckedWorld:
    """Raises ``ValueError``, naming the class, the method and the step. Every answer is a new array.

    A twin plays the last few runs by itself. If it answers differently, the world has a source of chance
    other than ``self.random``, and neither a seed nor a replay would give the same run again.
    """

    def __init__(self, world: World, seed: int, runs: range) -> None:
        self._twins = slice(-max(min(len(runs) // 2, TWIN_RUNS), 1), None)
        self._world, self._twin = _Copy(world, seed, runs), _Copy(world, seed, runs[self._twins])
        self._class, self._bernoulli = type(world), world.bernoulli
        self.arms, self.runs, self.context_size = world.arms, len(runs), world.context_size
        self._step = 0

    def context(self, t: int) -> Floats:
        self._step, size = t, self.context_size
        context = self._numbers("context", self._world.context(t), (size,), (size, self.runs))
        self._compare("context", context, self._twin.context(t))
        return np.repeat(context[:, None], self.runs, 1) if context.ndim == 1 else context

    def means(self, t: int) -> Floats:
        self._step = t
        means = self._numbers("means", self._world.means(t), (self.arms,), (self.arms, self.runs))
        if self._bernoulli and not 0 <= means.min() <= means.max() <= 1:
            raise self._wrong("means", f"{means.min():g} to {means.max():g}", "chances from 0 to 1")
        self._compare("means", means, self._twin.means(t))
        return means

    def luck(self, t: int) -> Any:
        luck, self._twins_luck = self._world.luck(t), self._twin.luck(t)
        read_by_own_code = self._class.rewards is not World.rewards
        return luck if read_by_own_code else self._numbers("luck", luck, (), (self.runs,))

    def rewards(self, arms: Ints, means: Floats, luck: Any) -> Floats:
        rewards = self._numbers("rewards", self._world.rewards(arms, means, luck), arms.shape)
        if self._bernoulli and (others := rewards[(rewards != 0) & (rewards != 1)]).size:
            raise self._wrong("rewards", f"{others[0]:g}", "0 or 1, as bernoulli is set")
        if self._compares:
            if not np.array_equal(rewards, self._world.rewards(arms, means, luck)):
                allowed = "the same each time, so that strategies share their luck; draw in luck(t) instead"
                raise self._wrong("rewards", "two different answers for the same pulls", allowed)
            twins = self._twin.rewards(arms[self._twins], means[self._twins], self._twins_luck)
            self._compare("luck", rewards[None], [twins])  # luck can be any object, so its effect is compared
        return rewards

    @property
    def _compares(self) -> bool:
        return self._step < COMPARED_STEPS or not self._step % COMPARED_STEPS

    def _compare(self, method: str, answer: Floats, twins: Any) -> None:
        if not self._compares:
            return
        own = answer[:, self._twins] if answer.ndim == 2 else answer
        # With as many runs as arms, only the twin shows that the axes are swapped.
        twins = self._numbers(method, twins, own.shape[:1], (len(own), self._twin.runs))
        tolerance = ROUNDING * np.abs(answer).max() + 1e-12
        if own.shape != twins.shape or not np.abs(own - twins).max() <= tolerance:
            raise self._wrong(method, "other numbers when a run was played a second time", SAME_AGAIN)

    def _numbers(self, method: str, answer: Any, *shapes: tuple[int, ...]) -> Floats:
        try:
            values = np.array(answer, np.float64, order="C")
        except (TypeError, ValueError):
            got = f"a {type(answer).__name__} that is not numbers in rows of one length"
            raise self._wrong(method, got, _any_of(shapes)) from None
        if answer is None or values.shape not in shapes:
            got = "None" if answer is None else f"the shape {values.shape}"
            raise self._wrong(method, got, _any_of(shapes))
        limit = LARGEST_CONTEXT if method == "context" else LARGEST_VALUE
        if not (largest := np.abs(values).max()) <= limit:
            got = "NaN" if np.isnan(largest) else f"a value of size {largest:g}"
            raise self._wrong(method, got, f"numbers within ±{limit:g}")
        return values

    def _wrong(self, method: str, got: str, allowed: str) -> ValueError:
        name = self._class.__name__
        return ValueError(f"{name}.{method} returned {got} at step {self._step}; allowed: {allowed}")


def _any_of(shapes: tuple[tuple[int, ...], ...]) -> str:
    return "the shape " + " or ".join(map(str, shapes))
