"""What one strategy achieved over many runs."""

from dataclasses import dataclass, replace
from typing import Protocol, Self, TypeVar

import numpy as np

from bandit_core.arrays import Floats, Ints
from bandit_core.reprs import short_repr
from bandit_core.stats.intervals import Moments


class Record(Protocol):
    """What a recorder kept of some runs."""

    def merged(self, other: Self) -> Self:
        """The record of these runs and ``other``'s together."""


R = TypeVar("R", bound=Record)


@dataclass(frozen=True)
class Curves:
    """Means over runs after ``steps`` pulls. Rates are averages since the point before.

    Reward and regret add up from ``score_from``, and are 0 before it. The rates cover every step.
    """

    steps: Ints
    cumulative_reward: Moments
    regret: Moments
    reward_rate: Moments
    optimal_rate: Moments
    non_greedy: Moments  # whether the pull at that very point went to an arm below the highest estimate

    def merged(self, other: "Curves") -> "Curves":
        series = {
            name: mine.merged(vars(other)[name]) for name, mine in vars(self).items() if name != "steps"
        }
        return replace(self, **series)

    def __repr__(self) -> str:
        return f"<Curves at {len(self.steps)} steps: {', '.join(list(vars(self))[1:])}>"


@dataclass(frozen=True)
class PullShares:
    """Pulls per arm where the means are the same in every run, else per rank, over stretches of the run."""

    ends: Ints  # the pull count at which each stretch ends
    pulls: Ints  # shaped (stretches, arms), summed over runs
    scored: Ints  # shaped (arms,): those of them from step ``score_from`` on

    @property
    def shares(self) -> Floats:
        shares: Floats = self.pulls / self.pulls.sum(1, keepdims=True)
        return shares

    def merged(self, other: "PullShares") -> "PullShares":
        return PullShares(self.ends, self.pulls + other.pulls, self.scored + other.scored)

    def __repr__(self) -> str:
        return short_repr(self)


@dataclass(frozen=True)
class SegmentPulls:
    """The scored pulls of all runs, shaped (segments, arms), with the arms in the order of the document."""

    pulls: Ints

    def merged(self, other: "SegmentPulls") -> "SegmentPulls":
        return SegmentPulls(self.pulls + other.pulls)

    def __repr__(self) -> str:
        return short_repr(self)


@dataclass(frozen=True)
class NoNumber:
    """Of the ``steps`` of all runs, those at which a formula was needed and ``failed`` to give a number."""

    failed: int
    steps: int

    def merged(self, other: "NoNumber") -> "NoNumber":
        return NoNumber(self.failed + other.failed, self.steps + other.steps)


@dataclass(frozen=True)
class Outcome:
    """The first four hold one final figure per run."""

    total_reward: Floats
    regret: Floats
    optimal_pulls: Floats
    lock_in_risk: Floats
    pull_totals: Ints  # per arm or rank, summed over runs
    final_means: Moments  # true mean per arm or rank at the last step
    records: tuple[Record, ...] = ()  # one per recorder

    def record(self, kind: type[R]) -> R | None:
        """The record of this type, if a recorder made one."""
        return next((record for record in self.records if isinstance(record, kind)), None)

    @property
    def curves(self) -> Curves | None:
        return self.record(Curves)

    @property
    def share_without_number(self) -> float:
        """The share of steps at which a formula gave no number, or 0 if that was not recorded."""
        record = self.record(NoNumber)
        return record.failed / record.steps if record else 0.0

    @property
    def pulls(self) -> Floats:
        """Mean pulls per arm, or per rank where ``Bandit.by_rank``."""
        return self.pull_totals / len(self.regret)

    def __repr__(self) -> str:
        return short_repr(
            self, {name: vars(self)[name] for name in ("total_reward", "regret", "optimal_pulls")}
        )


class OutcomeBuilder:
    """Joins the outcomes of consecutive shards, keeping only their final figures per run."""

    def __init__(self, runs: int) -> None:
        self._per_run = np.empty((4, runs))
        self._filled = 0
        self._merged: Outcome | None = None

    def add(self, part: Outcome) -> None:
        start, self._filled = self._filled, self._filled + len(part.regret)
        per_run = part.total_reward, part.regret, part.optimal_pulls, part.lock_in_risk
        self._per_run[:, start : self._filled] = per_run
        if (merged := self._merged) is not None:
            part = replace(
                part,
                pull_totals=merged.pull_totals + part.pull_totals,
                final_means=merged.final_means.merged(part.final_means),
                records=tuple(a.merged(b) for a, b in zip(merged.records, part.records, strict=True)),
            )
        self._merged = part

    def outcome(self) -> Outcome:
        assert self._merged is not None
        reward, regret, optimal, risk = self._per_run
        return replace(
            self._merged, total_reward=reward, regret=regret, optimal_pulls=optimal, lock_in_risk=risk
        )
