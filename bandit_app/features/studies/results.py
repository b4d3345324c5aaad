"""A finished study or map, and its numbers as rows and as JSON. Neither depends on the language."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from bandit_app.exports.spreadsheets import Rows, summary_rows
from bandit_app.features.studies import saved
from bandit_app.features.studies.study import Study
from bandit_app.features.studies.tuning import SweepTrials
from bandit_app.features.studies.world_map import Cell, WorldMap
from bandit_core import Experiment, Result
from bandit_core.stats.intervals import Estimate


def _with_bounds(estimate: Estimate | None) -> list[float | None]:
    low, high = (estimate and estimate.interval) or (None, None)
    return [estimate.mean if estimate else None, low, high]


@dataclass(frozen=True, eq=False)
class TuneResult:
    """``fresh`` holds each sweep's best setting, played again on seeds that had no part in the choice."""

    experiment: Experiment
    study: Study
    swept: Sequence[SweepTrials]
    fresh: Result

    def rows(self) -> Rows:
        """A row per setting. Only the best of each sweep has figures on fresh seeds."""
        parameters = list(dict.fromkeys(grid.name for sweep in self.study.sweeps for grid in sweep.grids))
        regrets = [f"{seeds}regret{end}" for seeds in ("", "fresh_") for end in ("", "_low", "_high")]
        yield [
            "label",
            *parameters,
            "mean_reward",
            *regrets[:3],
            "best",
            *regrets[3:],
            *self.fresh.spreads[0].named(),
        ]
        field = replace(self.experiment, strategies=tuple(sweep.base for sweep in self.study.sweeps))
        for label, found, fresh in zip(field.labels(), self.swept, self.fresh.regrets, strict=True):
            for trial in found.trials:
                values = {name: trial.strategy.settings[name] for name, _ in found.sweep.grids}
                best = trial is found.best
                yield [
                    label,
                    *map(values.get, parameters),
                    trial.reward.mean,
                    *_with_bounds(trial.regret),
                    int(best),
                    *_with_bounds(fresh if best else None),
                    *trial.spread,
                ]

    def summary(self) -> dict[str, Any]:
        sweeps = [
            {
                "trials": [
                    {
                        "strategy": trial.strategy.to_dict(),
                        "mean_reward": trial.reward.mean,
                        "regret": trial.regret.mean,
                        "regret_ci": trial.regret.interval,
                        **trial.spread.named(),
                    }
                    for trial in found.trials
                ],
                "best": found.trials.index(found.best),
                "at_edge": found.edges,
            }
            for found in self.swept
        ]
        return self.document() | {"sweeps": sweeps, "fresh": self.fresh.summary()}

    def document(self) -> dict[str, Any]:
        return saved.to_document(self.experiment, self.study)


@dataclass(frozen=True, eq=False)
class MapResult:
    experiment: Experiment
    world_map: WorldMap
    cells: Sequence[Cell]

    def played(self) -> list[tuple[dict[str, float], Result]]:
        """Each cell's values of the two axes, with its result."""
        x, y = self.world_map.x, self.world_map.y
        return [
            ({x.name: x.values[cell.column], y.name: y.values[cell.row]}, cell.result)
            for cell in self.cells
            if cell.result
        ]

    def rows(self) -> Rows:
        """A row per world and strategy. The pulls are left out, because worlds differ in their arms."""
        for position, (place, result) in enumerate(self.played()):
            header, *rows = summary_rows(result, with_pulls=False)
            if not position:
                yield [*place, *header]
            yield from ([*place.values(), *row] for row in rows)

    def summary(self) -> dict[str, Any]:
        cells = [place | {"result": result.summary()} for place, result in self.played()]
        return self.document() | {"cells": cells}

    def document(self) -> dict[str, Any]:
        return saved.to_document(self.experiment, self.world_map)
