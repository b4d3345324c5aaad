"""Figures, tables and sentences as a page shows them, built once for all visitors who see the same."""

import pickle
import threading
from collections.abc import Callable, Hashable
from functools import cache
from typing import Any, TypeVar

from cachetools import LRUCache, cached

from bandit_app import settings
from bandit_app.charts.comparison import Comparison
from bandit_app.ui import session

T = TypeVar("T")

ENTRY_BYTES = 1000
KEY_GROWTH = 4  # a key's numbers take this much more room as objects than pickled


@cache
def _shelf() -> Any:
    """Whoever asks for a value that is being built waits for it."""
    values = LRUCache[Hashable, tuple[Any, int]](settings.cache_bytes() // 4, lambda entry: entry[1])

    @cached(values, key=lambda key, _build: key, condition=threading.Condition())
    def entry(key: Hashable, build: Callable[[], Any]) -> tuple[Any, int]:
        value = build()
        return value, len(pickle.dumps(value)) + KEY_GROWTH * len(pickle.dumps(key)) + ENTRY_BYTES

    return entry


def _seen_here(subject: Hashable) -> Hashable:
    visit = session.visit()
    return visit.page, visit.language, visit.projector, subject


def finished(subject: Hashable, build: Callable[[], T]) -> T:
    """``build()``, which may depend on ``subject``, the page, the language and projector mode alone.

    The value is shared, so nobody may change it.
    """
    value: T = _shelf()(_seen_here(subject), build)[0]
    return value


def if_finished(subject: Hashable) -> Any:
    """What ``finished`` holds for ``subject``, or ``None``."""
    shelf = _shelf()
    with shelf.cache_lock:
        return shelf.cache.get(_seen_here(subject), (None,))[0]


def part_of(comparison: Comparison, part: Hashable, build: Callable[[], T]) -> T:
    return finished((comparison.experiment, tuple(comparison.styles), part), build)
