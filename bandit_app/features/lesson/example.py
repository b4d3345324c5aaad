"""The worked example as a piece of work."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from bandit_app.work import cost
from bandit_app.work.pieces import ExperimentPiece, Progress
from bandit_core.engine.outcome import Outcome
from bandit_core.worked_example import worked_example


@dataclass(frozen=True)
class WorkedExample(ExperimentPiece[tuple[Outcome, ...]]):
    """Both strategies at once, because they read one stream. Only the experiment's seed matters."""

    @property
    def seconds(self) -> float:
        return cost.seconds(self.experiment)

    @classmethod
    def compute(cls, pieces: Sequence[Self], progress: Progress) -> Sequence[tuple[Outcome, ...]]:
        return [worked_example(piece.experiment.seed).outcomes for piece in pieces]
