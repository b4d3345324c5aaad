"""The bandit of an experiment: its arms and how they change."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from bandit_core import checks
from bandit_core.checks import LARGEST
from bandit_core.errors import refusal

MAX_ARMS = 1_000
MAX_STEPS = 1_000_000
REWARDS = ("gaussian", "bernoulli")


@dataclass(frozen=True)
class Bandit:
    """Checked on creation. ``docs/experiments.md`` gives the meaning of each field."""

    rewards: str = "gaussian"
    means: tuple[float, ...] | None = None
    arms: int = 10
    center: float = 0.0
    spread: float = 1.0
    noise: float | tuple[float, ...] = 1.0
    drift: float = 0.0
    shuffle_every: int = 0
    names: tuple[str, ...] | None = None
    batch: int = 1

    def __post_init__(self) -> None:
        checks.choice("rewards", self.rewards, REWARDS)
        means = self._checked_means()
        arms = checks.whole("arms", self.arms, 2, MAX_ARMS) if means is None else len(means)
        vars(self).update(
            means=means,
            arms=arms,
            center=checks.number("center", self.center, -LARGEST, LARGEST),
            spread=checks.number("spread", self.spread, 0, LARGEST),
            noise=self._checked_noise(arms),
            drift=checks.number("drift", self.drift, 0, LARGEST),
            shuffle_every=checks.whole("shuffle_every", self.shuffle_every, 0, MAX_STEPS),
            names=self._checked_names(arms),
            batch=checks.whole("batch", self.batch, 1, MAX_STEPS),
        )

    def _checked_means(self) -> tuple[float, ...] | None:
        if self.means is None:
            return None
        low, high = (0, 1) if self.bernoulli else (-LARGEST, LARGEST)
        means = checks.entries("means", self.means, 2, MAX_ARMS)
        return tuple(checks.number(f"means[{arm}]", mean, low, high) for arm, mean in enumerate(means))

    def _checked_noise(self, arms: int) -> float | tuple[float, ...]:
        if not checks.is_list(self.noise):
            return checks.number("noise", self.noise, 0, LARGEST)
        noise = checks.entries("noise", self.noise, arms, arms)
        return tuple(checks.number(f"noise[{arm}]", sd, 0, LARGEST) for arm, sd in enumerate(noise))

    def _checked_names(self, arms: int) -> tuple[str, ...] | None:
        if self.names is None:
            return None
        if self.means is None:
            raise refusal("names", self.names, "needs_means")
        names = checks.entries("names", self.names, arms, arms)
        return tuple(checks.text(f"names[{arm}]", name) for arm, name in enumerate(names))

    @classmethod
    def from_dict(cls, document: Mapping[str, Any]) -> "Bandit":
        checks.known_keys(document, [field.name for field in fields(cls)])
        bandit = cls(**document)
        if "arms" in document and checks.whole("arms", document["arms"], 2, MAX_ARMS) != bandit.arms:
            raise refusal("arms", document["arms"], "arms_of_means", arms=bandit.arms)
        return bandit

    def to_dict(self) -> dict[str, Any]:
        return {key: list(value) if isinstance(value, tuple) else value for key, value in vars(self).items()}

    @property
    def bernoulli(self) -> bool:
        return self.rewards == "bernoulli"

    @property
    def stationary(self) -> bool:
        return not self.drift and not self.shuffle_every

    @property
    def by_rank(self) -> bool:
        """Whether per-arm results are by rank, best first, because means differ between runs or move."""
        return self.means is None or not self.stationary

    def change_points(self, steps: int) -> range:
        """The steps before which the means are shuffled."""
        return range(self.shuffle_every, steps, self.shuffle_every) if self.shuffle_every else range(0)
