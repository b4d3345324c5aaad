"""Add rows up by date and arm, a block at a time, so that a long table needs little more memory."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..cells.arrow import Floats, Integers, blocks
from .dates import Dates
from .totals import Totals, ratio


def add_up(
    arm_of_row: NDArray[Any],
    arms: int,
    dates: Dates | None,
    values: NDArray[Any],
    counts: Floats | None = None,
    squares: Floats | None = None,
    *,
    each: bool = False,
) -> Totals:
    """A row has ``counts`` observations, or one. Its value is their sum, or that of ``each``; NaN is none.

    ``squares`` adds up the squared distances from a row's own mean.
    """
    size = arms * (len(dates.labels) if dates else 1)

    def parts() -> Iterator[tuple[slice, Integers, Floats, Floats]]:
        for rows in blocks(len(values)):
            cells = arm_of_row[rows] + (arms * dates.codes[rows].astype(np.int64) if dates else np.int64(0))
            weights = ~np.isnan(values[rows]) * (1.0 if counts is None else counts[rows])
            yield rows, cells, weights, np.nan_to_num(values[rows].astype(float)) * (weights if each else 1)

    totals = np.zeros((3, size))
    for _, cells, weights, sums in parts():
        totals[0] += np.bincount(cells, weights, size)
        totals[1] += np.bincount(cells, sums, size)
    means = ratio(totals[1], totals[0])
    for rows, cells, weights, sums in parts():
        spread = weights * (ratio(sums, weights) - means[cells]) ** 2
        totals[2] += np.bincount(cells, spread if squares is None else spread + squares[rows], size)
    return Totals(*totals.reshape(3, -1, arms))
