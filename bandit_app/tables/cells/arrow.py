"""PyArrow, which holds the cells and works on whole columns, and its missing type names."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa  # type: ignore[import-untyped, unused-ignore]
from numpy.typing import NDArray
from pyarrow import compute, csv

__all__ = ["pa"]

# These two build their contents at import time, out of a type checker's sight.
pc: Any = compute
arrow_csv: Any = csv

Strings: TypeAlias = Any
Mask: TypeAlias = NDArray[np.bool_]
Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]
Hashes: TypeAlias = NDArray[np.uint64]
Codes: TypeAlias = NDArray[np.signedinteger[Any]]


def blocks(length: int, size: int = 2**17) -> Iterator[slice]:
    """Slices short enough for their temporary arrays not to matter."""
    return (slice(start, start + size) for start in range(0, length, size))


def sums_by(codes: Codes, values: NDArray[Any], groups: int = 0) -> Floats:
    return np.asarray(np.bincount(codes, values, groups), dtype=float)


def mixed(hashes: Hashes, values: NDArray[Any]) -> Hashes:
    """Hashes that also depend on ``values``, which are whole numbers."""
    product: Hashes = (hashes ^ values.astype(np.uint64, copy=False)) * np.uint64(0x9E3779B97F4A7C15)
    product ^= product >> np.uint64(29)
    return product


def count_distinct(values: NDArray[Any]) -> int:
    ordered = np.sort(values)
    return 1 + int(np.count_nonzero(ordered[1:] != ordered[:-1]))


def release_memory() -> None:
    """Arrow keeps freed memory for reuse, where NumPy cannot have it."""
    pa.default_memory_pool().release_unused()


def to_numpy(array: Any) -> NDArray[Any]:
    return np.asarray(array.to_numpy(zero_copy_only=False))


def matches(texts: Strings, pattern: str) -> Mask:
    """Which texts the pattern matches whole, in any letter case."""
    if not len(texts):
        return np.zeros(0, dtype=bool)
    return to_numpy(pc.match_substring_regex(texts, f"(?is)^(?:{pattern})$"))
