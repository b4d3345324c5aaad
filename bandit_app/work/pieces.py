"""The units of work. A piece is its own cache key, so it holds all that affects its value and no more."""

import warnings
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, Self, TypeVar

from bandit_app.work import cost
from bandit_core import Experiment, NoEffectWarning, simulate
from bandit_core.engine.outcome import Outcome
from bandit_core.engine.recorders import FOR_CHARTS, Recorders
from bandit_core.engine.trace import Trace, trace_run

T = TypeVar("T")
Progress = Callable[[float], None]


@dataclass(frozen=True)
class Piece(Generic[T]):
    """Work with one value. It is computed in a worker, so its module must not need Streamlit."""

    @property
    def steps(self) -> int:
        raise NotImplementedError

    @property
    def seconds(self) -> float:
        raise NotImplementedError

    @property
    def kept_runs(self) -> int:
        """How many runs have their final figures in the value. The budget limits their total."""
        return 0

    @property
    def group(self) -> Hashable:
        """Pieces with equal group are computed together."""
        return self

    @classmethod
    def compute(cls, pieces: Sequence[Self], progress: Progress) -> Sequence[T]:
        raise NotImplementedError


@dataclass(frozen=True)
class ExperimentPiece(Piece[T]):
    """Work on an experiment of one strategy."""

    experiment: Experiment

    @property
    def steps(self) -> int:
        return self.experiment.steps


def alone(experiment: Experiment, position: int) -> Experiment:
    """One strategy of ``experiment``, without labels and names, so that renaming needs no new simulation."""
    strategy = experiment.strategies[position].changed(label=None)
    bandit = replace(experiment.bandit, names=None) if experiment.bandit.names else experiment.bandit
    return replace(experiment, strategies=(strategy,), bandit=bandit)


@dataclass(frozen=True)
class Simulation(ExperimentPiece[Outcome]):
    recorders: Recorders = FOR_CHARTS

    @classmethod
    def each(cls, experiment: Experiment, recorders: Recorders = FOR_CHARTS) -> list[Self]:
        return [cls(alone(experiment, position), recorders) for position in range(len(experiment.strategies))]

    @property
    def seconds(self) -> float:
        return cost.seconds(self.experiment)

    @property
    def kept_runs(self) -> int:
        return self.experiment.runs

    @property
    def group(self) -> Hashable:
        experiment = self.experiment
        sizes = experiment.steps, experiment.runs, experiment.seed, experiment.score_from
        return experiment.bandit, *sizes, *self.recorders

    @classmethod
    def compute(cls, pieces: Sequence[Self], progress: Progress) -> Sequence[Outcome]:
        first, *others = pieces
        joining = [piece.experiment.strategies[0] for piece in others]
        with warnings.catch_warnings(action="ignore", category=NoEffectWarning):  # the page says it
            result = simulate(
                first.experiment, strategies=joining, progress=progress, recorders=first.recorders
            )
        return result.outcomes


@dataclass(frozen=True)
class Tracing(ExperimentPiece[Trace]):
    """One run, recorded at ``frames`` (steps counted from 0, in order)."""

    run: int
    frames: tuple[int, ...] | range

    @classmethod
    def of(cls, experiment: Experiment, position: int, run: int, frames: tuple[int, ...] | range) -> Self:
        return cls(replace(alone(experiment, position), runs=run + 1), run, frames)

    @property
    def seconds(self) -> float:
        return cost.seconds(replace(self.experiment.with_steps(self.frames[-1] + 1), runs=1))

    @classmethod
    def compute(cls, pieces: Sequence[Self], progress: Progress) -> Sequence[Trace]:
        return [trace_run(piece.experiment, 0, piece.run, piece.frames, progress) for piece in pieces]
