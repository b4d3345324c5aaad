"""Checks that the documents of studies and maps share. Errors name the field by its whole path."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from bandit_core import ExperimentError
from bandit_core.document import checks
from bandit_core.document.errors import refusal

VERSION = 1
MOST_POINTS = 10_000  # the settings of a study, or the worlds of a map


@contextmanager
def within(parent: str) -> Iterator[None]:
    try:
        yield
    except ExperimentError as error:
        raise error.within(parent) from None


def part(name: str, value: object, keys: Collection[str]) -> Mapping[str, Any]:
    """``value`` as an object with no keys but ``keys``."""
    document = checks.mapping(name, value)
    with within(name):
        checks.known_keys(document, keys)
    return document


def versioned(name: str, value: object, keys: Collection[str]) -> Mapping[str, Any]:
    version = checks.mapping(name, value).get("version")
    if isinstance(version, bool) or version != VERSION:
        raise refusal(f"{name}.version", version, "version")
    return part(name, value, ("version", *keys))


def grid_values(name: str, values: object, check: Callable[[Any], float]) -> tuple[float, ...]:
    """At least two distinct values that pass ``check``, in order."""
    distinct = sorted({check(value) for value in checks.entries(name, values, 2, MOST_POINTS)})
    return tuple(checks.entries(name, distinct, 2, MOST_POINTS))
