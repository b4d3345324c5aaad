"""Array types. Per-arm state is shaped (arms, runs), so a maximum over arms is a few long vector steps."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Floats32 = NDArray[np.float32]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]


def summed_in_place(terms: Floats) -> Floats:
    """The sum over the first axis, as a view of ``terms``, which it overwrites.

    NumPy's own sums add in an order that depends on the other axes, so a run's last bits would depend on
    how many runs are played beside it.
    """
    count = len(terms)
    while half := count // 2:
        terms[:half] += terms[count - half : count]
        count -= half
    total: Floats = terms[0]
    return total
