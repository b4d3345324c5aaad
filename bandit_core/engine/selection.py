"""Turning scores shaped (arms, runs) into one arm per run."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bandit_core.arrays import Floats, Floats32, Ints
from bandit_core.engine.randomness import Randomness


class Argmax:
    """The highest-scoring arm of each run, with ties broken uniformly and afresh at every call.

    Comparing with the maximum is twice as fast as ``argmax(axis=0)``, and reveals the ties for free.
    """

    def __init__(self, arms: int, runs: int, random: Randomness) -> None:
        self._small = np.min_scalar_type(arms)
        self._numbers = np.repeat(np.arange(arms, dtype=self._small)[:, None], runs, axis=1)
        self._is_top = np.empty((arms, runs), bool)
        self._top_bytes = self._is_top.view(np.uint8)
        self._random = random
        self._calls = 0

    def __call__(self, scores: NDArray[Any]) -> Ints:
        self._calls += 1
        np.equal(scores, np.maximum.reduce(scores, 0), self._is_top)
        untied = np.count_nonzero(self._is_top) == self._is_top.shape[1]
        return self._last_leaders() if untied else self._random_leaders()

    def _last_leaders(self) -> Ints:
        arms: Ints = np.maximum.reduce(self._top_bytes * self._numbers, 0).astype(np.intp)
        return arms

    def _random_leaders(self) -> Ints:
        leaders = np.add.reduce(self._top_bytes, 0, self._small)
        tied = (leaders != 1).nonzero()[0]
        counts = leaders.take(tied).astype(np.intp)
        if np.count_nonzero(counts) != len(tied):
            raise ValueError("a strategy's scores contain NaN")
        candidates = self._is_top.T[tied].ravel().nonzero()[0]
        from_last = (self._random.sparse(tied, self._calls) * counts).astype(np.intp)
        drawn: Ints = candidates.take(counts.cumsum() - from_last - 1) % len(self._numbers)
        if len(tied) == len(leaders):  # as while untried arms remain
            return drawn
        chosen = self._last_leaders()
        chosen[tied] = drawn
        return chosen


def softmax_weights(scores: Floats, temperature: float = 1.0) -> Floats32:
    """Weights proportional to softmax(scores / temperature), the largest of each run being 1."""
    exponents = scores - np.maximum.reduce(scores, 0)
    if temperature != 1:
        exponents /= temperature
    # The floor keeps the weights out of the slow denormal range. Float32 has the vectorised exp.
    weights: Floats32 = np.maximum(exponents, -60.0, out=exponents).astype(np.float32)
    np.exp(weights, out=weights)
    return weights


def running_sums(weights: Floats32) -> Floats32:
    """Cumulative sums over the arms. Both ways add in the same order; rows win when they are long."""
    if weights.shape[1] < 128:
        return weights.cumsum(0)
    sums = weights.copy()
    for previous, row in pairwise(sums):
        row += previous
    return sums


def draw_arms(sums: Floats32, uniform: Floats) -> Ints:
    """One arm per run, with the probabilities whose unnormalised running sums are given."""
    below = sums[:-1] < (uniform * sums[-1]).astype(np.float32)
    arms: Ints = np.add.reduce(below.view(np.uint8), 0, np.min_scalar_type(len(sums))).astype(np.intp)
    return arms
