"""What the built-in worlds share: the order of the arms, and their noise."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from bandit_core.arrays import Floats, Ints
from bandit_core.costs import Cost
from bandit_core.document.bandit import Bandit
from bandit_core.engine.randomness import Randomness
from bandit_core.world import World

HEAVY_NOISE = Cost(8_000, 25, 0)


class BuiltInWorld(World):
    """The engine does not check what it returns, and takes the same array of means to be unchanged."""

    def __init__(self, bandit: Bandit) -> None:
        self.bandit, self.arms, self.bernoulli = bandit, bandit.arms, bandit.bernoulli
        self.context_size = bandit.context_size if bandit.contextual else 0

    def start(self) -> None:
        bandit = self.bandit
        self._dealt = bandit.shuffle_start and bandit.lists_means
        self._columns = np.arange(self.runs)
        self.deal = self._dealt_arms()
        self._draws = _unit_noise(self.random, "bernoulli" if self.bernoulli else bandit.noise_shape)
        own_noise = isinstance(bandit.noise, tuple) and not self.bernoulli
        self._arm_noise = np.array(bandit.noise) if own_noise else None
        self._noise = 1.0 if own_noise or self.bernoulli else bandit.noise

    def _dealt_arms(self) -> Ints:
        """Which of the listed arms stands at each position of each run."""
        if self._dealt:
            return np.ascontiguousarray(next(self.random.stream("deal", "random", (self.arms,))).argsort(0))
        return np.broadcast_to(np.arange(self.arms)[:, None], (self.arms, self.runs))

    def listed(self, arms: Ints) -> Ints:
        """The places of these pulled arms in the bandit's lists."""
        return self.deal.take(arms * self.runs + self._columns) if self._dealt else arms

    def luck(self, t: int) -> Floats:
        return next(self._draws) if self._noise == 1 else next(self._draws) * self._noise

    def rewards(self, arms: Ints, means: Floats, luck: Any) -> Floats:
        if self.bernoulli:
            rewards: Floats = (luck < means).astype(np.float64)
        elif self._arm_noise is None:
            rewards = means + luck
        else:
            rewards = means + luck * self._arm_noise.take(self.listed(arms))
        return rewards

    def simulation_cost(self) -> Cost:
        """A strategy's own cost includes plain arms with normal noise."""
        return HEAVY_NOISE * (self.bandit.noise_shape == "heavy")


def _unit_noise(random: Randomness, shape: str) -> Iterator[Floats]:
    """Draws of mean 0 and variance 1, or for Bernoulli arms uniform ones."""
    if shape == "bernoulli":
        return random.stream("noise", "random")
    normals = random.stream("noise", "standard_normal")
    if shape == "normal":
        return normals
    exponentials = random.stream("noise/exponential", "standard_exponential")
    if shape == "skewed":
        return (draws - 1.0 for draws in exponentials)
    # Student's t with 3 degrees of freedom, over √3, is Z/√χ²₃, and χ²₃ is 2E + Z′².
    parts = zip(normals, exponentials, random.stream("noise/third", "standard_normal"), strict=True)
    return (z / np.sqrt(2.0 * e + third * third) for z, e, third in parts)
