"""Settings that were given but have no effect. Stored documents hold some, so they are not refused."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from bandit_core.document.conditions import Condition
from bandit_core.document.experiment import Experiment
from bandit_core.document.parameters import Parameter


class NoEffectWarning(UserWarning):
    """A setting differs from its default, yet plays no part in the experiment."""


@dataclass(frozen=True)
class NoEffectSetting:
    position: int | None  # of its strategy, or None for a setting of the bandit
    parameter: Parameter[Any]
    condition: Condition

    @property
    def field(self) -> str:
        owner = "bandit" if self.position is None else f"strategies[{self.position}]"
        return f"{owner}.{self.parameter.name}"

    def __str__(self) -> str:
        return f"{self.field} has no effect {self.condition.text}"

    def reset(self, experiment: Experiment) -> Experiment:
        """``experiment`` without what has no effect, and so with the same results."""
        keep = self.condition.effective_part
        default = {self.parameter.name: keep(experiment) if keep else self.parameter.default}
        if self.position is None:
            return replace(experiment, bandit=replace(experiment.bandit, **default))
        strategies = list(experiment.strategies)
        strategies[self.position] = strategies[self.position].changed(**default)
        return replace(experiment, strategies=tuple(strategies))


def no_effect_settings(experiment: Experiment) -> Iterator[NoEffectSetting]:
    """Settings at their defaults are never reported, because a saved document lists them all."""
    owners: list[tuple[int | None, Any]] = [(None, experiment.bandit), *enumerate(experiment.strategies)]
    for position, owner in owners:
        subjects = {"bandit": experiment.bandit, "strategy": owner, "experiment": experiment}
        for name, parameter in owner.parameters.items():
            condition = next((s for s in parameter.no_effect if s.holds(subjects[s.about])), None)
            if condition and getattr(owner, name) != parameter.default:
                yield NoEffectSetting(position, parameter, condition)
