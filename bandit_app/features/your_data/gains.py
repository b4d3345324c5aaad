"""What each strategy of a plan gains over the even split, and what it costs in certainty."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bandit_app.charts.comparison import Comparison, StrategyStyle
from bandit_app.tables.table import shorten
from bandit_app.text import names
from bandit_app.text.i18n import Texts, decimals_for
from bandit_app.text.verdict import Sentence
from bandit_core.intervals import Moments, critical_value

Z = 1.959964


class Interval(NamedTuple):
    """A figure and its 95% interval. The bounds are NaN where too few seeds gave a value."""

    value: float
    low: float
    high: float

    @classmethod
    def around(cls, value: float, margin: float) -> "Interval":
        return cls(value, value - margin, value + margin)

    @classmethod
    def of_share(cls, share: float, count: int) -> "Interval":
        """Wilson's interval, which keeps its width at 0% and 100%."""
        pull = Z**2 / count
        centre = (share + pull / 2) / (1 + pull)
        margin = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
        return cls(share, min(max(centre - margin, 0), share), max(min(centre + margin, 1), share))

    def minus(self, other: "Interval") -> "Interval":
        """Newcombe's difference. It takes the two as independent, which errs wide for paired seeds."""
        value = self.value - other.value
        below = math.hypot(self.value - self.low, other.high - other.value)
        above = math.hypot(self.high - self.value, other.value - other.low)
        return Interval(value, value - below, value + above)

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0

    def span(self, t: Texts, decimals: int) -> str:
        if math.isnan(self.low):
            return ""
        return t("verdict.interval", low=t.number(self.low, decimals), high=t.number(self.high, decimals))

    def percentages(self) -> "Interval":
        return Interval(*(100 * bound for bound in self))


@dataclass(frozen=True)
class StrategyGain:
    """One strategy. Shares are in percent, and biases of rates in percentage points."""

    style: StrategyStyle
    total: float
    gain: Interval
    behind: float  # share of seeds in which it earns less than the even split
    wrong_pick: Interval
    pick_bias: Interval
    biases: tuple[Interval, ...]  # per arm; NaN for one that no seed pulled

    @property
    def most_biased_arm(self) -> int:
        """Among the arms that have an interval, if any has."""
        sizes = [(not math.isnan(bias.low), float(np.nan_to_num(abs(bias.value)))) for bias in self.biases]
        return sizes.index(max(sizes))


@dataclass(frozen=True)
class Gains:
    """``rows`` follow the experiment's order, so the even split is first."""

    comparison: Comparison
    rows: tuple[StrategyGain, ...]

    @classmethod
    def of(cls, comparison: Comparison) -> "Gains":
        """``comparison`` must have been simulated with ``FOR_DECISIONS``."""
        return cls(
            comparison, tuple(_finding(comparison, position) for position in range(len(comparison.styles)))
        )

    @property
    def rewards(self) -> str:
        return self.comparison.experiment.bandit.rewards

    @property
    def gain_decimals(self) -> int:
        return decimals_for(max(abs(row.gain.value) for row in self.rows), 2)

    @property
    def bias_decimals(self) -> int:
        """Two digits of the largest bias. One that only rounding left among the sums counts as none."""
        largest = max(abs(row.biases[row.most_biased_arm].value) for row in self.rows)
        return decimals_for(round(largest, 8), 2)

    def sentence(self) -> Sentence:
        t, (even, *others) = self.comparison.t, self.rows
        leader = max(others, key=lambda row: row.gain.value)
        gain = {"leader": leader.style.name, "gain": t.number(leader.gain.value, self.gain_decimals)}
        interval = leader.gain.span(t, self.gain_decimals)
        if leader.gain.low <= 0:
            return Sentence(t("planner.no_gain"), t("planner.no_gain_evidence", **gain, interval=interval))
        if min(self.comparison.experiment.bandit.means or [0]) >= 0 and even.total > 0:
            lift = leader.gain.value / even.total
            size = t("planner.lift", lift=t.percent(lift, decimals_for(100 * lift, 2)), interval=interval)
        else:
            size = t("planner.size", interval=interval)
        change = leader.wrong_pick.minus(even.wrong_pick)
        case = "different" if change.excludes_zero else "unclear" if change.value else "equal"
        certainty = t(
            f"planner.wrong.{case}",
            share=t.number(leader.wrong_pick.value, 1),
            even=t.number(even.wrong_pick.value, 1),
        )
        evidence = " ".join([size, certainty, self._bias_text(leader)])
        return Sentence(t(f"planner.gains.{self.rewards}", **gain), evidence)

    def _bias_text(self, row: StrategyGain) -> str:
        """Names the largest bias that stays clear when the intervals are widened for the number of arms."""
        t, runs = self.comparison.t, self.comparison.experiment.runs
        widening = critical_value(runs, len(row.biases)) / critical_value(runs)
        clear = [
            arm
            for arm, (value, _, high) in enumerate(row.biases)
            if abs(value) > widening * (high - value) and round(value, self.bias_decimals)
        ]
        if not clear:
            return t("planner.unbiased")
        arm = max(clear, key=lambda arm: abs(row.biases[arm].value))
        bias = row.biases[arm]
        return t(
            "planner.reads_low" if bias.value < 0 else "planner.reads_high",
            arm=shorten(names.arm_names(t, self.comparison.experiment.bandit)[arm], 40),
            amount=t(f"planner.amount.{self.rewards}", value=t.number(abs(bias.value), self.bias_decimals)),
        )


def _finding(comparison: Comparison, position: int) -> StrategyGain:
    result = comparison.result
    outcome, bernoulli = result.outcomes[position], result.experiment.bandit.bernoulli
    assert outcome.decision, "simulated with too little detail"

    def biases(moments: Moments) -> list[Interval]:
        means = np.where(moments.count > 0, moments.mean, np.nan)
        found = map(Interval.around, np.ravel(means).tolist(), np.ravel(moments.margin).tolist())
        return [bias.percentages() if bernoulli else bias for bias in found]

    gain, behind = Interval(0, 0, 0), 0.0
    if position:
        # Regret saved is reward gained, without the noise of the single rewards.
        pair = result.verdict.pair(0, position)
        margin = pair.difference.margin
        gain = Interval.around(pair.difference.mean, math.nan if margin is None else margin)
        behind = pair.a_wins_share - pair.tied_share / 2
    wrong_share = min(float(outcome.decision.wrong_pick.mean), 1)
    return StrategyGain(
        style=comparison.styles[position],
        total=float(outcome.pulls @ outcome.final_means.mean),
        gain=gain,
        behind=100 * behind,
        wrong_pick=Interval.of_share(wrong_share, result.experiment.runs).percentages(),
        pick_bias=biases(outcome.decision.pick_bias)[0],
        biases=tuple(biases(outcome.decision.bias)),
    )
