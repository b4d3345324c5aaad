"""The fitted arms, and the bandit that they make."""

from dataclasses import dataclass
from typing import Any, Literal

from .table import Notice

Rewards = Literal["bernoulli", "gaussian"]


@dataclass(frozen=True)
class Arm:
    """``count`` is None where the table does not say how many observations there were."""

    name: str
    count: int | None
    mean: float
    sd: float


@dataclass(frozen=True)
class Fit:
    """``warnings`` are reasons to distrust the arms; ``notes`` say what was skipped or assumed."""

    rewards: Rewards
    arms: tuple[Arm, ...]
    warnings: tuple[Notice, ...] = ()
    notes: tuple[Notice, ...] = ()

    def bandit(self) -> dict[str, Any]:
        """The ``bandit`` part of an experiment document."""
        noise = {"noise": [arm.sd for arm in self.arms]} if self.rewards == "gaussian" else {}
        return {
            "rewards": self.rewards,
            "means": [arm.mean for arm in self.arms],
            **noise,
            "names": [arm.name for arm in self.arms],
        }
