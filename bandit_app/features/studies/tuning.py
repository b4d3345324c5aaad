"""Running a study: settings are chosen on the experiment's seeds, and judged on fresh ones."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from bandit_app.features.studies import grids
from bandit_app.features.studies.study import Study, Sweep
from bandit_app.work.pieces import Simulation, alone
from bandit_core import Experiment, Strategy
from bandit_core.document.experiment import MAX_SEED
from bandit_core.engine.outcome import Outcome
from bandit_core.engine.recorders import TOTALS_ONLY
from bandit_core.stats.intervals import Estimate
from bandit_core.stats.lock_in import Guard, regret_estimate
from bandit_core.stats.typical import Spread


class Trial(NamedTuple):
    """One setting's figures on the tuning seeds."""

    strategy: Strategy
    regret: Estimate
    reward: Estimate  # per step
    spread: Spread

    @classmethod
    def of(cls, strategy: Strategy, outcome: Outcome, experiment: Experiment) -> "Trial":
        steps, runs, regret, risk = (
            experiment.scored_steps,
            experiment.runs,
            outcome.regret,
            outcome.lock_in_risk,
        )
        guard = Guard.of(experiment, regret, risk)
        missed = guard.bad_run(runs) / steps, guard.good_run(runs) / steps
        reward = Estimate.of(outcome.total_reward / steps, missed=missed)
        return cls(strategy, regret_estimate(experiment, regret, risk), reward, Spread.of(regret))


@dataclass(frozen=True)
class SweepTrials:
    """A sweep's trials so far."""

    sweep: Sweep
    trials: tuple[Trial, ...]

    @property
    def complete(self) -> bool:
        return len(self.trials) == self.sweep.size

    @cached_property
    def best(self) -> Trial:
        """The lowest mean regret. Among equals, one inside the grid: a plateau is no reason to extend it."""
        return min(self.trials, key=lambda trial: (trial.regret.mean, len(self._edges_of(trial))))

    @property
    def edges(self) -> dict[str, int]:
        """The parameters whose best value may lie below (−1) or above (1) their grid."""
        return self._edges_of(self.best)

    def _edges_of(self, trial: Trial) -> dict[str, int]:
        sides = {
            name: grids.open_edge(self.sweep.parameter(name), values, trial.strategy.settings[name])
            for name, values in self.sweep.grids
        }
        return {name: side for name, side in sides.items() if side}


def trial_pieces(study: Study, experiment: Experiment) -> list[Simulation]:
    world = alone(experiment, 0)
    return [
        Simulation(replace(world, strategies=(strategy.changed(label=None),)), TOTALS_ONLY)
        for sweep in study.sweeps
        for strategy in sweep.settings()
    ]


def trials_of(study: Study, experiment: Experiment, outcomes: Iterable[Outcome | None]) -> list[SweepTrials]:
    """``outcomes`` follow ``trial_pieces``, with ``None`` for those still to come."""
    remaining, swept = iter(outcomes), []
    for sweep in study.sweeps:
        trials = (
            Trial.of(strategy, outcome, experiment)
            for strategy, outcome in zip(sweep.settings(), islice(remaining, sweep.size), strict=True)
            if outcome
        )
        swept.append(SweepTrials(sweep, tuple(trials)))
    return swept


def tuned_field(experiment: Experiment, swept: Sequence[SweepTrials]) -> Experiment:
    """Each sweep's best setting, on the next base seed: it shares no run with those that chose them."""
    strategies = tuple(found.best.strategy for found in swept)
    return replace(experiment, strategies=strategies, seed=(experiment.seed + 1) % (MAX_SEED + 1))
