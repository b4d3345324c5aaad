"""A parameter study: one line per strategy, and a heat map for each sweep of two parameters."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from bandit_app.charts.comparison import StrategyStyle
from bandit_app.charts.figure import Json, Panel, axis, band, figure, line, literal, owned_by
from bandit_app.features.studies.notation import value_text
from bandit_app.features.studies.tuning import SweepTrials, Trial
from bandit_app.features.studies.wording import swept_text, symbol
from bandit_app.text import names
from bandit_app.text.i18n import Texts, decimals_for
from bandit_app.text.verdict import interval_text
from bandit_core.stats.intervals import MIN_RUNS, Estimate

ZERO_GAP = 0.7  # in decades, between zero and the smallest value
MOST_TICKS = 7


class Scale:
    """One logarithmic axis for all parameters, which also has room for zero and negative values.

    The values of a lone grid are spaced evenly instead.
    """

    def __init__(self, grids: Sequence[tuple[float, ...]]) -> None:
        self._values = sorted({value for grid in grids for value in grid})
        self._sizes = [abs(value) for value in self._values if value] or [1]
        self.even = len(set(grids)) < 2

    def position(self, value: float) -> float:
        if self.even:
            return self._values.index(value)
        return value and math.copysign(math.log10(abs(value) / min(self._sizes)) + ZERO_GAP, value)

    @property
    def span(self) -> list[float]:
        return [self.position(self._values[0]), self.position(self._values[-1])] if self._values else [0, 1]

    def ticks(self) -> list[float]:
        ticks = self._values
        if not self.even:
            low, high = math.log10(min(self._sizes)), math.log10(max(self._sizes))
            powers = range(math.floor(low), math.ceil(high) + 1)
            if all(math.log2(size).is_integer() for size in self._sizes):
                sizes = sorted(set(self._sizes))
            else:
                sizes = [float(f"{d}e{p}") for p in powers for d in ((1,) if high - low > 3.2 else (1, 3))]
            signed = sorted(
                {0, *(sign * size for size in sizes if size >= min(self._sizes) for sign in (-1, 1))}
            )
            inside = [tick for tick in signed if ticks[0] <= tick <= ticks[-1]]
            ticks = inside if len(inside) > 1 else [ticks[0], ticks[-1]]
        return ticks[:: math.ceil(len(ticks) / (MOST_TICKS + self.even)) or 1]


def legend(t: Texts, swept: Sequence[SweepTrials], styles: Sequence[StrategyStyle]) -> list[StrategyStyle]:
    """Each name with the symbol that its line runs over."""
    return [
        style._replace(name=f"{style.name}: {symbol(t, found.sweep, found.sweep.grids[0].name)}")
        if found.sweep.grids
        else style
        for found, style in zip(swept, styles, strict=True)
    ]


def study_panel(
    t: Texts,
    swept: Sequence[SweepTrials],
    styles: Sequence[StrategyStyle],
    runs: int,
    *,
    reward_first: bool = False,
) -> Panel:
    """Heat maps come first among the views."""
    views: dict[str, Json] = {}
    for found, style in zip(swept, styles, strict=True):
        if len(found.sweep.grids) == 2:
            name = " × ".join(symbol(t, found.sweep, grid.name) for grid in found.sweep.grids)
            views[f"{name} ({len(views) + 1})" if name in views else name] = _heat_map(t, found, style, runs)
    notes = [t("tune.band" if runs >= MIN_RUNS else "charts.no_band", runs=runs, least=MIN_RUNS)]
    notes += [t("tune.star"), t("tune.slice")] if views else [t("tune.star")]
    for measure in ("reward", "regret") if reward_first else ("regret", "reward"):
        views[t(f"tune.{measure}")] = _lines(t, swept, styles, measure)
    # A panel of another name opens on its first view, such as a heat map that was just added.
    return Panel("/".join(["study", *views]), t("tune.chart"), views, " ".join(notes))


def _lines(t: Texts, swept: Sequence[SweepTrials], styles: Sequence[StrategyStyle], measure: str) -> Json:
    grids = [found.sweep.grids[0].values for found in swept if found.sweep.grids]
    scale, bands, lines, stars = Scale(grids), [], [], []
    for found, style, named in zip(swept, styles, legend(t, swept, styles), strict=True):
        if not found.trials:
            continue
        trials, x = _points(found, scale)
        estimates: list[Estimate] = [getattr(trial, measure) for trial in trials]
        means = [estimate.mean for estimate in estimates]
        low, high = np.array([estimate.interval or [np.nan] * 2 for estimate in estimates]).T
        bands += band(style, x, (low + high) / 2, (high - low) / 2)
        details: Json = {
            "mode": "lines+markers" if found.sweep.grids else "lines",
            "hovertext": [_hover(t, style, found, *pair) for pair in zip(trials, estimates, strict=True)],
            "hovertemplate": "%{hovertext}<extra></extra>",
        }
        lines.append(line(named, x, means) | details)
        if found.complete and found.sweep.grids:
            best = trials.index(found.best)
            stars.append(_star(style, x[best], means[best]))
    symbols = dict.fromkeys(symbol(t, f.sweep, f.sweep.grids[0].name) for f in swept if f.sweep.grids)
    title = t("tune.even_axis" if scale.even else "tune.log_axis", symbols=", ".join(symbols))
    (low, high), ticks = scale.span, scale.ticks()
    x_axis = axis(
        title if grids else "",
        tickvals=[scale.position(tick) for tick in ticks],
        ticktext=[value_text(t, tick) for tick in ticks],
        range=[low - 0.05 * (high - low), high + 0.05 * (high - low)],  # holds still while lines fill in
        zeroline=False,
    )
    y_axis = axis(t(f"tune.{measure}_axis"))
    return figure(t, bands + lines + stars, x_axis, y_axis, hovermode="closest", uirevision=str(grids))


def _star(style: StrategyStyle, x: float, y: float) -> Json:
    marker = {"symbol": "star", "size": 17, "color": style.color, "line": {"color": "#fff", "width": 1}}
    point = {"type": "scatter", "mode": "markers", "x": [x], "y": [y], "marker": marker, "hoverinfo": "skip"}
    return point | owned_by(style)


def _points(found: SweepTrials, scale: Scale) -> tuple[list[Trial], list[float]]:
    """A line's trials and their places. With two grids, it is the slice through the best trial."""
    if not found.sweep.grids:
        return [found.best] * 2, scale.span
    along, *held = (grid.name for grid in found.sweep.grids)
    best = found.best.strategy.settings
    trials = [trial for trial in found.trials if all(trial.strategy.settings[n] == best[n] for n in held)]
    return trials, [scale.position(trial.strategy.settings[along]) for trial in trials]


