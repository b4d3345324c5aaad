"""A tree's value for every arm and run at once."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from bandit_core.costs import Cost
from bandit_core.engine.randomness import Randomness
from bandit_core.formula.tree import NAMES, OPERATIONS, Node

CALL_NANOSECONDS = 2_500


@np.errstate(all="ignore")  # infinity and "not a number" are values like any other
def evaluate(tree: Node, names: Mapping[str, Any], random: Randomness) -> Any:
    """A float, or an array shaped (arms, runs) that may be one of ``names`` itself."""
    return _value(tree, names, random)


def _value(node: Node, names: Mapping[str, Any], random: Randomness) -> Any:
    symbol = node.symbol
    if symbol == "number":
        return node.number
    if symbol in NAMES:
        return names[symbol]
    # Both branches of an "if" are computed, so no run's data decides whether a number is drawn.
    operands = [_value(operand, names, random) for operand in node.operands]
    apply = OPERATIONS[symbol].apply
    if apply is None:
        return getattr(random, symbol)(*operands, per_arm=True)
    return apply(*operands)


def evaluation_cost(tree: Node) -> Cost:
    """Every operation is a call, and those on arrays also work on each arm of each run."""
    operations = [node for node in tree.walk() if node.symbol in OPERATIONS]
    per_cell = sum(OPERATIONS[node.symbol].nanoseconds for node in operations if node.per_arm)
    return Cost(CALL_NANOSECONDS * len(operations), 0, per_cell)
