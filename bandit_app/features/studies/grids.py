"""The values to try for one parameter: where they start, and how they go on past an edge."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from bandit_app.text import names
from bandit_core import Strategy, Whole
from bandit_core.document.bandit import Bandit
from bandit_core.document.checks import LARGEST, SMALLEST
from bandit_core.document.parameters import Ranged

PAGE_VALUES = 12  # of a grid in the dashboard
FIRST_VALUES = 8
EXTENSION = 3
LEAST_RATIO = 1.25  # neighbours closer than this are taken to be evenly spaced


def sweepable(strategy: Strategy, bandit: Bandit) -> list[Ranged[Any]]:
    """The numeric parameters that have an effect on this bandit, the main ones first."""
    ranged = [p for p in names.live_parameters(strategy, bandit) if isinstance(p, Ranged)]
    return sorted((p for p in ranged if len(first_grid(p)) > 1), key=lambda parameter: parameter.rare)


def first_grid(parameter: Ranged[Any], most: int = PAGE_VALUES) -> tuple[float, ...]:
    """The parameter's own ``sweep``, or else values across its slider."""
    values = list(parameter.sweep)
    if not values:
        low, high = np.clip(parameter.slider, -LARGEST, LARGEST)
        spacing = np.geomspace if parameter.log and low > 0 else np.linspace
        spaced = spacing(low, high, FIRST_VALUES).tolist()
        values = [_rounded(value, value - spaced[abs(i - 1)]) for i, value in enumerate(spaced)]
        values[0], values[-1] = float(low), float(high)
    allowed = sorted({_allowed(parameter, value) for value in values})
    return tuple(allowed[:: math.ceil(len(allowed) / most)])


def open_edge(parameter: Ranged[Any], values: Sequence[float], value: float) -> int:
    """−1 or 1 if ``value`` is the grid's lowest or highest and the parameter could go further, else 0."""
    if value == values[0] and value > parameter.low:
        return -1
    return int(value == values[-1] and value < parameter.high)


def extended(parameter: Ranged[Any], values: Sequence[float], side: int) -> tuple[float, ...]:
    """The grid continued on one ``side`` at its own pace. A full grid gives up its other end."""
    grid = list(values[::side])
    inner, edge = grid[-2:]
    ratio = edge / inner if inner else 0
    by_ratio = ratio > 0 and max(ratio, 1 / ratio) >= LEAST_RATIO
    for count in range(1, EXTENSION + 1):
        value = edge * ratio**count if by_ratio else edge + count * (edge - inner)
        if parameter.low == SMALLEST and value < 1e-9 * grid[-1]:  # zero is out of reach
            value = grid[-1] / 2
        grid.append(_allowed(parameter, value if ratio in (0.5, 2) else _rounded(value, value - grid[-1])))
    return tuple(list(dict.fromkeys(grid))[-PAGE_VALUES:][::side])


def _rounded(value: float, step: float) -> float:
    """``value`` with just the digits that tell it from a neighbour ``step`` away."""
    scale = min(abs(step), abs(value)) if abs(value) > 1e-9 * abs(step) else abs(step)
    return round(value, 1 - math.floor(math.log10(scale))) if scale else value


def _allowed(parameter: Ranged[Any], value: float) -> float:
    value = min(max(value, parameter.low), parameter.high)
    return round(value) if isinstance(parameter, Whole) else float(value)
