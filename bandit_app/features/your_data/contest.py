"""The rivals of a plan, the work of forecasting them, and what that work costs."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from bandit_app.features.your_data.fitted_arms import FittedArms
from bandit_app.features.your_data.rivals import TEST_SHARE, suited_strategies
from bandit_app.text.i18n import UserError
from bandit_app.work import cost
from bandit_app.work.pieces import Piece, Progress
from bandit_core import Experiment, Strategy
from bandit_core.ab_test.forecast import Forecast
from bandit_core.ab_test.plan import Plan
from bandit_core.ab_test.planner import FixedTest, Rule, forecast, shard_width
from bandit_core.ab_test.samples import Samples, beta_prior, pooled_rate
from bandit_core.document.bandit import MAX_STEPS, Bandit
from bandit_core.document.checks import LARGEST
from bandit_core.stats.intervals import MIN_RUNS
from bandit_core.strategies.explore_then_commit import ExploreThenCommit
from bandit_core.strategies.thompson import Thompson
from bandit_core.strategies.ucb1 import UCB1
from bandit_core.strategies.uniform import Uniform

# Nanoseconds for one update of the batch players, Thompson sampling's and UCB1's together.
PER_SHARD, PER_ARM_AND_SEED = 500_000, 1700
STOP_CHECK = 0.3  # of an update
ASSUMED_COUNT = 1e6  # where a table gives rates alone


def usual_truth(arms: FittedArms) -> str:
    return "uncertain" if arms.samples.counts else "fitted"


def _with_decides_prior(samples: Samples) -> Thompson:
    """To three digits, which is how its settings are shown."""
    counts = np.array(samples.counts or [ASSUMED_COUNT] * samples.arms, float)
    prior = beta_prior(float(pooled_rate(counts, np.array(samples.means))))
    successes, failures = (min(float(f"{count:.3g}"), LARGEST) for count in prior)
    return Thompson(prior_successes=successes, prior_failures=failures)


@dataclass(frozen=True)
class Contest(Piece[dict[str, Forecast]]):
    """Its value holds a forecast for each kind in ``rules``."""

    samples: Samples
    lower_is_better: bool
    classic_size: int | None
    plan: Plan

    @classmethod
    def of(cls, arms: FittedArms, plan: Plan) -> Self:
        """Raises ``UserError`` for a plan that cannot be played on these arms."""
        arms.check_floor(plan.floor)
        if plan.truth == "uncertain" and arms.samples.counts is None:
            raise UserError("planner.needs_counts")
        if plan.updates > MAX_STEPS:
            fitting = MAX_STEPS // plan.days
            raise UserError("planner.too_many_visitors", total=plan.steps, limit=MAX_STEPS, fitting=fitting)
        return cls(arms.samples, arms.lower_is_better, arms.classic_size, plan)

    @property
    def merits(self) -> Samples:
        """The samples, turned so that higher is better."""
        return self.samples.flipped() if self.lower_is_better else self.samples

    @property
    def bandit(self) -> Bandit:
        samples = self.merits
        return (
            Bandit("bernoulli", samples.means)
            if samples.bernoulli
            else Bandit(means=samples.means, noise=samples.sds)
        )

    @property
    def rules(self) -> dict[str, Rule]:
        _, thompson, ucb, _ = suited_strategies(self.bandit, 1)
        assert isinstance(thompson, Thompson) and isinstance(ucb, UCB1)
        if self.samples.bernoulli:
            thompson = _with_decides_prior(self.merits)
        return {
            "uniform": FixedTest(self.plan.steps),
            "thompson": thompson,
            "ucb1": ucb,
            "explore_then_commit": FixedTest(max(1, round(TEST_SHARE * self.plan.steps / self.samples.arms))),
            "fixed_test": FixedTest(self.classic_size or self.plan.steps),
        }

    @property
    def strategies(self) -> dict[str, Strategy]:
        """The rules as Compare plays them."""
        return {
            kind: ExploreThenCommit(pulls_per_arm=min(rule.visitors_per_arm, MAX_STEPS))
            if isinstance(rule, FixedTest)
            else rule
            for kind, rule in self.rules.items()
        } | {"uniform": Uniform()}

    @property
    def steps(self) -> int:
        return self.plan.steps

    @property
    def kept_runs(self) -> int:
        return self.plan.seeds * len(self.rules)

    @property
    def seconds(self) -> float:
        plan, arms = self.plan, self.samples.arms
        shards = -(-plan.seeds // shard_width(arms, plan))
        per_update = 1e-9 * (PER_SHARD * shards + PER_ARM_AND_SEED * arms * plan.seeds)
        updates = plan.updates if plan.batch > 1 else min(plan.steps, 24 * plan.days)
        checks = STOP_CHECK * updates * plan.stop
        if plan.batch > 1:
            return per_update * (updates + checks)
        bandits = self.strategies["thompson"], self.strategies["ucb1"]
        return per_update * checks + cost.seconds(Experiment(bandits, self.bandit, plan.steps, plan.seeds))

    def check_budget(self, budget: float) -> None:
        """Raises ``UserError``, saying what would fit, if it takes over ``budget`` seconds."""
        if self.seconds <= budget:
            return

        def too_long(seeds: int) -> bool:
            return replace(self, plan=replace(self.plan, seeds=seeds)).seconds > budget

        seeds = range(MIN_RUNS, self.plan.seeds, 10)
        fitting = seeds[: bisect_left(seeds, True, key=too_long)]
        facts = {"seconds": round(self.seconds), "budget": budget}
        if fitting:
            raise UserError("planner.over_budget", **facts, seeds=fitting[-1])
        raise UserError("planner.far_over_budget", **facts)

    @classmethod
    def compute(cls, pieces: Sequence[Self], progress: Progress) -> Sequence[dict[str, Forecast]]:
        return [piece.forecasts(progress) for piece in pieces]

    def forecasts(self, progress: Progress) -> dict[str, Forecast]:
        """Thompson sampling takes most of the time, so its progress stands for all but the last fifth."""
        reports: dict[str, Progress] = {
            "thompson": lambda share: progress(0.8 * share),
            "ucb1": lambda share: progress(0.8 + 0.2 * share),
        }
        return {
            kind: forecast(
                self.samples,
                self.plan if kind == "thompson" else replace(self.plan, stop=False),
                rule,
                lower_is_better=self.lower_is_better,
                progress=reports.get(kind),
            )
            for kind, rule in self.rules.items()
        }
