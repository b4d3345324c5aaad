"""A map's regrets along its horizontal axis: a line per strategy, and a view per row."""

from collections.abc import Sequence

import numpy as np

from bandit_app.charts.comparison import StrategyStyle
from bandit_app.charts.figure import Json, Panel, axis, band, figure, line
from bandit_app.features.studies.world_map import Cell, WorldMap
from bandit_app.text.i18n import Texts

WIDEST_LINEAR_SPAN = 100


def regret_lines(
    t: Texts, world_map: WorldMap, cells: Sequence[Cell], styles: Sequence[StrategyStyle]
) -> Panel:
    across, up = world_map.x, world_map.y
    logarithmic = 0 < WIDEST_LINEAR_SPAN * min(across.values) <= max(across.values)
    x = axis(across.text(t, "axis"), type="log" if logarithmic else "linear")

    def view(row: int) -> Json:
        results = [cell.result for cell in cells if cell.row == row and cell.result]
        bands, lines = [], []
        for position, style in enumerate(styles):
            regrets = [result.regrets[position] for result in results]
            low, high = np.transpose([regret.interval or (np.nan, np.nan) for regret in regrets])
            bands += band(style, across.values, (low + high) / 2, (high - low) / 2)
            means = [regret.mean for regret in regrets]
            lines.append(line(style, across.values, means) | {"mode": "lines+markers"})
        y = axis(t("charts.regret_axis"), rangemode="tozero")
        return figure(t, bands + lines, x, y, hovermode="x unified")

    rows = reversed(list(enumerate(up.values)))
    views = {up.text(t, "at", value=t.short(value)): view(row) for row, value in rows}
    return Panel("regret-lines", across.text(t, "lines"), views, t("map.lines_note"))
