import math

import numpy as np

from bandit_core import palette
from bandit_core.arrays import Floats, Ints
from bandit_core.costs import Cost
from bandit_core.document.bandit import Bandit
from bandit_core.document.checks import LARGEST, SMALLEST
from bandit_core.document.conditions import ON_BERNOULLI
from bandit_core.document.parameters import Number, doublings
from bandit_core.strategies.confidence import ConfidenceStrategy
from bandit_core.strategy import Pull

NEWTON_STEPS = 2
CERTAIN = 1e300  # z of an arm that has never failed: its bound is exactly 1, yet untried arms come first


class KLUCB(ConfidenceStrategy):
    """Bernoulli: argmax of the largest q with N·KL(Q, q) ≤ ln(t+1). Gaussian: Q + σ·√(2 ln(t+1)/N)."""

    kind = "kl_ucb"
    title = "KL-UCB"
    line_style = palette.SKY

    sigma = Number(
        1.0, SMALLEST, LARGEST, slider=(0.05, 5), sweep=doublings(1 / 16), no_effect=[ON_BERNOULLI]
    )

    def simulation_cost(self, bandit: Bandit) -> Cost:
        return Cost(75_000, 75, 36) if bandit.bernoulli else super().simulation_cost(bandit)

    def start(self) -> None:
        super().start()
        self._bounds = BernoulliBounds(self.arms, self.runs) if self.bernoulli else None

    def scale(self, t: int) -> float:
        return self.sigma * math.sqrt(2 * math.log(t + 1))

    def indices(self, t: int) -> Floats:
        if self._bounds is None:
            return super().indices(t)
        z = self._bounds.solve(t)
        return np.where(np.isinf(z), np.inf, -np.expm1(-z))

    def choose(self, t: int) -> Ints:
        return super().choose(t) if self._bounds is None else self.argmax(self._bounds.solve(t))

    def update(self, pull: Pull) -> None:
        if self._bounds is None:
            super().update(pull)
        else:
            self._bounds.set(pull.cells, *self._learn(pull))


class BernoulliBounds:
    """Solves N·KL(p, q) = ln(t+1) for z = −ln(1−q), which ranks arms as q does.

    KL(p, q) = (1−p)z − p·ln q − H(p) is convex and nearly straight in z, so Newton's method needs only
    two steps from a series guess. The result depends on p, N and t alone: equal arms tie exactly.
    """

    def __init__(self, arms: int, runs: int) -> None:
        self._terms = np.empty((7, arms, runs))
        self._flat_terms = self._terms.reshape(7, -1)
        self.set(np.arange(arms * runs), np.ones(arms * runs), np.zeros(arms * runs))
        self._terms[-1] = np.inf

    def set(self, cells: Ints, count: Floats, rate: Floats) -> None:
        certain = rate == 1.0
        p = np.where(certain, 0.0, rate)  # any solvable stand-in: adding CERTAIN swamps its result
        miss, share = 1.0 - p, 1.0 / count
        z_of_p = -np.log(miss)
        entropy = miss * z_of_p - p * np.log(np.maximum(p, SMALLEST))
        slope = share / miss
        terms = (
            p,
            share,
            entropy,
            z_of_p,
            np.sqrt(2.0 * p * slope),
            (0.8 - 0.3 * p) * slope,
            certain * CERTAIN,
        )
        for row, values in zip(self._flat_terms, terms, strict=True):
            row[cells] = values

    def solve(self, t: int) -> Floats:
        p, share, entropy, z_of_p, root_term, linear_term, priority = self._terms
        level = math.log(max(t + 1, 2))  # at t = 0 every arm is untried
        target = share * level
        target += entropy
        z: Floats = root_term * math.sqrt(level)
        z += z_of_p
        z += linear_term * level
        for _ in range(NEWTON_STEPS):
            q = 1.0 - np.exp(-z)
            excess = np.log(q)
            excess += z
            excess *= p
            excess += target
            excess -= z
            excess *= q
            q -= p
            excess /= q
            z += excess
        z += priority
        return z
