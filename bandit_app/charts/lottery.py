"""The seed lottery: who wins each seed, and how the mean settles as seeds accumulate."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bandit_app.charts.comparison import NEUTRAL, Comparison, StrategyStyle
from bandit_app.charts.figure import Json, Panel, axis, band, figure, line, literal, owned_by, packed, tinted
from bandit_app.text.verdict import Sentence
from bandit_core.arrays import Floats, Ints
from bandit_core.stats.intervals import MIN_RUNS, guarded_margin
from bandit_core.stats.verdict import paired_difference, reward_lead

MOST_DOTS = 1000
MOST_LISTED = 25
MEAN_POINTS = 200


@dataclass(frozen=True)
class Lottery:
    """The strategy with the lowest mean regret against ``rival``, seed by seed."""

    comparison: Comparison
    rival: int

    @classmethod
    def of(cls, comparison: Comparison) -> "Lottery":
        """Against the runner-up, but not one that ties with the leader on every seed, as a copy does."""
        regrets = [outcome.regret for outcome in comparison.result.outcomes]
        leader, *others = comparison.result.verdict.ranking
        different = (other for other in others if not np.array_equal(regrets[other], regrets[leader]))
        return cls(comparison, next(different, others[0]))

    @property
    def leader(self) -> int:
        return self.comparison.result.verdict.ranking[0]

    @property
    def legend(self) -> tuple[StrategyStyle, StrategyStyle]:
        return self.comparison.styles[self.leader], self.comparison.styles[self.rival]

    @cached_property
    def leads(self) -> Floats:
        """Per seed, the leader's reward minus the rival's."""
        leader, rival = (self.comparison.result.outcomes[position] for position in (self.leader, self.rival))
        return reward_lead(leader, rival, self.comparison.experiment)

    @cached_property
    def widest_flips(self) -> list[int]:
        """Seeds that the rival won, by the widest margin first."""
        flips = (self.leads < 0).nonzero()[0]
        if len(flips) > MOST_LISTED:
            flips = flips[np.argpartition(self.leads[flips], MOST_LISTED)[:MOST_LISTED]]
        return sorted(flips.tolist(), key=lambda seed: (self.leads[seed], seed))

    @property
    def usual_pick(self) -> int:
        """The seed that is marked until the visitor picks another."""
        return next(iter(self.widest_flips), 0)

    def panels(self, picked: int | None) -> list[Panel]:
        return [self.dots(picked), self.settling()]

    def running_mean(self) -> tuple[Ints, Floats, Floats]:
        """Seed counts, with the rival's extra regret over that many seeds and the ends of its 95% interval.

        The interval is guarded, and widened for all pairs, so that it ends as the verdict's does.
        """
        result = self.comparison.result
        rival, leader = (result.outcomes[position].regret for position in (self.rival, self.leader))
        gaps = paired_difference(rival, leader, result.experiment.steps)
        wanted = [*np.geomspace(1, len(gaps), MEAN_POINTS).round(), min(MIN_RUNS, len(gaps))]
        counts = np.unique(wanted).astype(np.intp)
        center, starts = gaps.mean(), np.concatenate([[0], counts[:-1]])
        gaps -= center
        sums, squares = (np.add.reduceat(values, starts).cumsum() for values in (gaps, gaps * gaps))
        runs = np.where(counts < MIN_RUNS, np.nan, counts)
        variance = np.maximum(squares - sums**2 / runs, 0) / (runs - 1)
        missed = result.verdict.pair(self.rival, self.leader).missed(counts)
        below, above = (guarded_margin(runs, variance, far, len(result.verdict.pairs)) for far in missed)
        mean = center + sums / counts
        return counts, mean, np.array([mean - below, mean + above])

    def sentence(self) -> Sentence:
        t, runs = self.comparison.t, len(self.leads)
        flips, ties = int((self.leads < 0).sum()), int((self.leads == 0).sum())
        pair = self.comparison.result.verdict.pair(self.rival, self.leader)
        values = {
            "leader": self.comparison.styles[self.leader].name,
            "rival": self.comparison.styles[self.rival].name,
            "share": t.percent(pair.a_wins_share, 0 if pair.a_wins_share >= 0.01 else 2),
            "flips": flips,
            "ties": ties,
            "runs": runs,
        }
        case = "all_tied" if ties == runs else "flips" if flips else "no_flips"
        evidence = [t("lottery.clear" if pair.difference.excludes_zero else "lottery.unclear", **values)]
        if 0 < ties < runs:
            evidence.append(t("lottery.ties", **values))
        return Sentence(t(f"lottery.{case}", **values), " ".join(evidence))

    def seed_text(self, seed: int) -> str:
        t, lead = self.comparison.t, float(self.leads[seed])
        winner = self.comparison.styles[self.leader if lead > 0 else self.rival].name
        key = "lottery.seed_won" if lead else "lottery.seed_tied"
        return t(key, seed=str(seed), winner=winner, gap=t.amount(abs(lead)))

    def dots(self, picked: int | None) -> Panel:
        """A dot's ``customdata`` is its seed."""
        t, styles, leads = self.comparison.t, self.comparison.styles, self.leads[:MOST_DOTS]
        groups = (
            (styles[self.leader], leads > 0, "circle"),
            (styles[self.rival], leads < 0, "diamond"),
            (StrategyStyle(t("lottery.tie"), NEUTRAL, "solid"), leads == 0, "square"),
        )
        data = [self._dots_of(style, won.nonzero()[0], symbol) for style, won, symbol in groups if won.any()]
        if picked is not None and picked < MOST_DOTS:
            ring = {"symbol": "circle-open", "size": 20, "color": NEUTRAL, "line": {"width": 3}}
            point = {"x": [picked], "y": [float(leads[picked])], "marker": ring}
            data.append({"type": "scatter", "mode": "markers", "hoverinfo": "skip"} | point)
        x = axis(t("lottery.seed"), zeroline=False, showgrid=False, tickformat="d")
        y = axis(t("lottery.lead_axis"), zerolinewidth=2)
        view = figure(t, data, x, y, hovermode="closest", uirevision=len(leads))
        note = t("lottery.dots_note", leader=styles[self.leader].name, rival=styles[self.rival].name)
        title = t("lottery.dots" if len(leads) == len(self.leads) else "lottery.first_dots", count=len(leads))
        return Panel("lottery", title, {"": view}, note, t("lottery.dots_hint"))

    def _dots_of(self, style: StrategyStyle, seeds: Ints, symbol: str) -> Json:
        return {
            "type": "scatter",
            "mode": "markers",
            "x": packed(seeds),
            "y": packed(self.leads[seeds]),
            "customdata": seeds.tolist(),
            "marker": {"color": tinted(style.color, 0.8), "size": 7, "symbol": symbol},
            "hovertemplate": f"{literal(self.comparison.t('lottery.seed'))} %{{x:d}}: %{{y:+,.3~r}}",
            **owned_by(style),
        }

    def settling(self) -> Panel:
        t, styles = self.comparison.t, self.comparison.styles
        counts, mean, (low, high) = self.running_mean()
        style, enough = StrategyStyle(t("lottery.mean"), NEUTRAL, "solid"), counts >= MIN_RUNS
        low, high = low[enough], high[enough]
        data = band(style, counts[enough], (low + high) / 2, (high - low) / 2) if enough.any() else []
        curve = line(style, counts, mean)
        del curve["meta"]  # a lone line needs no label
        powers = [10**power for power in range(len(str(counts[-1])))]
        x = axis(t("lottery.count_axis"), type="log", tickvals=powers, hoverformat=",d")
        y = axis(t("lottery.gap_axis"), rangemode="tozero", zerolinewidth=2)
        view = figure(t, [*data, curve], x, y, hovermode="x unified", uirevision=len(self.leads))
        note = t(
            "lottery.mean_note",
            leader=styles[self.leader].name,
            rival=styles[self.rival].name,
            least=MIN_RUNS,
        )
        return Panel("settling", t("lottery.settling"), {"": view}, note)


def lottery_sentence(comparison: Comparison) -> Sentence:
    return Lottery.of(comparison).sentence()
