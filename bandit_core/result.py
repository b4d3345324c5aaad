"""A simulated experiment."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bandit_core.document.experiment import Experiment
from bandit_core.engine.outcome import Outcome
from bandit_core.reprs import short_repr
from bandit_core.stats.intervals import Estimate
from bandit_core.stats.lock_in import regret_estimate
from bandit_core.stats.typical import Spread
from bandit_core.stats.verdict import Verdict


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """One outcome per strategy, in the experiment's order."""

    experiment: Experiment
    outcomes: tuple[Outcome, ...]

    @cached_property
    def verdict(self) -> Verdict:
        return Verdict.of(self.outcomes, self.experiment)

    @cached_property
    def regrets(self) -> tuple[Estimate, ...]:
        """Each strategy's mean regret, with its guarded interval."""
        return tuple(
            regret_estimate(self.experiment, each.regret, each.lock_in_risk) for each in self.outcomes
        )

    @cached_property
    def spreads(self) -> tuple[Spread, ...]:
        return tuple(Spread.of(outcome.regret) for outcome in self.outcomes)

    def summary(self) -> dict[str, Any]:
        """The figures as plain JSON values; ``docs/experiments.md`` describes them."""
        steps = self.experiment.scored_steps
        return {
            "experiment": self.experiment.to_dict(),
            "strategies": [
                {
                    "label": label,
                    "mean_reward": float(outcome.total_reward.mean() / steps),
                    "regret": regret.mean,
                    "regret_ci": regret.interval,
                    **spread.named(),
                    "optimal_share": float(outcome.optimal_pulls.mean() / steps),
                    "pulls": outcome.pulls.tolist(),
                }
                for label, outcome, regret, spread in zip(
                    self.experiment.labels(), self.outcomes, self.regrets, self.spreads, strict=True
                )
            ],
            "pairs": [
                {
                    "a": pair.a,
                    "b": pair.b,
                    "regret_diff": pair.difference.mean,
                    "ci": pair.difference.interval,
                    "a_wins_share": pair.a_wins_share,
                    "median_diff": pair.median.value,
                    "median_ci": pair.median.interval,
                }
                for pair in self.verdict.pairs
            ],
            "winner": self.verdict.winner,
            "typical_winner": self.verdict.typical_winner,
        }

    def __repr__(self) -> str:
        labels, winner = self.experiment.labels(), self.verdict.winner
        regrets = tuple(f"{labels[i][:30]}: {self.regrets[i].mean:.4g}" for i in self.verdict.ranking)
        sizes = {"steps": self.experiment.steps, "runs": self.experiment.runs}
        return short_repr(
            self, {"winner": None if winner is None else labels[winner], "regret": regrets, **sizes}
        )
