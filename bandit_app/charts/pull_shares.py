"""Each arm's share of the pulls over time: a strip per arm, and in it a line per strategy."""

from dataclasses import replace

import numpy as np

from bandit_app.charts.comparison import NEUTRAL, Comparison
from bandit_app.charts.figure import Json, Panel, line, literal, packed, tinted
from bandit_app.charts.over_time import time_figure
from bandit_app.charts.pulls import (
    HIGHLIGHT,
    MOST_ROWS,
    others_name,
    place_rows,
    pull_histogram,
    rows_note,
    with_others,
)
from bandit_app.charts.segment_pulls import segment_pulls
from bandit_core.arrays import Floats
from bandit_core.engine.outcome import PullShares

PADDING = 0.008  # above and below each strip, as a share of all their heights
_BARE_AXIS = {"fixedrange": True, "showgrid": False, "zeroline": False}
_RIGHT_OF_PLOT = {"xref": "paper", "x": 1, "xanchor": "left", "yanchor": "top", "borderpad": 0, "xshift": 3}
_RIGHT_OF_PLOT |= {"showarrow": False, "opacity": 0.7}
_BACKDROP = HIGHLIGHT | {"fillcolor": tinted(NEUTRAL, 0.1)}


def total_pulls(comparison: Comparison) -> Panel:
    return (segment_pulls if comparison.experiment.bandit.segments else pull_histogram)(comparison)


def pulls_with_shares(comparison: Comparison) -> Panel:
    """The histogram, with the shares as its second view."""
    t, histogram = comparison.t, total_pulls(comparison)
    views = {t("charts.total"): histogram.views[""], t("charts.over_time"): share_strips(comparison)}
    return replace(histogram, views=views)


def share_strips(comparison: Comparison) -> Json:
    """All strips have one scale, and each is only as high as its lines need."""
    t, rows, data = comparison.t, place_rows(comparison), []
    rest = others_name(t, comparison.experiment.bandit.arms, rows.shown)
    labels, whole_names = [*rows.labels, *map(literal, rest)], [*rows.whole_names, *rest]
    peaks = np.zeros(len(labels))
    for style, outcome in zip(comparison.styles, comparison.result.outcomes, strict=True):
        record = outcome.record(PullShares)
        assert record, "simulated without PullShareRecorder"
        middles, shares = record.ends - (np.diff(record.ends, prepend=0) - 1) // 2, record.shares
        strips = with_others(shares, rows.shown).T
        peaks, common = np.maximum(peaks, strips.max(1)), line(style, middles, (), ".1%")
        for row, (name, strip) in enumerate(zip(whole_names, strips, strict=True)):
            part = {"name": style.name, "part": name}
            data.append(common | {"y": packed(strip), "yaxis": f"y{_suffix(row)}", "meta": part})
    layout, backdrops = _strips(labels, peaks)
    note = f"{t('charts.shares_note')} {rows_note(comparison)}"
    meta = {"note": note, "rows": {"heading": t("charts.share"), "names": []}}
    view = time_figure(t, comparison.experiment, data, {}, meta=meta, margin={"r": 44}, **layout)
    view["layout"]["xaxis"]["anchor"] = f"y{_suffix(len(labels) - 1)}"
    view["layout"]["shapes"] += backdrops
    return view


def _suffix(row: int) -> str:
    """Plotly counts its axes y, y2, y3 and so on."""
    return str(row + 1) if row else ""


def _strips(labels: list[str], peaks: Floats) -> tuple[Json, list[Json]]:
    """The layout of an axis per strip, with its top share written on the right, and the strips' backdrops."""
    lowest = max(0.2, peaks.sum() / MOST_ROWS)  # leaves room for every label
    tops = np.ceil(10 * np.clip(peaks, lowest, 1) - 1e-9) / 10
    padding = PADDING * tops.sum()
    heights = (tops + 2 * padding) / (tops + 2 * padding).sum()
    bottoms = np.maximum(1 - heights.cumsum(), 0)
    layout: Json = {"annotations": []}
    backdrops = []
    for row, (label, top, bottom, height) in enumerate(zip(labels, tops, bottoms, heights, strict=True)):
        axis, domain = f"y{_suffix(row)}", [bottom, min(bottom + height, 1)]
        ticks = {"tickvals": [top / 2], "ticktext": [label], "range": [-padding, top + padding]}
        layout[f"yaxis{_suffix(row)}"] = ticks | _BARE_AXIS | {"domain": domain}
        layout["annotations"].append(_RIGHT_OF_PLOT | {"yref": axis, "y": top, "text": f"{top:.0%}"})
        backdrops.append(_BACKDROP | {"yref": axis, "y0": 0, "y1": top})
    return layout, backdrops
