"""The queues in which jobs wait for a worker. Visitors take turns, however much each has asked for."""

import threading
import time
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

from bandit_app import settings
from bandit_app.text.i18n import UserError
from bandit_app.work.pieces import Piece
from bandit_app.work.setback import Setback
from bandit_app.work.worker import Worker

# The work that may wait in one lane, in multiples of the largest job.
VISITOR_BUDGETS = 2
LANE_BUDGETS = 5
# A job moves to the slowest lane after this many seconds, plus this many times its lane's ``seconds``.
STAY_SECONDS = 2
STAY_ESTIMATES = 5


@dataclass(eq=False)
class Job:
    pieces: list[Piece[Any]]
    lane: "Lane"
    visitor: Hashable
    watchers: int = 0
    left_at: float = 0.0
    share: float = 0.0
    values: dict[Piece[Any], Any] = field(default_factory=dict)
    error: UserError | None = None
    finished: threading.Event = field(default_factory=threading.Event)

    def __post_init__(self) -> None:
        self.seconds = sum(piece.seconds for piece in self.pieces)

    @property
    def abandoned(self) -> bool:
        return not self.watchers and time.monotonic() - self.left_at >= self.lane.patience


@dataclass(eq=False)
class Lane:
    """A queue for requests of up to ``seconds``. A job outlives its last visitor by ``patience`` seconds."""

    seconds: float
    workers: int
    niceness: int
    patience: float
    waiting: list[Job] = field(default_factory=list)
    running: list[Job] = field(default_factory=list)

    def __post_init__(self) -> None:
        # The last to finish is taken first, so a lone visitor never waits for a second process to start.
        self.free_workers = [Worker(self.niceness) for _ in range(self.workers)]

    @property
    def longest_stay(self) -> float:
        return STAY_SECONDS + STAY_ESTIMATES * self.seconds

    def check_room(self, visitor: Hashable, seconds: float) -> None:
        """Raises ``Setback`` if ``seconds`` more would make the wait unreasonable."""
        wanted = [job for job in (*self.running, *self.waiting) if job.watchers]
        own = sum(job.seconds for job in wanted if job.visitor == visitor)
        total, budget = sum(job.seconds * (1 - job.share) for job in wanted), settings.budget_seconds()
        if own and visitor is not None and own + seconds > VISITOR_BUDGETS * budget:
            raise Setback("work.own_queue_full", seconds=round(own))
        if total and total + seconds > LANE_BUDGETS * budget:
            raise Setback("work.queue_full", seconds=round(total))

    def add(self, job: Job) -> None:
        """A visitor's n-th job goes behind everyone's n-th job, and before anyone's later ones."""
        turns = Counter(other.visitor for other in self.running)
        own = turns[job.visitor] + sum(other.visitor == job.visitor for other in self.waiting)
        for position, other in enumerate(self.waiting):
            if turns[other.visitor] > own:
                self.waiting.insert(position, job)
                return
            turns[other.visitor] += 1
        self.waiting.append(job)
