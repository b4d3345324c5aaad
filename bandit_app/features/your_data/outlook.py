"""Plan in words and tables: what each strategy might gain over an even split, and at what risk."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from bandit_app.charts.comparison import StrategyStyle, styles_of
from bandit_app.features.your_data import doubts
from bandit_app.features.your_data.contest import Contest
from bandit_app.features.your_data.fitted_arms import FittedArms
from bandit_app.features.your_data.listing import Cell, Listing
from bandit_app.text import names
from bandit_app.text.i18n import Texts, decimals_for
from bandit_app.text.verdict import Sentence
from bandit_core import Experiment, Strategy
from bandit_core.ab_test.forecast import Forecast
from bandit_core.ab_test.plan import Plan
from bandit_core.ab_test.planner import FixedTest
from bandit_core.stats.intervals import Estimate


def labelled_strategies(t: Texts, contest: Contest) -> tuple[Strategy, ...]:
    return tuple(
        strategy.changed(label=t.get(f"planner.label.{kind}", names.title(t, strategy)))
        for kind, strategy in contest.strategies.items()
    )


def as_experiment(arms: FittedArms, contest: Contest) -> Experiment:
    """For Compare, which takes the means as exact and has no floor or stopping rule."""
    plan, arm_names = contest.plan, tuple(arm.name for arm in arms.fit.arms)
    bandit = replace(contest.bandit, names=arm_names, batch=plan.batch, delay=min(plan.delay, plan.steps))
    return Experiment(labelled_strategies(arms.t, contest), bandit, plan.steps, min(plan.seeds, 200))


def frequency_text(t: Texts, hours: int) -> str:
    return t.get(f"planner.every.{hours}", t("planner.every.other", hours=hours))


@dataclass(frozen=True)
class Outlook:
    arms: FittedArms
    contest: Contest
    forecasts: dict[str, Forecast]

    @property
    def t(self) -> Texts:
        return self.arms.t

    @property
    def plan(self) -> Plan:
        return self.contest.plan

    @cached_property
    def styles(self) -> dict[str, StrategyStyle]:
        styles = styles_of(self.t, Experiment(labelled_strategies(self.t, self.contest)))
        return dict(zip(self.forecasts, styles, strict=True))

    def summary(self) -> dict[str, Any]:
        strategies = [
            {
                "kind": kind,
                "label": self.styles[kind].name,
                "gain": float(forecast.gains.mean()),
                "gain_range": forecast.gain_range,
                "wrong_winner": float(forecast.wrong_winner.mean()),
                "days_run": float(forecast.days_run.mean()),
            }
            for kind, forecast in self.forecasts.items()
        ]
        return {
            "separated": self.arms.separated,
            "strategies": strategies,
            "unfinished": self.unfinished,
            **doubts.summary(self.t, self.arms.fit),
        }

    @property
    def unfinished(self) -> list[str]:
        """The fixed tests that would outlast the plan. Until it ends they are the even split."""
        return [
            kind
            for kind, rule in self.contest.rules.items()
            if kind != "uniform"
            and isinstance(rule, FixedTest)
            and self.forecasts[kind].days_run.min() >= self.plan.days
        ]

    @property
    def outcome(self) -> str:
        """Names the messages that suit what is gained."""
        return f"{self.arms.fit.rewards}{'_cost' * self.arms.lower_is_better}"

    @cached_property
    def _decimals(self) -> int:
        largest = max(abs(gain) for forecast in self.forecasts.values() for gain in forecast.gain_range)
        return min(decimals_for(largest, 2), 1 if self.arms.samples.bernoulli else 9)

    def _gain_text(self, gain: float) -> str:
        return self.t.number(gain, self._decimals)

    def _range_text(self, forecast: Forecast) -> str:
        low, high = map(self._gain_text, forecast.gain_range)
        return low if low == high else self.t("verdict.interval", low=low, high=high)

    def sentence(self) -> Sentence:
        """About Thompson sampling, whatever the results: naming the luckiest rival would flatter it."""
        t, thompson = self.t, self.forecasts["thompson"]
        if self.arms.fit.doubts:
            return doubts.sentence(t, self.arms.fit)
        if not self.plan.learns:
            return Sentence(t("planner.no_update"), t("planner.no_update_evidence"))
        gain = t(f"planner.gain.{self.outcome}", range=self._range_text(thompson))
        if self.arms.separated is False:
            case = "unclear"
        elif self.plan.truth == "fitted":
            case = "exact"
        else:
            case = "likely" if thompson.gain_range[0] > 0 else "possible"
        evidence = [
            t("planner.average", gain=self._gain_text(thompson.gains.mean()), days=self.plan.days),
            t("planner.assumes_exact") if (case, self.plan.truth) == ("unclear", "fitted") else "",
            self._stop_text(),
            self._rival_text(),
        ]
        return Sentence(t(f"planner.headline.{case}", gain=gain), " ".join(filter(None, evidence)))

    def _stop_text(self) -> str:
        t, thompson = self.t, self.forecasts["thompson"]
        if not self.plan.stop:
            return ""
        wrong = t.percent(thompson.wrong_winner.mean(), 1)
        return t("planner.stops", days=round(thompson.days_run.mean()), wrong=wrong)

    def _rival_text(self) -> str:
        """Names the best rival if it clearly gains more, seed by seed."""
        kind = max(self.forecasts, key=lambda kind: self.forecasts[kind].gains.mean())
        gains = self.forecasts[kind].gains
        lead = Estimate.of(gains - self.forecasts["thompson"].gains, len(self.forecasts) - 1)
        if not lead.excludes_zero or lead.mean < 0.05 * gains.mean():
            return ""
        return self.t("planner.rival", rival=self.styles[kind].name, gain=self._gain_text(gains.mean()))

    def strategies(self) -> Listing:
        t, rows = self.t, []
        for kind, forecast in self.forecasts.items():
            gains = self._range_text(forecast), self._gain_text(forecast.gains.mean())
            cells = [
                *(Cell("–" if kind == "uniform" else gain) for gain in gains),
                Cell(t.percent(forecast.wrong_winner.mean(), 1)),
                Cell(
                    t.number(
                        forecast.days_run.mean(), int(np.any(forecast.days_run % 1) and self.plan.days < 30)
                    )
                ),
            ]
            if kind in self.unfinished:
                cells = [
                    Cell(t("planner.unfinished")),
                    Cell("–"),
                    Cell("–"),
                    Cell(f">{t.number(self.plan.days)}"),
                ]
            rows.append((self.styles[kind], cells))
        headings = [t(f"planner.column.{column}") for column in ("range", "gain", "wrong", "days")]
        notes = t("planner.table_note"), self._classic_text(), t(f"planner.truth_note.{self.plan.truth}")
        return Listing([t("verdict.column.strategy"), *headings], rows, " ".join(notes))

    def _classic_text(self) -> str:
        arms, size = self.arms, self.contest.classic_size
        compared = {"arm": arms.name(arms.challenger), "control": arms.name(arms.control)}
        if size is None:
            return self.t("planner.classic.endless", **compared)
        total = size * arms.samples.arms
        return self.t("planner.classic.needs", **compared, total=total, days=-(-total // self.plan.visitors))

    def caption(self) -> str:
        """Such as "3 arms · 7,190 visitors. Plan: 500 visitors a day · 14 days · updated daily · …"."""
        plan = self.plan
        facts = {
            "visitors": plan.visitors,
            "days": plan.days,
            "hours": frequency_text(self.t, plan.hours).lower(),
            "delay": plan.delay_days,
            "floor": 100 * plan.floor,
            "stop": plan.stop,
            "fitted": plan.truth == "fitted",
            "seeds": plan.seeds,
        }
        planned = (self.t(f"planner.fact.{name}", value=value) for name, value in facts.items() if value)
        return self.t("planner.caption", plan=" · ".join(planned), data=self.arms.caption())

    def settings_text(self) -> str:
        """Such as "UCB1 (c = 0.18)", for the bandits that have a setting in play."""
        t, described = self.t, []
        for strategy in (self.contest.strategies[kind] for kind in ("thompson", "ucb1")):
            defaults = type(strategy)().settings
            changed = [name for name, value in strategy.settings.items() if value != defaults[name]]
            if changed:
                values = "; ".join(names.setting_text(t, strategy, name) for name in changed)
                described.append(f"{names.title(t, strategy)} ({values})")
        return t("planner.settings", settings=", ".join(described)) if described else ""
