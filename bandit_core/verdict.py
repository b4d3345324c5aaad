"""Who wins: paired differences in regret, run by run."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from bandit_core.arrays import Floats
from bandit_core.intervals import Estimate, critical_value
from bandit_core.outcome import Outcome

POWER_Z = 0.8416  # an 80% chance that more seeds do settle it


def paired_difference(a: Floats, b: Floats, steps: int) -> Floats:
    """a − b per run. What rounding alone can leave between two equal sums counts as zero."""
    difference = a - b
    rounding = steps * np.finfo(float).eps * max(np.abs(a).max(), np.abs(b).max())
    difference[np.abs(difference) <= rounding] = 0
    return difference


@dataclass(frozen=True)
class Pair:
    """Strategy ``a`` against ``b``: regret of a − b, and the share of runs where a earned more."""

    a: int
    b: int
    difference: Estimate
    a_wins_share: float
    tied_share: float  # of runs with equal rewards, which count half in ``a_wins_share``

    def reversed(self) -> "Pair":
        difference = Estimate(-self.difference.mean, self.difference.margin)
        return Pair(self.b, self.a, difference, 1 - self.a_wins_share, self.tied_share)

    @property
    def a_is_better(self) -> bool:
        return self.difference.excludes_zero and self.difference.mean < 0


@dataclass(frozen=True)
class Verdict:
    """``ranking`` lists the strategies by mean regret, lowest first."""

    runs: int
    ranking: tuple[int, ...]
    pairs: tuple[Pair, ...]

    @classmethod
    def of(cls, outcomes: Sequence[Outcome], steps: int) -> "Verdict":
        matches = list(combinations(range(len(outcomes)), 2))
        pairs = []
        for a, b in matches:
            regret = paired_difference(outcomes[a].regret, outcomes[b].regret, steps)
            reward = np.sign(paired_difference(outcomes[a].total_reward, outcomes[b].total_reward, steps))
            shares = float(reward.mean() + 1) / 2, float((reward == 0).mean())
            pairs.append(Pair(a, b, Estimate.of(regret, len(matches)), *shares))
        ranking = sorted(range(len(outcomes)), key=lambda index: outcomes[index].regret.mean())
        return cls(len(outcomes[0].regret), tuple(ranking), tuple(pairs))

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

    def runs_to_settle(self) -> int | None:
        """Roughly the runs that would give a winner if the gaps are as measured; None without a gap."""
        needed = 0.0
        for pair in self.open_pairs:
            gap, margin = abs(pair.difference.mean), pair.difference.margin
            if margin is None or gap <= margin * 1e-9:
                return None
            critical = critical_value(self.runs, len(self.pairs))
            needed = max(needed, self.runs * (margin * (1 + POWER_Z / critical) / gap) ** 2)
        return math.ceil(needed)
