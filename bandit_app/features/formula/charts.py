"""How a formula works, from a single run."""

import numpy as np

from bandit_app.charts.figure import Panel, axis
from bandit_app.charts.mechanisms import TracedRun


def scores(traced: TracedRun) -> Panel:
    t, values = traced.comparison.t, traced.trace.reasons["score"]
    frames = 30 * min(traced.comparison.experiment.bandit.arms, 10)
    lines = traced.lines(np.where(np.isfinite(values), values, np.nan), axis(t("workbench.score")), frames)
    return Panel("mechanism", t("workbench.scores.title"), {"": lines}, t("workbench.scores.note"))
