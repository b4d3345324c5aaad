"""The strategies that a document can name. A built-in one is a file here, named after its kind."""

import importlib
import pkgutil
from collections.abc import Iterator
from typing import Any, TypeVar

from bandit_core.strategy import Strategy

S = TypeVar("S", bound=type[Strategy])


def _built_in() -> Iterator[type[Strategy]]:
    for module in pkgutil.iter_modules(__path__):
        for value in vars(importlib.import_module(f"{__name__}.{module.name}")).values():
            if isinstance(value, type) and vars(value).get("kind") == module.name:
                yield value


BUILT_IN = tuple(sorted(_built_in(), key=lambda strategy: strategy.list_order))
KINDS = {strategy.kind: strategy for strategy in BUILT_IN}


def __getattr__(name: str) -> Any:
    """The built-in classes by name, as in ``from bandit_core.strategies import UCB1``."""
    for strategy in BUILT_IN:
        if strategy.__name__ == name:
            return strategy
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def register(strategy: S) -> S:
    """Let documents name ``strategy`` by its ``kind``. Works as a class decorator."""
    if KINDS.get(strategy.kind) in BUILT_IN:
        raise ValueError(f"the kind {strategy.kind!r} is built in; give {strategy.__name__} another")
    KINDS[strategy.kind] = strategy
    return strategy
