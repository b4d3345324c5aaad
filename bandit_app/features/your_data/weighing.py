"""A decision as a piece of work: for a thousand arms, or every date, it would stall the web process."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

from bandit_app.work.pieces import Piece, Progress
from bandit_core.ab_test.decision import Decision, decide
from bandit_core.ab_test.samples import Samples

SECONDS_PER_ARM = 0.0007


@dataclass(frozen=True)
class Weighing(Piece[Decision]):
    """Its value has no floor."""

    samples: Samples
    lower_is_better: bool

    @property
    def steps(self) -> int:
        return 1

    @property
    def seconds(self) -> float:
        return SECONDS_PER_ARM * self.samples.arms

    @property
    def group(self) -> str:
        return "weighing"

    @classmethod
    def compute(cls, pieces: Sequence[Self], progress: Progress = lambda share: None) -> list[Decision]:
        return [decide(piece.samples, 0, lower_is_better=piece.lower_is_better) for piece in pieces]


Weigh = Callable[[Sequence[Weighing]], list[Decision]]
