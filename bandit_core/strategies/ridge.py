"""A ridge regression for each arm of each run: A = ridge·I + Σxxᵀ and b = Σr·x over that arm's pulls.

The prediction for a context x is xᵀA⁻¹b, and its width √(xᵀA⁻¹x). Both are shaped (arms, runs).
"""

import numpy as np

from bandit_core.arrays import Floats, Ints, summed_in_place
from bandit_core.costs import Cost
from bandit_core.strategy import Pull


class Ridge:
    """Keeps the weights A⁻¹b and the upper triangle of A⁻¹, which each pull updates by Sherman–Morrison."""

    def __init__(self, size: int, arms: int, runs: int, ridge: float) -> None:
        self._rows, self._columns = rows, columns = np.triu_indices(size)
        self._square = np.empty((size, size), np.intp)  # where each entry of A⁻¹ is kept
        self._square[rows, columns] = self._square[columns, rows] = np.arange(len(rows))
        self._occurrences = np.where(rows == columns, 1.0, 2.0)[:, None]
        self._state = np.zeros((len(rows) + size, arms, runs))
        self._inverse, self._weights = self._state[: len(rows)], self._state[len(rows) :]
        self._inverse[rows == columns] = 1 / ridge
        self._terms = np.empty_like(self._inverse)

    def predictions(self, x: Floats) -> Floats:
        return summed_in_place(np.multiply(self._weights, x[:, None], self._terms[: len(x)])).copy()

    def widths(self, x: Floats) -> Floats:
        products = x.take(self._rows, 0)
        products *= x.take(self._columns, 0)
        products *= self._occurrences
        squares = summed_in_place(np.multiply(self._inverse, products[:, None], self._terms))
        widths: Floats = np.sqrt(np.maximum(squares, 0.0, out=squares))
        return widths

    def learn(self, x: Floats, pull: Pull) -> None:
        by_cell = self._state.reshape(len(self._state), -1)
        pulled = by_cell.take(pull.cells, 1)
        inverse, weights = pulled[: len(self._rows)], pulled[len(self._rows) :]
        terms = inverse.take(self._square, 0)
        terms *= x[:, None]
        direction = summed_in_place(terms)  # A⁻¹x
        gain = direction / (1.0 + np.maximum(summed_in_place(direction * x), 0.0))
        weights += gain * (pull.rewards - summed_in_place(weights * x))
        change = gain.take(self._rows, 0)
        change *= direction.take(self._columns, 0)
        inverse -= change
        by_cell[:, pull.cells] = pulled

    @staticmethod
    def bytes_per_run(size: int, arms: int) -> int:
        return 8 * (arms * size * (size + 2) + 3 * size * (size + 1))

    @staticmethod
    def cost(size: int) -> Cost:
        return Cost(130_000, 60 + 7 * size**2, 6 + 1.2 * size**2)


class SegmentRidge:
    """The same for one-hot contexts, where A is diagonal. Equal records tie exactly, as they should."""

    def __init__(self, size: int, arms: int, runs: int, ridge: float) -> None:
        self._counts, self._sums = np.zeros((2, size * arms * runs))
        self._ridge = ridge
        self._starts = np.arange(size) * float(arms * runs)
        self._cells = np.arange(arms * runs).reshape(arms, runs)

    def _offsets(self, x: Floats) -> Ints:
        """Where each run's segment starts in the state. A sum of whole numbers is exact in any order."""
        return (self._starts @ x).astype(np.intp)

    def predictions(self, x: Floats) -> Floats:
        cells = self._cells + self._offsets(x)
        predictions: Floats = self._sums.take(cells) / (self._counts.take(cells) + self._ridge)
        return predictions

    def widths(self, x: Floats) -> Floats:
        widths: Floats = 1.0 / np.sqrt(self._counts.take(self._cells + self._offsets(x)) + self._ridge)
        return widths

    def learn(self, x: Floats, pull: Pull) -> None:
        cells = pull.cells + self._offsets(x)
        self._counts[cells] += 1.0
        self._sums[cells] += pull.rewards

    @staticmethod
    def bytes_per_run(size: int, arms: int) -> int:
        return 16 * size * arms

    @staticmethod
    def cost(size: int) -> Cost:
        return Cost(60_000, 50 + 2 * size, 14)
