"""A test as its owner plans it, in visitors and days, and the experiment that simulates it."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace

from bandit_app.features.your_data.rivals import suited_strategies
from bandit_app.text.i18n import UserError
from bandit_app.work import cost
from bandit_core import Experiment
from bandit_core.bandit import MAX_STEPS, Bandit
from bandit_core.intervals import MIN_RUNS

RANGES = {"visitors": (1, 10**9), "days": (1, 3650), "hours": (0, 24 * 365), "seeds": (MIN_RUNS, 100_000)}


@dataclass(frozen=True)
class Plan:
    """``visitors`` come each day. ``hours`` pass between updates; 0 updates after every visitor."""

    visitors: int = 500
    days: int = 14
    hours: int = 24
    seeds: int = 200

    def __post_init__(self) -> None:
        for name, (low, high) in RANGES.items():
            if not low <= getattr(self, name) <= high:
                raise UserError("planner.out_of_range", low=low, high=high)

    @property
    def steps(self) -> int:
        return self.visitors * self.days

    @property
    def batch(self) -> int:
        return min(max(round(self.visitors * self.hours / 24), 1), self.steps)

    def experiment(self, arms: Bandit) -> Experiment:
        """The even split comes first. Raises ``UserError`` for more visitors than a run can have."""
        if self.steps > MAX_STEPS:
            fitting = MAX_STEPS // self.days
            raise UserError("planner.too_many_visitors", total=self.steps, limit=MAX_STEPS, fitting=fitting)
        bandit = replace(arms, batch=self.batch)
        return Experiment(suited_strategies(bandit, self.steps), bandit, self.steps, self.seeds)

    def check_budget(self, arms: Bandit, budget: float) -> None:
        """Raises ``UserError``, saying what would fit, if simulating takes over ``budget`` seconds."""

        def seconds(**changes: int) -> float:
            return cost.seconds(replace(self, **changes).experiment(arms))

        if seconds() <= budget:
            return
        visitors = _largest(range(1, self.visitors), lambda count: seconds(visitors=count) <= budget)
        seeds = _largest(range(MIN_RUNS, self.seeds), lambda count: seconds(seeds=count) <= budget)
        raise UserError(
            f"planner.over_budget.{'either' if visitors and seeds else 'visitors' if visitors else 'all'}",
            total=self.steps,
            seconds=round(seconds()),
            budget=budget,
            visitors=visitors,
            seeds=seeds,
        )


def _largest(counts: range, fits: Callable[[int], bool]) -> int:
    """The last count that fits, rounded down to two digits; 0 if none does."""
    fitting = counts[: bisect_left(counts, True, key=lambda count: not fits(count))]
    if not fitting:
        return 0
    unit: int = 10 ** max(len(str(fitting[-1])) - 2, 0)
    return fitting[-1] // unit * unit
