"""Charts with a row per arm."""

from dataclasses import dataclass

import numpy as np

from bandit_app.charts.comparison import NEUTRAL, Comparison
from bandit_app.charts.figure import Json, Panel, axis, figure, literal, owned_by, packed, rows_axis, tinted
from bandit_app.text import names
from bandit_app.text.i18n import Texts, decimals_for
from bandit_core.arrays import Floats, Ints

MOST_ROWS = 12


@dataclass(frozen=True)
class ArmRows:
    """The arms that get a row: all, or the best few. Rows show the true mean, and the best has a star."""

    shown: Ints
    labels: list[str]
    best_rows: list[int]
    whole_names: list[str]

    @classmethod
    def of(cls, t: Texts, arm_names: list[str], means: Floats) -> "ArmRows":
        ranked = np.argsort(-means, kind="stable")
        shown = np.arange(len(means)) if len(means) <= MOST_ROWS else ranked[: MOST_ROWS - 1]
        decimals = max(decimals_for(np.abs(means).max()), decimals_for(float(np.ptp(means)), 2))
        best = [row for row, arm in enumerate(shown) if means[arm] == means.max()]
        labels = [f"{literal(arm_names[arm], 14)} ({t.number(means[arm], decimals)})" for arm in shown]
        starred = [f"<b>★ {label}</b>" if row in best else label for row, label in enumerate(labels)]
        return cls(shown, starred, best, [arm_names[arm] for arm in shown])

    def figure(self, t: Texts, data: list[Json], x: Json, extra_row: str = "", **layout: object) -> Json:
        highlight = {
            "type": "rect",
            "xref": "paper",
            "x0": 0,
            "x1": 1,
            "layer": "below",
            "line": {"width": 0},
        }
        highlight["fillcolor"] = tinted(NEUTRAL, 0.16)
        shapes = [highlight | {"y0": row - 0.5, "y1": row + 0.5} for row in self.best_rows]
        y = rows_axis([*self.labels, literal(extra_row)] if extra_row else self.labels)
        meta = {"rows": {"heading": t("board.column.arm"), "names": [*self.whole_names, extra_row]}}
        return figure(
            t, data, x, y, shapes=shapes, hovermode="y unified", bargap=0.22, **{"meta": meta} | layout
        )


def bars(values: Floats, color: str, **options: object) -> Json:
    """One horizontal bar per row."""
    return {
        "type": "bar",
        "orientation": "h",
        "x": packed(values),
        "marker": {"color": color},
        "hovertemplate": "%{x:,.3~r}",
        **options,
    }


def place_rows(comparison: Comparison) -> ArmRows:
    places = names.place_names(comparison.t, comparison.experiment.bandit)
    return ArmRows.of(comparison.t, places, comparison.result.outcomes[0].final_means.mean)


def pull_histogram(comparison: Comparison) -> Panel:
    t, bandit, rows = comparison.t, comparison.experiment.bandit, place_rows(comparison)
    others = np.setdiff1d(np.arange(bandit.arms), rows.shown)
    data = []
    for style, outcome in zip(comparison.styles, comparison.result.outcomes, strict=True):
        rest = [outcome.pulls[others].sum()] if len(others) else []
        data.append(bars(np.append(outcome.pulls[rows.shown], rest), style.color, **owned_by(style)))
    extra = t("charts.other_arms", count=len(others)) if len(others) else ""
    view = rows.figure(t, data, axis(t("charts.pulls_axis")), extra, uirevision=comparison.experiment.steps)
    means = "final" if bandit.drift else "rank" if bandit.by_rank else "arm"
    title = t("charts.pulls_by_rank" if bandit.by_rank else "charts.pulls")
    return Panel("pulls", title, {"": view}, t(f"charts.{means}_means_note"))
