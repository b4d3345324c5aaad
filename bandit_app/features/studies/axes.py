"""The properties of the world that a map can vary."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bandit_app.features.studies.document import grid_values
from bandit_app.features.studies.grids import first_grid
from bandit_app.text import names
from bandit_app.text.i18n import Texts, UserError
from bandit_core import Experiment
from bandit_core.document import checks
from bandit_core.document.bandit import Bandit
from bandit_core.document.checks import LARGEST
from bandit_core.document.errors import refusal
from bandit_core.document.own_bandit import WORLD_PREFIX
from bandit_core.document.parameters import Ranged

# Every number of the experiment or its bandit that is declared with a ``sweep``.
DECLARED = {
    name: parameter
    for name, parameter in (Experiment.parameters | Bandit.parameters).items()
    if isinstance(parameter, Ranged) and parameter.sweep
}
PROPERTIES = (*DECLARED, "gap")
AXIS_VALUES = 8  # at most, in the dashboard; more cells could not be read
HORIZONS = (3, 10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000, 300_000, 1_000_000)


@dataclass(frozen=True)
class Axis:
    """Checked on creation. A parameter of a plugin's world is checked once that world is known."""

    name: str
    values: tuple[float, ...]

    def __post_init__(self) -> None:
        if not (isinstance(self.name, str) and self.of_own_world):
            checks.choice("property", self.name, PROPERTIES)
        vars(self).update(values=grid_values("values", self.values, self._checked))

    @property
    def of_own_world(self) -> bool:
        return self.name.startswith(WORLD_PREFIX)

    def _checked(self, value: object) -> float:
        if self.of_own_world:
            return checks.number(self.name, value, -LARGEST, LARGEST)
        if self.name == "gap":
            return checks.number("gap", value, 0, LARGEST)
        checked: float = DECLARED[self.name].check(value)
        return checked

    @classmethod
    def first(cls, name: str, experiment: Experiment) -> "Axis":
        """Values on the scale of the experiment's own world."""
        bandit = experiment.bandit
        if name.startswith(WORLD_PREFIX):
            return cls(name, first_grid(bandit.numbers()[name], AXIS_VALUES))
        if name == "steps":
            return cls(name, HORIZONS[: max(sum(h <= experiment.steps for h in HORIZONS), 3)][-4:])
        if name == "gap":
            unit = 1 if bandit.bernoulli else min(float(f"{np.mean(bandit.noise) or 1:.1g}"), LARGEST)
            return cls(name, tuple(float(f"{unit * factor:.3g}") for factor in (0.05, 0.1, 0.2, 0.4, 0.8)))
        spread = np.std(bandit.means) if bandit.means else 0.3 if bandit.bernoulli else bandit.spread
        noise = np.mean(bandit.noise) or spread
        # These are in units of reward, so their declared values are multiplied to suit the bandit.
        scale = {"noise": noise, "center": noise, "spread": noise, "drift": spread}.get(name, 1)
        unit = min(float(f"{scale or 1:.1g}"), LARGEST / 4)
        return cls(name, tuple(float(f"{unit * value:.3g}") for value in DECLARED[name].sweep))

    def text(self, t: Texts, part: str, **values: object) -> str:
        """Its title (``axis``), a place on it (``at``) or the title of the regrets along it (``lines``)."""
        key = "own" if self.of_own_world else self.name
        return t(f"map.{key}.{part}", name=names.setting_label(t, self.name), **values)

    def on(self, experiment: Experiment) -> "Axis":
        """Without the values that this bandit cannot have. If too few are left, it takes its first values."""
        if self.of_own_world:
            parameter = experiment.bandit.numbers()[self.name]
            low, high = parameter.low, parameter.high
        elif self.name == "gap":
            low, high = 0, _widest_gap(experiment.bandit)
        else:
            return self
        kept = tuple(value for value in self.values if low <= value <= high)
        return Axis(self.name, kept) if len(kept) > 1 else Axis.first(self.name, experiment)

    def applied(self, experiment: Experiment, value: float) -> Experiment:
        bandit = experiment.bandit
        if self.name == "steps":
            return experiment.with_steps(int(value))
        if self.name == "arms":
            return replace(experiment, bandit=_with_arms(bandit, int(value)))
        if self.name == "gap":
            return replace(experiment, bandit=_with_gap(bandit, value))
        if self.of_own_world:
            checks.choice("property", self.name, properties_of(bandit, self.name))
        return replace(experiment, bandit=bandit.with_value(self.name, value))


def properties_of(bandit: Bandit, beside: str) -> list[str]:
    """Those that have an effect on this bandit when the other axis varies ``beside``."""
    has_gap = not bandit.ruled_out_by("means")
    numbers = (_with_gap(bandit, 0) if beside == "gap" and has_gap else bandit).numbers()
    own = [name for name, p in numbers.items() if name.startswith(WORLD_PREFIX) and len(first_grid(p)) > 1]
    declared = [name for name in DECLARED if name in Experiment.parameters or name in numbers]
    return own + declared + ["gap"] * has_gap


def _widest_gap(bandit: Bandit) -> float:
    return 1 if bandit.bernoulli else LARGEST


def _with_gap(bandit: Bandit, gap: float) -> Bandit:
    """The first arm leads all the others by ``gap``."""
    if gap > _widest_gap(bandit):
        raise UserError("map.gap.too_wide", gap=gap)
    middle = 0.5 if bandit.bernoulli else 0
    means = middle + gap / 2, *[middle - gap / 2] * (bandit.arms - 1)
    return replace(bandit, means=means, changes=None, names=None)


def _with_arms(bandit: Bandit, arms: int) -> Bandit:
    """Fixed means become their own evenly spaced quantiles, which keeps the best, the worst and the scale.

    Each new arm lies between two old ones, and stays between them when the means change.
    """
    if arms == bandit.arms:
        return bandit
    if other := bandit.ruled_out_by("arms"):
        raise refusal("arms", arms, "not_with", other=other)
    order, places = np.argsort(bandit.means or ()), np.linspace(0, bandit.arms - 1, arms)

    def spread(means: Sequence[float]) -> tuple[float, ...]:
        return tuple(np.interp(places, range(bandit.arms), np.take(means, order)).tolist())

    changes = bandit.changes and tuple(each._replace(means=spread(each.means)) for each in bandit.changes)
    means, noise = bandit.means and spread(bandit.means), float(np.mean(bandit.noise))
    return replace(bandit, arms=arms, means=means, changes=changes, names=None, noise=noise)
