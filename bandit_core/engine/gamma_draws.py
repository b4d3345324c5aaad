"""Gamma and Beta draws, by Marsaglia and Tsang's method.

NumPy's own sampler takes a varying number of draws from its generator, so one run's posterior would
shift its neighbours' numbers. Here every cell gets a fixed first try, and retries come from a hash.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from bandit_core.arrays import Bools, Floats, Ints
from bandit_core.engine.streams import Streams

# A quick test that accepts most draws: their bound 0.0331x⁴ at shape 1, in terms of y = x/√(9d).
# By Bernoulli's inequality it also holds for larger shapes, where it leaves far less to the exact test.
SQUEEZE = 0.0331 * 81 * (2 / 3)
MAX_TRIES = 64  # per draw; a try fails less than one time in twenty
BETA_SHAPES = 1e-300, 1e300  # beyond these a draw is the same to the last bit, and the arithmetic overflows


class GammaDraws:
    """A grid shaped (rows, runs) of Gamma variables whose shapes are at least 1, and start there."""

    def __init__(self, random: Streams, rows: int, runs: int, dtype: DTypeLike = np.float32) -> None:
        self._random = random
        self._normals = random.stream("gamma/normal", "standard_normal", (rows,), dtype)
        self._uniforms = random.stream("gamma/uniform", "random", (rows,), dtype)
        self._shapes = np.ones(rows * runs)
        self._d = np.full((rows, runs), 2 / 3, dtype)  # shape − 1/3
        self._c = (9 * self._d) ** -0.5
        self._calls = 0

    def raise_shape(self, cells: Ints) -> None:
        shapes = self._shapes.take(cells) + 1.0
        self._shapes[cells] = shapes
        self._d.ravel()[cells] = shapes - 1 / 3
        self._c.ravel()[cells] = 1.0 / np.sqrt(9.0 * shapes - 3.0)

    def set_shapes(self, shapes: Floats) -> None:
        self._shapes = shapes.ravel()
        self._d[:] = shapes - 1 / 3
        self._c[:] = 1.0 / np.sqrt(9.0 * shapes - 3.0)

    def draw(self) -> NDArray[Any]:
        self._calls += 1
        y, uniform = next(self._normals), next(self._uniforms)
        y *= self._c
        risk = y * y
        risk *= risk
        risk *= self._d
        risk *= SQUEEZE
        doubtful = (uniform <= risk).ravel().nonzero()[0]
        self._settle(y.ravel(), doubtful, uniform.take(doubtful).astype(np.float64))
        y += 1.0
        gammas: NDArray[Any] = y * y
        gammas *= y
        gammas *= self._d
        return gammas

    def _settle(self, y: NDArray[Any], cells: Ints, uniform: Floats) -> None:
        """Put ``cells`` to the exact test, and redraw those that fail until they pass."""
        rows, runs = self._d.shape
        for attempt in range(MAX_TRIES):
            cells = cells[
                ~_accepted(y.take(cells).astype(np.float64), self._shapes.take(cells) - 1 / 3, uniform)
            ]
            if not len(cells):
                return
            row, run = np.divmod(cells, runs)
            event = -3 * ((self._calls * MAX_TRIES + attempt) * rows + row)  # ties use positive events
            radius, angle, uniform = self._random.sparse(run, event - np.arange(3)[:, None])
            normal = np.sqrt(-2.0 * np.log1p(-radius)) * np.cos(2 * np.pi * angle)
            y[cells] = normal * self._c.take(cells)


class BetaDraws:
    """A grid shaped (rows, runs) of Beta variables with any shapes. It needs ``Streams`` of its own."""

    def __init__(self, random: Streams, rows: int, runs: int) -> None:
        self._random = random
        self._gammas = GammaDraws(random, 2 * rows, runs, np.float64)
        self._shapes = np.empty((2 * rows, runs))  # the rows of a, then those of b
        self._calls = 0

    @np.errstate(over="ignore", under="ignore")
    def draw(self, a: ArrayLike, b: ArrayLike) -> Floats:
        """NaN wherever a shape is not positive."""
        self._calls += 1
        shapes, rows = self._shapes, len(self._shapes) // 2
        shapes[:rows], shapes[rows:] = a, b
        positive = shapes > 0
        np.fmin(np.fmax(shapes, BETA_SHAPES[0], out=shapes), BETA_SHAPES[1], out=shapes)
        small = shapes < 1
        self._gammas.set_shapes(shapes + small)
        gammas = self._gammas.draw()
        odds = gammas[rows:] / gammas[:rows]
        if small.any():  # Gamma(s) is Gamma(s + 1) × U^(1/s), which underflows unless kept as a logarithm
            row, run = small.nonzero()
            logs = np.zeros_like(shapes)
            logs[small] = np.log1p(-self._random.sparse(run, self._calls * len(shapes) + row)) / shapes[small]
            odds *= np.exp(logs[rows:] - logs[:rows])
        draws: Floats = 1.0 / (1.0 + odds)
        draws[~(positive[:rows] & positive[rows:])] = np.nan
        return draws


def _accepted(y: Floats, d: Floats, uniform: Floats) -> Bools:
    log_ratio = 3.0 * d * (np.log1p(np.maximum(y, -0.9999)) - y * (1.0 - y * (0.5 - y / 3.0)))
    accepted: Bools = (y > -0.9999) & (uniform > -np.expm1(np.minimum(log_ratio, 0.0)))
    return accepted
