"""Who was given what, where visitors come in segments."""

import numpy as np

from bandit_app.charts.comparison import NEUTRAL, Comparison
from bandit_app.charts.figure import Json, Panel, Table, axis, figure, literal, owned_by, rows_axis, tinted
from bandit_app.charts.pulls import HIGHLIGHT, MOST_ROWS, ArmRows, bars, others_name, with_others
from bandit_app.text import names
from bandit_core.arrays import Floats
from bandit_core.engine.outcome import Outcome, SegmentPulls
from bandit_core.worlds.segments import segment_table

NAME_WIDTH = 12
AXIS_LETTERS = 30  # that fit side by side under a chart on a phone
CELL_WIDTH = 0.9  # of a column; a bar this long is all of a segment


def segment_pulls(comparison: Comparison) -> Panel:
    """A row per segment and arm. Where those are too many, a row per segment and a column per arm."""
    t, means = comparison.t, segment_table(comparison.experiment.bandit)[1].T
    shares = [_shares(outcome) for outcome in comparison.result.outcomes]
    draw, note = (_as_rows, "segment_note") if means.size <= MOST_ROWS else (_as_grid, "segment_grid_note")
    return Panel(
        "pulls", t("charts.segment_pulls"), {"": draw(comparison, means, shares)}, t(f"charts.{note}")
    )


def _shares(outcome: Outcome) -> Floats:
    """Of each segment that got each arm."""
    record = outcome.record(SegmentPulls)
    assert record, "simulated without SegmentPullRecorder"
    shares: Floats = record.pulls / np.maximum(record.pulls.sum(1, keepdims=True), 1)
    return shares


def _as_rows(comparison: Comparison, means: Floats, shares: list[Floats]) -> Json:
    t, bandit = comparison.t, comparison.experiment.bandit
    arm_names, segments = names.arm_names(t, bandit), names.segment_names(t, bandit)
    labels: list[str] = []
    whole_names, starred = [], []
    for name, short, own in zip(segments, names.told_apart(segments, NAME_WIDTH), means, strict=True):
        rows = ArmRows.of(t, arm_names, own)
        starred += [len(labels) + row for row in rows.best_rows]
        labels += [f"{literal(short)}: {label}" for label in rows.labels]
        whole_names += [f"{name}: {arm}" for arm in rows.whole_names]
    data = [
        bars(own.ravel(), style.color, hovertemplate="%{x:.1%}", **owned_by(style))
        for style, own in zip(comparison.styles, shares, strict=True)
    ]
    x = axis(t("charts.segment_axis"), tickformat="~%", range=[0, 1])
    return ArmRows(np.arange(len(labels)), labels, starred, whole_names).figure(t, data, x)


def _as_grid(comparison: Comparison, means: Floats, shares: list[Floats]) -> Json:
    """Of many arms, those that are best for a segment keep a column, and the others share the last."""
    t, bandit = comparison.t, comparison.experiment.bandit
    arm_names, segments = names.arm_names(t, bandit), names.segment_names(t, bandit)
    shown = np.arange(bandit.arms) if bandit.arms <= MOST_ROWS else np.unique(means.argmax(1))
    columns = [arm_names[arm] for arm in shown] + others_name(t, bandit.arms, shown)
    cells = list(np.ndindex(len(segments), len(columns)))
    places = {"y": [row for row, _ in cells], "base": [column for _, column in cells]}
    data = []
    table: Table = [[t("controls.segments.label"), t("board.column.arm")]]
    table += [[segments[row], columns[column]] for row, column in cells]
    for style, own in zip(comparison.styles, shares, strict=True):
        values = with_others(own, shown).ravel()
        hovers = [
            literal(f"{segments[row]}, {columns[column]}: {t.percent(share, 1)}")
            for (row, column), share in zip(cells, values, strict=True)
        ]
        hover = {"hovertext": hovers, "hovertemplate": "%{hovertext}"}
        data.append(bars(CELL_WIDTH * values, style.color, **places, **hover, **owned_by(style)))
        table = [[*row, cell] for row, cell in zip(table, [style.name, *values.tolist()], strict=True)]
    best = np.argwhere(means[:, shown] == means.max(1, keepdims=True)).tolist()
    shapes = [
        HIGHLIGHT | {"xref": "x", "x0": column, "x1": column + CELL_WIDTH, "y0": row - 0.5, "y1": row + 0.5}
        for row, column in best
    ]
    star = {"text": "★", "showarrow": False, "xanchor": "right", "borderpad": 0}
    stars = [star | {"x": column + CELL_WIDTH, "y": row} for row, column in best]
    headings = names.told_apart(columns, NAME_WIDTH)
    x = {
        "range": [0, len(columns)],
        "tickvals": [column + CELL_WIDTH / 2 for column in range(len(columns))],
        "ticktext": list(map(literal, headings)),
        "tickangle": 0 if len(columns) * max(map(len, headings)) <= AXIS_LETTERS else -45,
        "showgrid": False,
        "fixedrange": True,
        "minor": {"tickvals": list(range(len(columns))), "showgrid": True, "gridcolor": tinted(NEUTRAL, 0.4)},
    }
    y = rows_axis([literal(name) for name in names.told_apart(segments, NAME_WIDTH)])
    layout = {"shapes": shapes, "annotations": stars, "hovermode": "closest", "meta": {"table": table}}
    return figure(t, data, x, y, bargap=0.22, **layout)
