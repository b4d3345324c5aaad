"""The interface that every world is written against."""

import copy
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from bandit_core.arrays import Floats, Ints
from bandit_core.costs import Cost
from bandit_core.document.declared import Declared, declare
from bandit_core.engine.randomness import Randomness

_RESERVED = {"runs", "random", "batch", "delay"}
METHODS = ("start", "context", "means", "luck", "rewards")
OPTIONAL = ("start", "context", "luck", "rewards", "bernoulli")  # what a subclass may leave out


class World(Declared):
    """What the arms pay, in many runs at once. A subclass sets ``arms`` and writes ``means``.

    An instance, such as ``Seasons(period=100)``, is only the settings. The engine plays a copy of it, which
    has ``runs`` and ``random``, as a strategy does. At each step it calls ``context`` (if ``context_size``
    is set), ``means`` and ``luck`` once and in that order, and then ``rewards`` for each strategy.
    """

    arms: int
    context_size: int = 0  # how many numbers describe a visitor
    bernoulli: bool = False  # whether every reward is 0 or 1, and the means are chances

    def __init_subclass__(cls) -> None:
        declare(cls, World, _RESERVED)

    def __init__(self, **settings: Any) -> None:
        self._take_settings(settings)

    def start(self) -> None:
        """Set up any state."""

    def context(self, t: int) -> ArrayLike:
        """The visitors of step ``t``, shaped (context_size, runs), or (context_size,) for all runs."""
        raise NotImplementedError(f"{type(self).__name__} sets context_size, so it needs a context method")

    def means(self, t: int) -> ArrayLike:
        """The true means at step ``t``, shaped (arms, runs), or (arms,) for all runs."""
        raise NotImplementedError(f"{type(self).__name__} needs a means method")

    def luck(self, t: int) -> Any:
        """The draws of this step, which every strategy shares."""
        return self.random.uniform() if self.bernoulli else self.random.normal()

    def rewards(self, arms: Ints, means: Floats, luck: Any) -> Floats:
        """What each run gets for its pulled arm, whose true mean is given. It must draw nothing itself."""
        rewards: Floats = (luck < means).astype(np.float64) if self.bernoulli else means + luck
        return rewards

    def simulation_cost(self) -> Cost:
        """What one step adds to a strategy's cost, for the dashboard's work budget."""
        return Cost(85_000, 40 + 10 * self.context_size, 8)

    def bytes_per_run(self) -> int:
        """The size of its own state, so that the engine can bound the memory."""
        return 0

    def started(self, seed: int, runs: range) -> Self:
        """A copy that is ready to play ``runs``."""
        world = copy.copy(self)
        world._allocate(seed, runs)
        world.start()
        return world

    def _allocate(self, seed: int, runs: range) -> None:
        self.runs = len(runs)
        self.random = Randomness(seed, "world", runs, self.arms)


WORLD_KINDS: dict[str, type[World]] = {}  # those that a document can name as its bandit's ``kind``
