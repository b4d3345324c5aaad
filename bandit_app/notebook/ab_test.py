"""What ``decide`` and ``plan`` return."""

from functools import cached_property
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from bandit_app.charts.figure import Panel
from bandit_app.features.your_data.advice import Advice
from bandit_app.features.your_data.charts.decide import decide_charts
from bandit_app.features.your_data.charts.planner import bias_charts, planner_charts
from bandit_app.features.your_data.charts.segments import segment_charts
from bandit_app.features.your_data.fitted_arms import FittedArms
from bandit_app.features.your_data.outlook import Outlook
from bandit_app.features.your_data.reports import decide_text, plan_text
from bandit_app.notebook import figures
from bandit_app.notebook.display import Shown
from bandit_app.notebook.outcomes import as_keywords
from bandit_app.tables import Doubt
from bandit_app.text.i18n import Texts
from bandit_app.text.verdict import Sentence
from bandit_core.document import checks


def _frame(rows: list[dict[str, Any]], interval: str) -> pd.DataFrame:
    """An interval's ends get a column each."""
    table = pd.DataFrame(rows)
    ends = [pair or (None, None) for pair in table.pop(interval)]
    return table.join(pd.DataFrame(ends, columns=[f"{interval}_low", f"{interval}_high"], dtype=float))


def _explained(t: Texts, doubt: Doubt) -> str:
    message = doubt.message.text(t)
    if not doubt.answers:
        return message
    return t("notebook.answer_with", message=message, keywords=as_keywords(t, doubt.answers))


def _remarks(arms: FittedArms) -> str:
    """What the command would say on standard error."""
    return " ".join(notice.text(arms.t) for notice in (*arms.fit.warnings, *arms.fit.notes))


def _notices(arms: FittedArms) -> str:
    return " ".join([*(_explained(arms.t, doubt) for doubt in arms.fit.doubts), _remarks(arms)]).strip()


def _figure(panels: list[Panel], chart: str | None, view: str | None, caption: str) -> go.Figure:
    by_name = {panel.name: panel for panel in panels}
    return figures.titled(by_name[checks.choice("chart", chart or panels[0].name, by_name)], view, caption)


class DecisionReport(Shown):
    """Which arm is best, tomorrow's split, and whether to stop."""

    def __init__(self, advice: Advice) -> None:
        self._advice = advice

    def summary(self) -> dict[str, Any]:
        """The JSON of ``bandit-arena decide``."""
        return self._advice.summary()

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row per arm."""
        return _frame(self.summary()["arms"], "lift_ci")

    def figure(self, chart: str | None = None) -> go.Figure:
        """The chart "segments", "posteriors" or "by_date". The first that the data has is the default."""
        advice = self._advice
        segments = [] if advice.arms.fit.doubts else segment_charts(advice.segmented)
        return _figure([*segments, *decide_charts(advice)], chart, None, advice.arms.caption())

    @property
    def _sentence(self) -> Sentence:
        return self._advice.sentence()

    def _preface(self) -> str:
        return self._advice.arms.fit.sentence(self._advice.t)

    def _standings(self) -> tuple[str, str]:
        advice, listed = self._advice, self._advice.listed_arms()
        listings, notes = [advice.chances(listed)], [_notices(advice.arms)]
        if not advice.arms.fit.doubts:
            listings.append(advice.against_control.listing(listed))
            notes += [
                advice.stopping().evidence,
                *(advice.segmented.sentence() if advice.segmented.shown else ()),
            ]
        notes += [listing.note for listing in listings]
        return "".join(listing.html() for listing in listings), " ".join(filter(None, notes))

    def __str__(self) -> str:
        return f"{decide_text(self._advice, _explained)}\n\n{_remarks(self._advice.arms)}".strip()


class PlanReport(Shown):
    """What each strategy might gain over an even split."""

    def __init__(self, outlook: Outlook) -> None:
        self._outlook = outlook

    def summary(self) -> dict[str, Any]:
        """The JSON of ``bandit-arena plan``."""
        return self._outlook.summary()

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row per strategy."""
        return _frame(self.summary()["strategies"], "gain_range")

    def figure(self, chart: str | None = None, view: str | None = None) -> go.Figure:
        """The chart "gain", "traffic", "winner_bias" or "bias". While a doubt is open, only the arms."""
        outlook, arms = self._outlook, self._outlook.arms
        if arms.fit.doubts and arms.samples.counts:
            return _figure(decide_charts(Advice.of(arms)), chart, view, arms.caption())
        return _figure(planner_charts(outlook) + bias_charts(outlook), chart, view, outlook.caption())

    @property
    def _sentence(self) -> Sentence:
        return self._outlook.sentence()

    def _preface(self) -> str:
        return self._outlook.arms.fit.sentence(self._outlook.t)

    def _standings(self) -> tuple[str, str]:
        arms, listing = self._outlook.arms, self._outlook.strategies()
        if arms.fit.doubts:
            return "", _notices(arms)
        return listing.html(), f"{_notices(arms)} {listing.note} {self._outlook.caption()}".strip()

    def __str__(self) -> str:
        return f"{plan_text(self._outlook, _explained)}\n\n{_remarks(self._outlook.arms)}".strip()