def _hover(t: Texts, style: StrategyStyle, found: SweepTrials, trial: Trial, estimate: Estimate) -> str:
    decimals = decimals_for(estimate.mean)
    interval = interval_text(t, estimate, decimals)
    figures = t.number(estimate.mean, decimals) + (f" ({interval})" if interval else "")
    rows = style.name, swept_text(t, found.sweep, trial.strategy), figures
    return "<br>".join(literal(row, 50) for row in rows if row)


def _heat_map(t: Texts, found: SweepTrials, style: StrategyStyle, runs: int) -> Json:
    across, up = found.sweep.grids

    def place(trial: Trial) -> tuple[int, int]:
        settings = trial.strategy.settings
        return across.values.index(settings[across.name]), up.values.index(settings[up.name])

    def table(entry: Callable[[Trial], object], blank: object) -> list[list[object]]:
        entries = {place(trial): entry(trial) for trial in found.trials}
        return [
            [entries.get((x, y), blank) for x in range(len(across.values))] for y in range(len(up.values))
        ]

    def figure_text(trial: Trial) -> str:
        return t.amount(trial.regret.mean) + (" ★" if found.complete and trial == found.best else "")

    # By ratio: a few very bad settings would leave all the good ones in one colour.
    floor = 1e-3 * max((trial.regret.mean for trial in found.trials), default=0) or 1
    cells = {
        "type": "heatmap",
        "z": table(lambda trial: math.log(trial.regret.mean + floor), None),
        "text": table(figure_text, ""),
        "texttemplate": "%{text}",
        "hovertext": table(lambda trial: _hover(t, style, found, trial, trial.regret), ""),
        "hovertemplate": "%{hovertext}<extra></extra>",
        "hoverongaps": False,
        "colorscale": [[0, "#FFF7C2"], [0.4, "#A5D8C0"], [1, "#5590C8"]],
        "textfont": {"color": "#111"},
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
    }
    x, y = (
        cell_axis(names.parameter_text(t, found.sweep.strategy, n), [value_text(t, v) for v in values])
        for n, values in (across, up)
    )
    return figure(t, [cells], x, y, meta={"note": t("tune.heat_note", name=style.name, runs=runs)})


def cell_axis(title: str, labels: list[str]) -> Json:
    """An axis with one cell per label, at 0, 1, …"""
    ticks = {"tickvals": list(range(len(labels))), "ticktext": labels, "range": [-0.5, len(labels) - 0.5]}
    return axis(title, **ticks, showgrid=False, zeroline=False, fixedrange=True)
