"""The values at which a slider stops."""

import math
from functools import lru_cache


def round_steps(low: float, high: float, leading: tuple[float, ...] = (1, 1.5, 2, 3, 5, 7)) -> list[float]:
    """The ``leading`` numbers times each power of ten, from ``low`` to ``high``."""
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    steps = (float(f"{digits}e{power}") for power in powers for digits in leading)
    return [step for step in steps if low <= step <= high]


@lru_cache(256)
def stops(low: float, high: float, log: bool, whole: bool) -> tuple[float, ...]:
    """Round values from ``low`` to ``high``, in order."""
    if log and low > 0:
        inner = round_steps(low, high)
    else:
        finest = (high - low) / 125 or 1
        step = max(round_steps(finest, 10 * finest, (1, 2, 5))[0], 1 if whole else 0)
        counts = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
        inner = [float(f"{count * step:.12g}") for count in counts]
    return tuple(sorted({stop for stop in (*inner, low, high) if not whole or stop == int(stop)}))
