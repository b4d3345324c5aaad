"""The arms as they stand in a range of runs. Every strategy of a run meets the same world."""

import numpy as np

from bandit_core.arrays import Floats, Ints
from bandit_core.document.bandit import Bandit
from bandit_core.engine.randomness import Randomness
from bandit_core.strategy import Pull


class RunningWorld:
    """``means`` is shaped (arms, runs) and ``best`` is each run's highest mean, at the current step.

    A caller that draws the means itself passes them in place of the bandit's first ones.
    """

    def __init__(self, bandit: Bandit, seed: int, runs: range, means: Floats | None = None) -> None:
        self.bandit, self.seed, self.runs = bandit, seed, runs
        random = Randomness(seed, "world", runs, bandit.arms)
        self._luck = random.stream("noise", "random" if bandit.bernoulli else "standard_normal")
        self._moves = random.stream("drift", "standard_normal", (bandit.arms,))
        self._orders = random.stream("shuffle", "random", (bandit.arms,))
        self._columns = np.arange(len(runs))
        self._bernoulli, self._by_rank = bandit.bernoulli, bandit.by_rank
        self._deal = self._dealt_arms(random)
        own_noise = bandit.noise if isinstance(bandit.noise, tuple) and not bandit.bernoulli else None
        self._arm_noise = self._in_every_run(own_noise) if own_noise else None
        self._noise = 1.0 if own_noise or bandit.bernoulli else bandit.noise
        fixed = means is None and not bandit.by_rank
        self._fixed = np.array(bandit.means) if fixed else None  # a few numbers stay in the cache
        self._changes = dict(bandit.changes or ())
        self._set_means(self._first_means(random) if means is None else means)

    def _first_means(self, random: Randomness) -> Floats:
        bandit = self.bandit
        if bandit.means is not None:
            return self._in_every_run(bandit.means)
        if not bandit.bernoulli:
            return bandit.center + bandit.spread * random.normal(per_arm=True)
        a, b = bandit.beta_shape
        return random.uniform(per_arm=True) if a == b == 1 else random.beta(a, b, per_arm=True)

    def _dealt_arms(self, random: Randomness) -> Ints:
        """Which of the listed arms stands at each position of each run."""
        arms = self.bandit.arms
        if self.bandit.shuffle_start and self.bandit.means:
            return np.ascontiguousarray(next(random.stream("deal", "random", (arms,))).argsort(0))
        return np.broadcast_to(np.arange(arms)[:, None], (arms, len(self.runs)))

    def _in_every_run(self, per_arm: tuple[float, ...]) -> Floats:
        return np.array(per_arm).take(self._deal)

    def _set_means(self, means: Floats) -> None:
        self.means = means
        self.best: Floats = np.maximum.reduce(means, 0)
        self._ranks: Ints | None = None

    def advance(self, t: int) -> None:
        """Apply the changes due before step ``t`` and draw that step's noise."""
        bandit = self.bandit
        if t in self._changes:
            self._set_means(self._in_every_run(self._changes[t]))
        if t and bandit.drift:
            means = self.means + bandit.drift * next(self._moves)
            self._set_means(means.clip(0, 1, out=means) if self._bernoulli else means)
        if t and bandit.shuffle_every and t % bandit.shuffle_every == 0:
            self._set_means(np.take_along_axis(self.means, next(self._orders).argsort(0), 0))
        self._draw: Floats = next(self._luck) if self._noise == 1 else next(self._luck) * self._noise

    def cells(self, arms: Ints) -> Ints:
        cells = arms * len(self._columns)
        cells += self._columns
        return cells

    def pull(self, arms: Ints) -> tuple[Pull, Floats]:
        """What pulling ``arms`` pays now, and those arms' true means."""
        cells = self.cells(arms)
        means = self.means.take(cells) if self._fixed is None else self._fixed.take(arms)
        if self._bernoulli:
            rewards = (self._draw < means).astype(np.float64)
        elif self._arm_noise is None:
            rewards = means + self._draw
        else:
            rewards = means + self._draw * self._arm_noise.take(cells)
        return Pull(arms, cells, rewards), means

    def places(self, pull: Pull, means: Floats) -> Ints:
        """Where a pull counts in the histogram: its arm, or its rank now (equal means in arm order)."""
        if not self._by_rank:
            return pull.arms
        if self.bandit.drift:  # counting the arms ahead is cheaper than sorting at every step
            earlier = np.arange(self.bandit.arms)[:, None] < pull.arms
            ahead = (self.means > means) | ((self.means == means) & earlier)
            ranks: Ints = np.add.reduce(ahead.view(np.uint8), 0, np.uint16)
            return ranks
        if self._ranks is None:
            self._ranks = np.ascontiguousarray(self.order().argsort(0))
        return self._ranks.take(pull.cells)

    def order(self) -> Ints:
        """The arm at each place of the histogram, shaped (arms, runs)."""
        return (-self.means if self._by_rank else np.zeros_like(self.means)).argsort(0, kind="stable")
