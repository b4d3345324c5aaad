"""Making classes of one's own known to documents."""

from typing import TypeVar

from bandit_core.strategies import BUILT_IN, KINDS
from bandit_core.strategy import Strategy
from bandit_core.world import WORLD_KINDS, World

C = TypeVar("C", bound=type[Strategy] | type[World])


def register(strategy: C) -> C:
    """Let documents name a strategy or a world by its ``kind``. Works as a class decorator."""
    own: type[Strategy] | type[World] = strategy
    if issubclass(own, World):
        WORLD_KINDS[own.kind] = own
    elif KINDS.get(own.kind) in BUILT_IN:
        raise ValueError(f"the kind {own.kind!r} is built in; give {own.__name__} another")
    else:
        KINDS[own.kind] = own
    return strategy
