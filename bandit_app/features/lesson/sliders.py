"""The settings of an author's experiment that can be a step's slider."""

from dataclasses import dataclass, replace
from typing import Any

from bandit_app.features.lesson.step import Control
from bandit_app.text import names
from bandit_app.text.i18n import Texts
from bandit_core import Experiment
from bandit_core.document.bandit import Bandit
from bandit_core.document.parameters import Ranged, Whole

SIZES = ("steps", "runs")
MOST_GROWTH = 4  # of a size, so that the slider's far end stays near the work that the author saw


@dataclass(frozen=True)
class Setting:
    """One of a strategy, by its position, or else of the bandit or the experiment."""

    experiment: Experiment
    strategy: int | None
    name: str

    @property
    def _owner(self) -> Any:
        if self.strategy is not None:
            return self.experiment.strategies[self.strategy]
        return self.experiment if self.name in SIZES else self.experiment.bandit

    @property
    def value(self) -> Any:
        owner = self._owner
        return owner.value_of(self.name) if isinstance(owner, Bandit) else getattr(owner, self.name)

    @property
    def document(self) -> dict[str, Any]:
        return ({} if self.strategy is None else {"strategy": self.strategy}) | {"setting": self.name}

    def label(self, t: Texts) -> str:
        if self.strategy is None:
            return names.setting_label(t, self.name)
        owner = self._owner
        name = owner.label or names.title(t, owner)
        if sum((each.label or names.title(t, each)) == name for each in self.experiment.strategies) > 1:
            name += f" ({self.strategy + 1})"
        return f"{name}: {names.parameter_text(t, owner, self.name, 'symbol')}"

    def control(self) -> Control:
        owner, value = self._owner, self.value
        parameter = (owner.numbers() if isinstance(owner, Bandit) else owner.parameters)[self.name]
        low, high = parameter.slider
        if owner is self.experiment:
            high = min(high, MOST_GROWTH * value)
        low, high = min(low, value), max(high, value)
        return Control(self.label, value, low, high, parameter.log and low > 0, isinstance(parameter, Whole))

    def at(self, value: float) -> Experiment:
        experiment, change = self.experiment, dict[str, Any]({self.name: value})
        if self.strategy is not None:
            strategies = list(experiment.strategies)
            strategies[self.strategy] = self._owner.changed(**change)
            return replace(experiment, strategies=tuple(strategies))
        if self.name == "steps":
            return experiment.with_steps(int(value))
        if self.name == "runs":
            return replace(experiment, **change)
        return replace(experiment, bandit=experiment.bandit.with_value(self.name, value))


def settings_of(experiment: Experiment) -> list[Setting]:
    """Those that are one number and have an effect. The number of arms is part of too much else."""
    bandit = experiment.bandit
    settings = [
        Setting(experiment, position, parameter.name)
        for position, strategy in enumerate(experiment.strategies)
        for parameter in names.live_parameters(strategy, bandit)
        if isinstance(parameter, Ranged)
    ]
    settings += [Setting(experiment, None, name) for name in (*bandit.numbers(), *SIZES) if name != "arms"]
    return [setting for setting in settings if isinstance(setting.value, int | float)]
