"""The values at which a slider stops, and the experiments that its next move would make."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from bandit_core import Experiment, ExperimentError, Whole
from bandit_core.document.parameters import Ranged

Edit = Callable[..., Experiment]  # takes the changed setting as a keyword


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


def next_moves(before: Experiment, now: Experiment) -> list[Experiment]:
    """If one slider led from ``before`` to ``now``: two stops further on, then one back."""
    moved = list(_moved(before, now))
    if len(moved) != 1:
        return []
    ((parameter, old, new, edit),) = moved
    listed = stops(*parameter.slider, parameter.log, isinstance(parameter, Whole))
    higher, lower = [stop for stop in listed if stop > new], [stop for stop in listed[::-1] if stop < new]
    onward, back = (higher, lower) if new > old else (lower, higher)
    experiments = []
    for stop in (*onward[:2], *back[:1]):
        with suppress(ExperimentError):  # the other settings may rule a stop out
            experiments.append(edit(**{parameter.name: stop}))
    return experiments


def _moved(before: Experiment, now: Experiment) -> Iterator[tuple[Ranged[Any], float, float, Edit]]:
    def edit_bandit(**change: Any) -> Experiment:
        return replace(now, bandit=replace(now.bandit, **change))

    def edit_strategy(position: int, **change: Any) -> Experiment:
        strategies = list(now.strategies)
        strategies[position] = strategies[position].changed(**change)
        return replace(now, strategies=tuple(strategies))

    if [type(each) for each in before.strategies] != [type(each) for each in now.strategies]:
        return
    owners: list[tuple[Any, Any, Edit]] = [
        (before, now, partial(replace, now)),
        (before.bandit, now.bandit, edit_bandit),
    ]
    for position, strategy in enumerate(now.strategies):
        owners.append((before.strategies[position], strategy, partial(edit_strategy, position)))
    for earlier, owner, edit in owners:
        for name, parameter in owner.parameters.items():
            old, new = getattr(earlier, name), getattr(owner, name)
            numbers = isinstance(old, int | float) and isinstance(new, int | float)
            if numbers and old != new and isinstance(parameter, Ranged) and name != "seed":
                yield parameter, old, new, edit
