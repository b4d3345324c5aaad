import numpy as np

from bandit_core.arrays import Floats
from bandit_core.document.bandit import Bandit
from bandit_core.worlds.built_in import BuiltInWorld


class PlainWorld(BuiltInWorld):
    """Arms that are the same for every visitor: listed or drawn, and fixed or moving.

    A caller that draws the means itself passes them, shaped (arms, runs), in place of the first ones.
    """

    def __init__(self, bandit: Bandit, first_means: Floats | None = None) -> None:
        super().__init__(bandit)
        self._given = first_means

    def start(self) -> None:
        super().start()
        self._moves = self.random.stream("drift", "standard_normal", (self.arms,))
        self._orders = self.random.stream("shuffle", "random", (self.arms,))
        self._changes = dict(self.bandit.changes or ())
        self._means = self._first_means() if self._given is None else self._given

    def _first_means(self) -> Floats:
        bandit, random = self.bandit, self.random
        if bandit.means is not None:
            return np.take(bandit.means, self.deal) if bandit.by_rank else np.array(bandit.means)
        if not bandit.bernoulli:
            return bandit.center + bandit.spread * random.normal(per_arm=True)
        a, b = bandit.beta_shape
        return random.uniform(per_arm=True) if a == b == 1 else random.beta(a, b, per_arm=True)

    def means(self, t: int) -> Floats:
        bandit = self.bandit
        if t in self._changes:
            self._means = np.take(self._changes[t], self.deal)
        if t and bandit.drift:
            means = self._means + bandit.drift * next(self._moves)
            self._means = means.clip(0, 1, out=means) if self.bernoulli else means
        if t and bandit.shuffle_every and t % bandit.shuffle_every == 0:
            self._means = np.take_along_axis(self._means, next(self._orders).argsort(0), 0)
        return self._means
