"""Charts with a row per arm."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from bandit_app.charts.comparison import NEUTRAL, Comparison
from bandit_app.charts.figure import Json, Panel, axis, figure, literal, owned_by, packed, rows_axis, tinted
from bandit_app.text import names
from bandit_app.text.i18n import Texts, decimals_for
from bandit_core.arrays import Floats, Ints
from bandit_core.document.bandit import Bandit
from bandit_core.engine.outcome import Outcome, PullShares
from bandit_core.worlds.segments import segment_table

MOST_ROWS = 12
HIGHLIGHT: Json = {"type": "rect", "xref": "paper", "x0": 0, "x1": 1, "layer": "below", "line": {"width": 0}}
HIGHLIGHT |= {"fillcolor": tinted(NEUTRAL, 0.16)}


@dataclass(frozen=True)
class ArmRows:
    """The arms that get a row: all, or the best few. Rows show the true mean, and the best has a star."""

    shown: Ints
    labels: list[str]
    best_rows: list[int]
    whole_names: list[str]

    @classmethod
    def of(cls, t: Texts, arm_names: list[str], means: Floats) -> "ArmRows":
        """Means that change have a row for each period. Then an arm is as good as it is at its peak."""
        periods = np.atleast_2d(means)
        peaks = periods.max(0)
        ranked = np.argsort(-peaks, kind="stable")
        shown = np.arange(len(peaks)) if len(peaks) <= MOST_ROWS else ranked[: MOST_ROWS - 1]
        decimals = max(decimals_for(np.abs(means).max()), decimals_for(float(np.ptp(means)), 2))
        ever_best = (periods == periods.max(1, keepdims=True)).any(0)
        best = [row for row, arm in enumerate(shown) if ever_best[arm]]
        labels = [f"{literal(arm_names[arm], 14)} ({_course(t, periods[:, arm], decimals)})" for arm in shown]
        starred = [f"<b>★ {label}</b>" if row in best else label for row, label in enumerate(labels)]
        return cls(shown, starred, best, [arm_names[arm] for arm in shown])

    def figure(self, t: Texts, data: list[Json], x: Json, extra_row: str = "", **layout: object) -> Json:
        shapes = [HIGHLIGHT | {"y0": row - 0.5, "y1": row + 0.5} for row in self.best_rows]
        y = rows_axis([*self.labels, literal(extra_row)] if extra_row else self.labels)
        meta = {"rows": {"heading": t("board.column.arm"), "names": [*self.whole_names, extra_row]}}
        return figure(
            t, data, x, y, shapes=shapes, hovermode="y unified", bargap=0.22, **{"meta": meta} | layout
        )


def _course(t: Texts, means: Floats, decimals: int) -> str:
    """One arm's mean, or its first and last ones: "0.30", "0.30 → 0.90" or "0.30 → … → 0.50"."""
    stages = [t.number(mean, decimals) for mean, _ in groupby(means.tolist())]
    return " → ".join(stages if len(stages) <= 2 else (stages[0], "…", stages[-1]))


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


def with_others(values: Floats, shown: Ints) -> Floats:
    """Of the arms on the last axis, those that are ``shown``, and then the sum of any others."""
    kept, others = values[..., shown], np.delete(values, shown, axis=-1)
    return np.concatenate([kept, others.sum(-1, keepdims=True)], -1) if others.size else kept


def others_name(t: Texts, arms: int, shown: Ints) -> list[str]:
    """The name of that sum, if there is one."""
    return [t("charts.other_arms", count=arms - len(shown))] if len(shown) < arms else []


def place_rows(comparison: Comparison) -> ArmRows:
    """A row per arm where arms are the same in every run, even if their means change. Else a row per rank."""
    t, bandit, steps = comparison.t, comparison.experiment.bandit, comparison.experiment.steps
    if not bandit.same_in_every_run:
        ranks = [t("charts.rank", number=rank) for rank in range(1, bandit.arms + 1)]
        if bandit.segments:
            shares, means = segment_table(bandit)
            return ArmRows.of(t, ranks, np.sort(means, 0)[::-1] @ shares)
        return ArmRows.of(t, ranks, comparison.result.outcomes[0].final_means.mean)
    later = [change.means for change in bandit.changes or () if change.step < steps]
    return ArmRows.of(t, names.arm_names(t, bandit), np.array([bandit.means, *later]))


def place_pulls(bandit: Bandit, outcome: Outcome) -> Floats:
    """The mean scored pulls of each arm or rank of ``place_rows``."""
    if not (bandit.same_in_every_run and bandit.changes):
        return outcome.pulls
    record = outcome.record(PullShares)  # the outcome's own counts are by rank
    assert record, "simulated without PullShareRecorder"
    return record.scored / len(outcome.regret)


def rows_note(comparison: Comparison) -> str:
    """What the stars and the brackets of ``place_rows`` mean."""
    bandit, steps = comparison.experiment.bandit, comparison.experiment.steps
    changes = any(change.step < steps for change in bandit.changes or ())
    if bandit.same_in_every_run:
        means = "changing" if changes else "arm"
    elif bandit.contextual and bandit.stationary:
        means = "visitor"
    else:
        means = "final" if changes or bandit.moves_every_step else "rank"
    return comparison.t(f"charts.{means}_means_note")


def pull_histogram(comparison: Comparison) -> Panel:
    t, bandit, rows = comparison.t, comparison.experiment.bandit, place_rows(comparison)
    data = [
        bars(with_others(place_pulls(bandit, outcome), rows.shown), style.color, **owned_by(style))
        for style, outcome in zip(comparison.styles, comparison.result.outcomes, strict=True)
    ]
    extra = "".join(others_name(t, bandit.arms, rows.shown))
    view = rows.figure(t, data, axis(t("charts.pulls_axis")), extra, uirevision=comparison.experiment.steps)
    title = t("charts.pulls" if bandit.same_in_every_run else "charts.pulls_by_rank")
    return Panel("pulls", title, {"": view}, rows_note(comparison))
