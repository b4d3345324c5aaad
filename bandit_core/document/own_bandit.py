"""A bandit whose arms come from a ``World`` of one's own."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from bandit_core.document import checks
from bandit_core.document.bandit import MAX_ARMS, Bandit
from bandit_core.document.errors import refusal
from bandit_core.document.misspelling import check_spelling
from bandit_core.document.parameters import Ranged
from bandit_core.world import METHODS, OPTIONAL, WORLD_KINDS, World

MAX_CONTEXT = 100
TIMING = ("batch", "delay")  # the settings of a bandit that hold in any world
WORLD_PREFIX = "world."  # sets a world's own parameter apart from a bandit's setting of the same name


@dataclass(frozen=True, repr=False)
class OwnBandit(Bandit):
    """``rewards`` and ``arms`` repeat what the world says. Nothing else may be assumed of its means."""

    world: World = field(kw_only=True)

    def __post_init__(self) -> None:
        world, name = self.world, type(self.world).__name__
        for method in METHODS:
            if not callable(getattr(type(world), method)):
                raise TypeError(f"{name}.{method} must be a method. If it holds data, give it another name")
        check_spelling(type(world), World, OPTIONAL)
        arms = checks.whole(f"{name}.arms", getattr(world, "arms", None), 2, MAX_ARMS)
        checks.whole(f"{name}.context_size", world.context_size, 0, MAX_CONTEXT)
        if type(world).context is not World.context and not world.context_size:
            raise refusal(f"{name}.context_size", 0, "whole", low=1, high=MAX_CONTEXT)
        vars(self).update(rewards="bernoulli" if world.bernoulli else "gaussian", arms=arms)
        super().__post_init__()

    @classmethod
    def from_dict(cls, document: Mapping[str, Any]) -> "OwnBandit":
        kind = document["kind"]
        if not isinstance(kind, str) or kind not in WORLD_KINDS:
            raise refusal("kind", kind, "world", options=", ".join(WORLD_KINDS) or "–")
        world = WORLD_KINDS[kind]
        checks.known_keys(document, ("kind", *world.parameters, *TIMING))
        settings = {name: document[name] for name in world.parameters if name in document}
        return cls(world=world(**settings), **{name: document[name] for name in TIMING if name in document})

    def to_dict(self) -> dict[str, Any]:
        return self.world.to_dict() | {name: getattr(self, name) for name in TIMING}

    def ruled_out_by(self, name: str) -> str | None:
        return None if name in TIMING else "kind"

    def numbers(self) -> dict[str, Ranged[Any]]:
        own = {WORLD_PREFIX + name: p for name, p in self.world.parameters.items() if isinstance(p, Ranged)}
        return own | super().numbers()

    def value_of(self, name: str) -> Any:
        return getattr(self.world if name.startswith(WORLD_PREFIX) else self, name.removeprefix(WORLD_PREFIX))

    def with_value(self, name: str, value: Any) -> Bandit:
        if name.startswith(WORLD_PREFIX):
            settings = self.world.settings | {name.removeprefix(WORLD_PREFIX): value}
            return replace(self, world=type(self.world)(**settings))
        return super().with_value(name, value)

    def concealed(self) -> Bandit:
        return replace(self, world=_Outline(self.world))

    @property
    def stationary(self) -> bool:
        return False

    @property
    def moves_every_step(self) -> bool:
        return True

    @property
    def contextual(self) -> bool:
        return bool(self.world.context_size)

    @property
    def context_size(self) -> int:
        return self.world.context_size or 1

    @property
    def same_noise_on_all_arms(self) -> bool:
        return False


class _Outline(World):
    """The sizes of a world, without its code or its settings."""

    def __init__(self, world: World) -> None:
        self.arms, self.context_size, self.bernoulli = world.arms, world.context_size, world.bernoulli


def bandit_from(document: Mapping[str, Any]) -> Bandit:
    return (OwnBandit if "kind" in document else Bandit).from_dict(document)
