"""Who was given what, where visitors come in segments."""

import numpy as np

from bandit_app.charts.comparison import Comparison
from bandit_app.charts.figure import Panel, axis, literal, owned_by
from bandit_app.charts.pulls import MOST_ROWS, ArmRows, bars
from bandit_app.text import names
from bandit_core.engine.outcome import SegmentPulls
from bandit_core.worlds.segments import segment_table


def segment_pulls(comparison: Comparison) -> Panel:
    """A row per segment and arm. Where those are too many, a row per segment for its best arm."""
    t, bandit = comparison.t, comparison.experiment.bandit
    means = segment_table(bandit)[1].T
    best, every_arm = means == means.max(1, keepdims=True), means.size <= MOST_ROWS
    arm_names, segments = names.arm_names(t, bandit), names.segment_names(t, bandit)
    labels: list[str] = []
    whole_names, starred = [], []
    for name, short, own in zip(segments, names.told_apart(segments, 12), means, strict=True):
        rows = ArmRows.of(t, arm_names, own)
        for row in range(bandit.arms) if every_arm else rows.best_rows[:1]:
            starred += [len(labels)] if every_arm and row in rows.best_rows else []
            labels.append(f"{literal(short)}: {rows.labels[row]}")
            whole_names.append(f"{name}: {rows.whole_names[row]}")
    data = []
    for style, outcome in zip(comparison.styles, comparison.result.outcomes, strict=True):
        record = outcome.record(SegmentPulls)
        assert record, "simulated without SegmentPullRecorder"
        shares = record.pulls / np.maximum(record.pulls.sum(1, keepdims=True), 1)
        shown = shares.ravel() if every_arm else (shares * best).sum(1)
        data.append(bars(shown, style.color, hovertemplate="%{x:.1%}", **owned_by(style)))
    rows = ArmRows(np.arange(len(labels)), labels, starred, whole_names)
    x = axis(t("charts.segment_axis"), tickformat="~%", range=[0, 1])
    title = t("charts.segment_pulls" if every_arm else "charts.segment_best")
    return Panel("pulls", title, {"": rows.figure(t, data, x)}, t("charts.segment_note"))
