"""A test as its owner plans it, in visitors and days."""

import math
from dataclasses import dataclass

from bandit_core.document import checks
from bandit_core.stats.intervals import MIN_RUNS

RANGES = {"visitors": (1, 10**9), "days": (1, 3650), "hours": (0, 24 * 365), "seeds": (MIN_RUNS, 100_000)}
MAX_DELAY_DAYS = 365
TRUTHS = ("uncertain", "fitted")


@dataclass(frozen=True)
class Plan:
    """``visitors`` come each day. ``hours`` pass between updates; 0 updates after every visitor."""

    visitors: int = 500
    days: int = 14
    hours: int = 24
    seeds: int = 1000
    delay_days: float = 0.0
    floor: float = 0.0
    stop: bool = False
    truth: str = "uncertain"

    def __post_init__(self) -> None:
        for name, (low, high) in RANGES.items():
            checks.whole(name, getattr(self, name), low, high)
        checks.number("delay_days", self.delay_days, 0, MAX_DELAY_DAYS)
        checks.number("floor", self.floor, 0, 0.5)
        checks.choice("truth", self.truth, TRUTHS)

    @property
    def steps(self) -> int:
        return self.visitors * self.days

    @property
    def batch(self) -> int:
        """The visitors between two updates."""
        return min(max(round(self.visitors * self.hours / 24), 1), self.steps)

    @property
    def updates(self) -> int:
        return -(-self.steps // self.batch)

    @property
    def delay(self) -> int:
        """In visitors, and a whole number of batches: an outcome waits for the next update."""
        waited = self.delay_days * (self.visitors if self.batch == 1 else 24 / self.hours)
        return min(math.ceil(round(waited, 6)), self.updates) * self.batch

    @property
    def learns(self) -> bool:
        """Whether any outcome is used before the last visitor has come."""
        return self.batch + self.delay < self.steps
