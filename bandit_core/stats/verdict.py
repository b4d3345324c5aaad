"""Who wins: paired differences in regret, run by run."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np

from bandit_core.arrays import Floats
from bandit_core.document.experiment import Experiment
from bandit_core.engine.outcome import Outcome
from bandit_core.stats.intervals import MIN_RUNS, Estimate, guarded_margin, rounding
from bandit_core.stats.lock_in import NO_GUARD, Guard
from bandit_core.stats.typical import Median

POWER_Z = 0.8416  # an 80% chance that more seeds do settle it
RUN_COUNTS = np.ceil(np.geomspace(MIN_RUNS, 1e12, 2500))  # about 1% apart


def paired_difference(a: Floats, b: Floats, steps: int) -> Floats:
    """a − b per run. What rounding alone can leave between two equal sums counts as zero."""
    difference = a - b
    difference[np.abs(difference) <= rounding(max(np.abs(a).max(), np.abs(b).max()), steps)] = 0
    return difference


def reward_lead(a: Outcome, b: Outcome, experiment: Experiment) -> Floats:
    """How much more ``a`` collected than ``b`` in each run, with exactly zero for a tie.

    Totals of large means lose to rounding what regrets, as sums of gaps, keep. So regrets give the whole
    answer where all arms add the same noise, and elsewhere they tell a narrow lead from a tie.
    """
    bandit, steps = experiment.bandit, experiment.steps
    saved = paired_difference(b.regret, a.regret, steps)
    if bandit.same_noise_on_all_arms:
        return saved
    rounded = paired_difference(a.total_reward, b.total_reward, steps)
    return np.where(saved == 0, rounded, a.total_reward - b.total_reward)


def _missed(a: Guard, b: Guard, runs: Any) -> tuple[Any, Any]:
    return b.against(a, runs), a.against(b, runs)


@dataclass(frozen=True)
class Pair:
    """Strategy ``a`` against ``b``: regret of a − b, and the share of runs where a earned more."""

    a: int
    b: int
    difference: Estimate
    a_wins_share: float
    tied_share: float  # of runs with equal rewards, which count half in ``a_wins_share``
    variance: float  # of the difference, from run to run
    guards: tuple[Guard, Guard]  # a's and b's
    median: Median  # of the difference
    less_regret: tuple[int, int]  # the runs in which a had less, and those in which b had

    @classmethod
    def of(cls, a: int, b: int, outcomes: Sequence[Outcome], experiment: Experiment, pairs: int) -> "Pair":
        regrets = outcomes[a].regret, outcomes[b].regret
        gaps = paired_difference(*regrets, experiment.steps)
        one, other = experiment.strategies[a], experiment.strategies[b]
        # Identical strategies tie in unseen runs too. Equal settings alone do not prove that they are
        # identical, because an instance can have other attributes.
        twins = type(one) is type(other) and one.settings == other.settings and not gaps.any()
        mine, theirs = (
            NO_GUARD if twins else Guard.of(experiment, outcome.regret, outcome.lock_in_risk, *regrets)
            for outcome in (outcomes[a], outcomes[b])
        )
        wins = np.sign(reward_lead(outcomes[a], outcomes[b], experiment))
        return cls(
            a,
            b,
            Estimate.of(gaps, pairs, missed=_missed(mine, theirs, len(gaps))),
            a_wins_share=float(wins.mean() + 1) / 2,
            tied_share=float((wins == 0).mean()),
            variance=float(gaps.var(ddof=1)) if len(gaps) > 1 else 0.0,
            guards=(mine, theirs),
            median=Median.of(gaps, pairs),
            less_regret=(int((gaps < 0).sum()), int((gaps > 0).sum())),
        )

    def reversed(self) -> "Pair":
        return replace(
            self,
            a=self.b,
            b=self.a,
            difference=-self.difference,
            a_wins_share=1 - self.a_wins_share,
            guards=self.guards[::-1],
            median=-self.median,
            less_regret=self.less_regret[::-1],
        )

    def missed(self, runs: Any) -> tuple[Any, Any]:
        """How far below and above the mean difference a run may lie that a sample of ``runs`` missed."""
        return _missed(*self.guards, runs)

    @property
    def a_is_better(self) -> bool:
        return self.difference.excludes_zero and self.difference.mean < 0

    @property
    def always_tied(self) -> bool:
        """Whether both had the same regret in every run."""
        return not self.difference.mean and not self.variance


@dataclass(frozen=True)
class Verdict:
    """``ranking`` lists the strategies by mean regret, lowest first."""

    runs: int
    ranking: tuple[int, ...]
    pairs: tuple[Pair, ...]

    @classmethod
    def of(cls, outcomes: Sequence[Outcome], experiment: Experiment) -> "Verdict":
        matches = list(combinations(range(len(outcomes)), 2))
        pairs = tuple(Pair.of(a, b, outcomes, experiment, len(matches)) for a, b in matches)
        ranking = sorted(range(len(outcomes)), key=lambda index: outcomes[index].regret.mean())
        return cls(len(outcomes[0].regret), tuple(ranking), pairs)

    def pair(self, a: int, b: int) -> Pair:
        found = next(pair for pair in self.pairs if {pair.a, pair.b} == {a, b})
        return found if found.a == a else found.reversed()

    @property
    def open_pairs(self) -> list[Pair]:
        """The leader against each strategy that it has not clearly beaten, nearest first."""
        leader, *others = self.ranking
        return [pair for other in others if not (pair := self.pair(leader, other)).a_is_better]

    @property
    def winner(self) -> int | None:
        return self.ranking[0] if self.pairs and not self.open_pairs else None

    @property
    def typical_winner(self) -> int | None:
        """The strategy whose median difference from every other is clearly in its favour."""
        wins = Counter(pair.a for pair in self.pairs if pair.median.below_zero)
        wins.update(pair.b for pair in self.pairs if (-pair.median).below_zero)
        return next((index for index, count in wins.items() if count == len(self.ranking) - 1), None)

    def withheld(self, pair: Pair) -> bool:
        """Whether the runs seen would separate ``pair``, and only the guard against unseen ones does not."""
        if pair.difference.margin is None or pair.difference.excludes_zero:
            return False
        return bool(abs(pair.difference.mean) > guarded_margin(self.runs, pair.variance, 0, len(self.pairs)))

    @property
    def only_guard_withholds(self) -> bool:
        """Whether there would be a winner, but for the bad runs that the sample may have missed."""
        return bool(self.open_pairs) and all(map(self.withheld, self.open_pairs))

    def runs_to_settle(self) -> int | None:
        """Roughly the runs that would give a winner if the gaps and their spread stay as measured.

        ``None`` without a gap, or with too few runs to measure one.
        """
        enough = (self.runs <= RUN_COUNTS) & (self.runs >= MIN_RUNS)
        for pair in self.open_pairs:
            margins = guarded_margin(RUN_COUNTS, pair.variance, pair.missed(RUN_COUNTS)[1], len(self.pairs))
            enough &= abs(pair.difference.mean) > margins + POWER_Z * np.sqrt(pair.variance / RUN_COUNTS)
        return int(RUN_COUNTS[enough.argmax()]) if enough.any() else None

    def __repr__(self) -> str:
        return f"<Verdict of {self.runs:,} runs: ranking {self.ranking}, winner {self.winner}>"
