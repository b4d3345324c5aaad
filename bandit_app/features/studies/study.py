"""A parameter study: which strategies to tune, and the values to try. The world comes from an experiment."""

import math
import re
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, NamedTuple

from bandit_app import links
from bandit_app.features.studies import grids
from bandit_app.features.studies.document import MOST_POINTS, VERSION, grid_values, part, versioned, within
from bandit_app.text.i18n import UserError
from bandit_core import Experiment, ExperimentError, Strategy
from bandit_core.document import checks
from bandit_core.document.bandit import Bandit
from bandit_core.document.experiment import MAX_STRATEGIES
from bandit_core.document.parameters import Ranged

MOST_GRIDS = 2
PAGE_SETTINGS = 300


class Grid(NamedTuple):
    name: str
    values: tuple[float, ...]


@dataclass(frozen=True)
class Sweep:
    """One strategy, at every combination of its grids' values. Checked on creation."""

    strategy: Strategy
    grids: tuple[Grid, ...] = ()

    def __post_init__(self) -> None:
        checks.entries("grids", [grid.name for grid in self.grids], 0, MOST_GRIDS)
        vars(self).update(grids=tuple(self._checked(grid) for grid in self.grids))

    def _checked(self, grid: Grid) -> Grid:
        parameter = self.parameter(grid.name)

        def check(value: object) -> Any:
            return parameter.check(checks.number(grid.name, value, parameter.low, parameter.high))

        return Grid(grid.name, grid_values(grid.name, grid.values, check))

    def parameter(self, name: str) -> Ranged[Any]:
        ranged = {key: p for key, p in self.strategy.parameters.items() if isinstance(p, Ranged)}
        return ranged[checks.choice("grids", name, ranged)]

    @classmethod
    def first(cls, strategy: Strategy, bandit: Bandit) -> "Sweep":
        """A sweep of the strategy's main parameter, if it has one."""
        return cls(strategy).over([parameter.name for parameter in grids.sweepable(strategy, bandit)[:1]])

    def over(self, names: list[str]) -> "Sweep":
        """With grids for these parameters. A label that quotes one's value would turn false, so it goes."""
        known = dict(self.grids)
        chosen = (Grid(name, known.get(name) or grids.first_grid(self.parameter(name))) for name in names)
        quoted = re.findall(r"(?<![\w.,])\d+(?:[.,]\d+)?", self.strategy.label or "")
        stale = {float(word.replace(",", ".")) for word in quoted} & {
            self.strategy.settings[n] for n in names
        }
        return Sweep(self.strategy.changed(label=None) if stale else self.strategy, tuple(chosen))

    def with_values(self, name: str, values: tuple[float, ...]) -> "Sweep":
        return replace(self, grids=tuple(Grid(name, values) if g.name == name else g for g in self.grids))

    def on(self, bandit: Bandit) -> "Sweep":
        """Without the grids that make no difference on this bandit."""
        live = {parameter.name for parameter in grids.sweepable(self.strategy, bandit)}
        return replace(self, grids=tuple(grid for grid in self.grids if grid.name in live))

    @property
    def base(self) -> Strategy:
        """The strategy with its swept parameters at their defaults, so that only fixed ones set it apart."""
        return self.strategy.changed(**{name: self.parameter(name).default for name, _ in self.grids})

    @property
    def size(self) -> int:
        return math.prod(len(grid.values) for grid in self.grids)

    def settings(self) -> list[Strategy]:
        """The last grid varies fastest."""
        names, combinations = [grid.name for grid in self.grids], product(*(g.values for g in self.grids))
        return [self.strategy.changed(**dict(zip(names, values, strict=True))) for values in combinations]


@dataclass(frozen=True)
class Study:
    sweeps: tuple[Sweep, ...]

    def __post_init__(self) -> None:
        checks.entries("sweeps", self.sweeps, 1, MAX_STRATEGIES)
        if self.size > MOST_POINTS:
            raise UserError("tune.too_many_settings", count=self.size, most=MOST_POINTS)

    def for_the_page(self) -> "Study":
        """Itself, unless it is larger than the dashboard shows."""
        longest = max((len(grid.values) for sweep in self.sweeps for grid in sweep.grids), default=0)
        if longest > grids.PAGE_VALUES:
            raise UserError("tune.too_long_for_page", count=longest, most=grids.PAGE_VALUES)
        if self.size > PAGE_SETTINGS:
            raise UserError("tune.too_many_settings", count=self.size, most=PAGE_SETTINGS)
        return self

    @property
    def size(self) -> int:
        return sum(sweep.size for sweep in self.sweeps)

    @classmethod
    def first(cls, experiment: Experiment) -> "Study":
        """The experiment's strategies. Those that differ only in what is swept are one sweep."""
        sweeps: dict[Strategy, Sweep] = {}
        for strategy in experiment.strategies:
            sweep = Sweep.first(strategy, experiment.bandit)
            sweeps.setdefault(sweep.base.changed(label=None), sweep)
        return cls(tuple(sweeps.values()))

    def on(self, bandit: Bandit) -> "Study":
        return Study(tuple(sweep.on(bandit) for sweep in self.sweeps))

    @classmethod
    def from_dict(cls, document: object) -> "Study":
        """Raises ``ExperimentError`` or ``UserError`` for the first thing wrong with ``document``."""
        listed = versioned("study", document, ("sweeps",)).get("sweeps")
        with within("study"):
            entries = checks.entries("sweeps", listed, 1, MAX_STRATEGIES)
            return cls(tuple(_read_sweep(f"sweeps[{i}]", entry) for i, entry in enumerate(entries)))

    def to_dict(self) -> dict[str, Any]:
        sweeps = [
            {
                "strategy": links.compact_strategy(sweep.strategy),
                "grids": {name: list(values) for name, values in sweep.grids},
            }
            for sweep in self.sweeps
        ]
        return {"version": VERSION, "sweeps": sweeps}


def _read_sweep(name: str, entry: object) -> Sweep:
    document = part(name, entry, ("strategy", "grids"))
    with within(name):
        listed = checks.mapping("grids", document.get("grids", {}))
        return Sweep(_read_strategy(document.get("strategy")), tuple(Grid(*item) for item in listed.items()))


def _read_strategy(document: object) -> Strategy:
    try:
        return Experiment.from_dict({"strategies": [document]}).strategies[0]
    except ExperimentError as error:
        field = error.field.replace("strategies[0]", "strategy", 1)
        raise ExperimentError(field, error.value, error.rule, error.limits) from None
