"""A map: the experiment played again in every world of a grid."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from bandit_app.features.studies.axes import AXIS_VALUES, PROPERTIES, Axis, properties_of
from bandit_app.features.studies.document import MOST_POINTS, VERSION, part, versioned, within
from bandit_app.text.i18n import UserError
from bandit_app.work import cost
from bandit_app.work.budget import CLICK_SECONDS
from bandit_app.work.pieces import Simulation, alone
from bandit_core import Experiment, Result
from bandit_core.document import checks
from bandit_core.engine.outcome import Outcome
from bandit_core.engine.recorders import NoNumberRecorder


class Cell(NamedTuple):
    column: int
    row: int
    experiment: Experiment
    result: Result | None = None  # None until every strategy has played


@dataclass(frozen=True)
class WorldMap:
    x: Axis
    y: Axis

    def __post_init__(self) -> None:
        if (count := len(self.x.values) * len(self.y.values)) > MOST_POINTS:
            raise UserError("map.too_many_worlds", count=count, most=MOST_POINTS)

    def for_the_page(self) -> "WorldMap":
        """Itself, unless it is larger than the dashboard shows."""
        if (count := max(len(self.x.values), len(self.y.values))) > AXIS_VALUES:
            raise UserError("tune.too_long_for_page", count=count, most=AXIS_VALUES)
        return self

    @classmethod
    def first(cls, experiment: Experiment) -> "WorldMap":
        """The world's main property against the horizon, shortened if that spares a click on Run."""
        offered = properties_of(experiment.bandit, "steps")
        wished = *(name for name in offered if name not in PROPERTIES), "noise", "arms", "delay"
        x = Axis.first(next(name for name in wished if name in offered), experiment)
        horizons = (experiment.with_steps(max(experiment.steps // cut, 1)) for cut in (1, 3, 10, 30))
        maps = [cls(x, Axis.first("steps", shortened)) for shortened in horizons]
        quick = (
            m for m in maps if sum(cost.seconds(c.experiment) for c in m.cells(experiment)) <= CLICK_SECONDS
        )
        return next(quick, maps[0])

    def on(self, experiment: Experiment) -> "WorldMap":
        """With another property in place of one that this bandit does not have."""

        def usable(axis: Axis, other: Axis) -> Axis:
            names = properties_of(experiment.bandit, other.name)
            spare = next(name for name in names if name != other.name)
            return axis if axis.name in names else Axis.first(spare, experiment)

        x = usable(self.x, self.y)
        y = usable(self.y, x)
        return WorldMap(x, y)

    def cells(self, experiment: Experiment) -> list[Cell]:
        """Row by row, from the lowest."""
        return [
            Cell(column, row, self._world(experiment, x, y))
            for row, y in enumerate(self.y.values)
            for column, x in enumerate(self.x.values)
        ]

    def _world(self, experiment: Experiment, x: float, y: float) -> Experiment:
        """In the order of ``PROPERTIES``, so that a gap is set once the number of arms is known."""
        for axis, value in sorted(((self.x, x), (self.y, y)), key=lambda each: _order(each[0].name)):
            experiment = axis.applied(experiment, value)
        return experiment

    @classmethod
    def from_dict(cls, document: object) -> "WorldMap":
        """Raises ``ExperimentError`` for the first thing wrong with ``document``."""
        document, axes = versioned("map", document, ("x", "y")), []
        for side in ("x", "y"):
            entry = part(f"map.{side}", document.get(side), ("property", "values"))
            with within(f"map.{side}"):
                values: Any = entry.get("values")
                axes.append(Axis(entry.get("property", ""), values))
        if axes[0].name == axes[1].name:
            checks.choice(
                "map.y.property", axes[1].name, [name for name in PROPERTIES if name != axes[0].name]
            )
        return cls(*axes)

    def to_dict(self) -> dict[str, Any]:
        axes = {side: {"property": a.name, "values": list(a.values)} for side, a in vars(self).items()}
        return {"version": VERSION, **axes}


def _order(name: str) -> int:
    return PROPERTIES.index(name) if name in PROPERTIES else -1


def cell_pieces(cells: Sequence[Cell]) -> list[Simulation]:
    pieces = []
    for cell in cells:
        unnamed = replace(cell.experiment, bandit=alone(cell.experiment, 0).bandit)  # once, not per strategy
        pieces += Simulation.each(unnamed, (NoNumberRecorder,))
    return pieces


def played(cells: Sequence[Cell], outcomes: Sequence[Outcome | None]) -> list[Cell]:
    """``outcomes`` follow ``cell_pieces``, with ``None`` for those still to come."""
    count, filled = len(outcomes) // len(cells), []
    for index, cell in enumerate(cells):
        arrived = tuple(outcome for outcome in outcomes[index * count : (index + 1) * count] if outcome)
        filled.append(
            cell._replace(result=Result(cell.experiment, arrived)) if len(arrived) == count else cell
        )
    return filled
