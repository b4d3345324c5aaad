"""The bandit of an experiment: its arms, how they change, and when strategies hear of their rewards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bandit_core.document import checks
from bandit_core.document.arm_parameters import MAX_ARMS as MAX_ARMS
from bandit_core.document.arm_parameters import MAX_STEPS as MAX_STEPS
from bandit_core.document.arm_parameters import (
    ArmCount,
    BetaShape,
    Change,
    Changes,
    Means,
    Names,
    NumberPerArm,
    Segment,
    Segments,
)
from bandit_core.document.checks import LARGEST
from bandit_core.document.conditions import ON_BERNOULLI, ON_GAUSSIAN, WITH_MEANS, WITHOUT_MEANS, Condition
from bandit_core.document.errors import refusal
from bandit_core.document.parameters import Choice, Flag, Number, Ranged, Whole
from bandit_core.document.settings import Settings, setting

REWARDS = ("gaussian", "bernoulli")
NOISE_SHAPES = ("normal", "heavy", "skewed")
MAX_FEATURES = 20
NO_SHUFFLE_REACHED = Condition(
    "short_run", "in a run this short", "experiment", lambda e: e.bandit.shuffle_every >= e.steps
)
CHANGE_AFTER_THE_END = Condition(
    "after_the_end",
    "after the last step",
    "experiment",
    lambda e: e.bandit.changes and e.bandit.changes[-1].step >= e.steps,
    lambda e: [change for change in e.bandit.changes if change.step < e.steps],
)


@dataclass(frozen=True, repr=False)
class Bandit(Settings):
    """Checked on creation. ``docs/experiments.md`` gives the meaning of each field.

    A number with a ``sweep`` is offered as an axis of the map, and those are its first values. Its texts
    there go in the map's ``messages/map.toml``.
    """

    rewards: str = setting(Choice(*REWARDS))
    means: tuple[float, ...] | None = setting(Means(None))
    segments: tuple[Segment, ...] | None = setting(Segments(None), by_keyword=True)
    arms: int = setting(ArmCount(10, 2, MAX_ARMS, log=True, sweep=(2, 5, 10, 20)))
    center: float = setting(
        Number(0.0, -LARGEST, LARGEST, slider=(-5, 5), sweep=(-4, 0, 4), no_effect=(ON_BERNOULLI, WITH_MEANS))
    )
    spread: float = setting(
        Number(1.0, 0, LARGEST, slider=(0, 5), sweep=(0.1, 0.3, 1, 3), no_effect=(ON_BERNOULLI, WITH_MEANS))
    )
    noise: float | tuple[float, ...] = setting(
        NumberPerArm(1.0, 0, LARGEST, slider=(0, 10), sweep=(0.25, 0.5, 1, 2, 4), no_effect=(ON_BERNOULLI,))
    )
    drift: float = setting(Number(0.0, 0, LARGEST, slider=(0, 0.1), sweep=(0, 0.01, 0.03, 0.1)))
    shuffle_every: int = setting(
        Whole(0, 0, MAX_STEPS, slider=(0, 2500), sweep=(30, 100, 300, 1000), no_effect=(NO_SHUFFLE_REACHED,))
    )
    names: tuple[str, ...] | None = setting(Names(None))
    batch: int = setting(Whole(1, 1, MAX_STEPS, slider=(1, 1000), log=True, sweep=(1, 10, 30, 100)))
    delay: int = setting(Whole(0, 0, MAX_STEPS, slider=(0, 500), sweep=(0, 10, 30, 100)))
    changes: tuple[Change, ...] | None = setting(Changes(None, no_effect=(CHANGE_AFTER_THE_END,)))
    beta_shape: tuple[float, ...] = setting(BetaShape(no_effect=(ON_GAUSSIAN, WITH_MEANS)))
    shuffle_start: bool = setting(Flag(False, no_effect=(WITHOUT_MEANS,)))
    noise_shape: str = setting(Choice(*NOISE_SHAPES))
    features: int = setting(Whole(0, 0, MAX_FEATURES, slider=(1, MAX_FEATURES), sweep=(1, 2, 4, 8)))

    def __post_init__(self) -> None:
        super().__post_init__()
        for name, parameter in self.parameters.items():
            value = getattr(self, name)
            given = name not in ("rewards", "arms") and value != parameter.default
            if given and (other := self.ruled_out_by(name)):
                raise refusal(name, _as_json(value), "not_with", other=other)

    def ruled_out_by(self, name: str) -> str | None:
        """The key whose value leaves the setting ``name`` without a meaning, if there is one."""
        if self.bernoulli and name in ("noise_shape", "features"):
            return 'rewards = "bernoulli"'
        if self.segments and name in ("means", "arms", "features", "drift", "shuffle_every", "changes"):
            return "segments"
        if self.features and name in ("means", "drift", "shuffle_every", "changes"):
            return "features"
        return None

    def offers(self, name: str) -> bool:
        """Whether a control or a map can vary this setting, and to some effect."""
        return self.parameters[name].suits(self) and not self.ruled_out_by(name)

    def numbers(self) -> dict[str, Ranged[Any]]:
        """What a slider or a map's axis can vary, by the names that ``value_of`` and ``with_value`` take."""
        return {
            name: parameter
            for name, parameter in self.parameters.items()
            if isinstance(parameter, Ranged) and self.offers(name) and (name != "features" or self.features)
        }

    def value_of(self, name: str) -> Any:
        return getattr(self, name)

    def with_value(self, name: str, value: Any) -> "Bandit":
        return replace(self, **{name: value})

    def concealed(self) -> "Bandit":
        """Only what a strategy may know: the sizes, the kind of reward and when it is told."""
        segments = self.segments and (Segment("", 1.0, (0.0,) * self.arms),) * len(self.segments)
        public: dict[str, Any] = {
            name: getattr(self, name) for name in ("arms", "batch", "delay", "features")
        }
        return Bandit(self.rewards, segments=segments, **public)

    @classmethod
    def from_dict(cls, document: Mapping[str, Any]) -> "Bandit":
        checks.known_keys(document, cls.parameters)
        bandit = cls(**document)
        if "arms" in document and cls.parameters["arms"].check(document["arms"]) != bandit.arms:
            raise refusal("arms", document["arms"], "arms_of_means", arms=bandit.arms)
        return bandit

    def to_dict(self) -> dict[str, Any]:
        return {name: _as_json(getattr(self, name)) for name in self.parameters}

    @property
    def bernoulli(self) -> bool:
        return self.rewards == "bernoulli"

    @property
    def stationary(self) -> bool:
        return not self.drift and not self.shuffle_every and not self.changes

    @property
    def lists_means(self) -> bool:
        return bool(self.means or self.segments)

    @property
    def contextual(self) -> bool:
        """Whether visitors differ, so that the means depend on who has come."""
        return bool(self.segments or self.features)

    @property
    def context_size(self) -> int:
        """The numbers that describe a visitor. Where visitors do not differ, that is a single 1."""
        return len(self.segments) if self.segments else self.features + 1

    @property
    def moves_every_step(self) -> bool:
        return bool(self.drift or self.contextual)

    @property
    def same_noise_on_all_arms(self) -> bool:
        """Whether a step's luck adds the same to the reward, whichever arm is pulled."""
        return not self.bernoulli and (not isinstance(self.noise, tuple) or len(set(self.noise)) == 1)

    @property
    def fixed_means(self) -> bool:
        """Whether every run has the listed means throughout, though perhaps in an order of its own."""
        return self.means is not None and self.stationary

    @property
    def same_in_every_run(self) -> bool:
        """Whether all runs have the same means at every step."""
        return self.means is not None and not (self.drift or self.shuffle_every or self.shuffle_start)

    @property
    def by_rank(self) -> bool:
        """Whether per-arm results are by rank, best first, because means differ between runs or move."""
        return not (self.same_in_every_run and self.stationary)

    @property
    def tells_at_once(self) -> bool:
        return self.batch == 1 and not self.delay

    def told_steps(self, t: int) -> int:
        """How many steps a strategy has been told of when it chooses at step ``t``."""
        return max(t - t % self.batch - self.delay, 0)

    def shuffle_points(self, steps: int) -> range:
        return range(self.shuffle_every, steps, self.shuffle_every) if self.shuffle_every else range(0)

    def change_points(self, steps: int) -> Sequence[int]:
        """The steps before which the means jump, by a listed change or a shuffle."""
        listed = [change.step for change in self.changes or () if change.step < steps]
        return sorted({*listed, *self.shuffle_points(steps)}) if listed else self.shuffle_points(steps)


def _as_json(value: Any) -> Any:
    if isinstance(value, Change | Segment):
        return value._asdict() | {"means": list(value.means)}
    return [_as_json(entry) for entry in value] if isinstance(value, tuple) else value
