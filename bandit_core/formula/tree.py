"""What a formula may contain, and the tree that it becomes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

MAX_LENGTH = 300
MAX_DEPTH = 30

ARM_NAMES = ("Q", "N", "S", "V")
CLOCK_NAMES = ("t", "K", "T")
NAMES = ARM_NAMES + CLOCK_NAMES


class Operation(NamedTuple):
    """``apply`` is None for a draw, which the strategy makes. ``nanoseconds`` is its cost per array cell."""

    operands: int
    apply: Callable[..., Any] | None
    nanoseconds: float


FUNCTIONS = {
    "sqrt": Operation(1, np.sqrt, 1.5),
    "ln": Operation(1, np.log, 6),
    "exp": Operation(1, np.exp, 6),
    "abs": Operation(1, np.abs, 0.5),
    "min": Operation(2, np.minimum, 1),
    "max": Operation(2, np.maximum, 1),
    "if": Operation(3, np.where, 3),
    "normal": Operation(0, None, 12),
    "uniform": Operation(0, None, 4),
    "beta": Operation(2, None, 110),
}
DRAWS = tuple(name for name, function in FUNCTIONS.items() if function.apply is None)
TAKE_MORE = ("min", "max")  # further operands are folded in from the left
COMPARISONS = {
    "<": Operation(2, np.less, 0.5),
    "<=": Operation(2, np.less_equal, 0.5),
    ">": Operation(2, np.greater, 0.5),
    ">=": Operation(2, np.greater_equal, 0.5),
    "==": Operation(2, np.equal, 0.5),
    "!=": Operation(2, np.not_equal, 0.5),
}
ARITHMETIC = {
    "+": Operation(2, np.add, 0.5),
    "-": Operation(2, np.subtract, 0.5),
    "*": Operation(2, np.multiply, 0.5),
    "/": Operation(2, np.divide, 1),
    "^": Operation(2, np.power, 20),
}
OPERATIONS = FUNCTIONS | COMPARISONS | ARITHMETIC | {"negative": Operation(1, np.negative, 0.5)}


@dataclass(frozen=True, slots=True, eq=False)
class Node:
    """``symbol`` is one of ``NAMES`` or ``OPERATIONS``, or "number"."""

    symbol: str
    operands: tuple["Node", ...] = ()
    number: float = 0.0

    def walk(self) -> Iterator["Node"]:
        """This node and every one below it."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += node.operands

    @property
    def symbols(self) -> set[str]:
        return {node.symbol for node in self.walk()}

    @property
    def per_arm(self) -> bool:
        """Whether its value is an array shaped (arms, runs), and not one number for all."""
        return not self.symbols.isdisjoint(ARM_NAMES + DRAWS)
