"""Checks on the values of a document. Each returns the value in its canonical type or raises."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np

from bandit_core.document.errors import describe, refusal

LARGEST = 1e12  # keeps the square of a million-step total far from overflow
SMALLEST = 1e-12  # the same for values that divide
MAX_TEXT = 200


def _plain(limit: float) -> float:
    return int(limit) if limit == int(limit) else limit


def _within(value: Any, low: float, high: float) -> bool:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    return is_number and bool(low <= value <= high)


def number(field: str, value: Any, low: float, high: float, rule: str = "number") -> float:
    if not _within(value, low, high):
        raise refusal(field, value, rule, low=_plain(low), high=_plain(high))
    return float(value) + 0.0  # adding zero turns -0.0 into 0.0


def numbers(field: str, values: Iterable[Any], low: float, high: float) -> tuple[float, ...]:
    return tuple(number(f"{field}[{index}]", value, low, high) for index, value in enumerate(values))


def whole(field: str, value: Any, low: int, high: int) -> int:
    if not _within(value, low, high) or value != int(value):
        raise refusal(field, value, "whole", low=low, high=high)
    return int(value)


def choice(field: str, value: object, options: Collection[str]) -> str:
    if not isinstance(value, str) or value not in options:
        raise refusal(field, value, "choice", options=", ".join(options))
    return value


def text(field: str, value: object) -> str:
    """Any text that can be saved as UTF-8, which a lone surrogate cannot."""
    if not isinstance(value, str) or len(value) > MAX_TEXT or any("\ud800" <= c <= "\udfff" for c in value):
        raise refusal(field, value, "text", high=MAX_TEXT)
    return value


def is_list(value: object) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)


def entries(field: str, value: Any, low: int, high: int) -> Sequence[Any]:
    if not is_list(value) or not low <= len(value) <= high:
        if low == high:
            raise refusal(field, value, "per_arm", arms=low)
        raise refusal(field, value, "list", low=low, high=high)
    return list(value)


def mapping(field: str, value: object) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise refusal(field, value, "object")
    return value


def known_keys(document: Mapping[str, Any], keys: Collection[str]) -> None:
    for key, value in document.items():
        if key not in keys:
            raise refusal(describe(key).strip('"'), value, "unknown_key", options=", ".join(keys))
