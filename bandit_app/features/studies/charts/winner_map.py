"""Who wins where. Cells are bars, which can be hatched and shrink their text to fit."""

from collections.abc import Sequence

from bandit_app.charts.comparison import NEUTRAL, StrategyStyle
from bandit_app.charts.figure import Json, Panel, Table, figure, literal, owned_by, tinted
from bandit_app.features.studies.charts.sweeps import cell_axis
from bandit_app.features.studies.wording import cell_outcome, cell_place
from bandit_app.features.studies.world_map import Cell, WorldMap
from bandit_app.text.i18n import Texts
from bandit_app.text.verdict import verdict_sentence

CELL_WIDTH, CELL_HEIGHT = 0.975, 0.95
OPACITY = 0.55


def winner_map(
    t: Texts, world_map: WorldMap, cells: Sequence[Cell], styles: Sequence[StrategyStyle]
) -> Panel:
    """A cell's ``customdata`` is its position in ``cells``."""
    fills, hatches, texts, hovers = zip(*(_look(t, world_map, cell, styles) for cell in cells), strict=True)
    hatch = {
        "shape": list(hatches),
        "fillmode": "overlay",
        "fgcolor": NEUTRAL,
        "fgopacity": 0.35,
        "solidity": 0.15,
    }
    bars: Json = {
        "type": "bar",
        "x": [cell.column for cell in cells],
        "base": [cell.row - CELL_HEIGHT / 2 for cell in cells],
        "y": [CELL_HEIGHT] * len(cells),
        "width": CELL_WIDTH,
        "marker": {"color": list(fills), "pattern": hatch, "line": {"width": 0}},
        "text": list(texts),
        "textposition": "inside",
        "insidetextanchor": "middle",
        "textangle": 0,
        "hovertext": list(hovers),
        "hovertemplate": "%{hovertext}<extra></extra>",
        "customdata": list(range(len(cells))),
    }
    x, y = (
        cell_axis(axis.text(t, "axis"), [t.short(value) for value in axis.values])
        for axis in (world_map.x, world_map.y)
    )
    # Cells shorten their names. These empty traces give a downloaded picture the whole ones.
    keys = [
        {"type": "bar", "x": [], "marker": {"color": tinted(s.color, OPACITY)}} | owned_by(s) for s in styles
    ]
    meta = {"table": _table(t, world_map, cells, styles)}
    view = figure(t, [bars, *keys], x, y, barmode="overlay", hovermode="closest", meta=meta)
    title = t("map.chart", runs=cells[0].experiment.runs)
    return Panel("map", title, {"": view}, t("map.note"), t("map.hint"))


def _table(t: Texts, world_map: WorldMap, cells: Sequence[Cell], styles: Sequence[StrategyStyle]) -> Table:
    """A row per finished cell: its place, its winner, and each strategy's mean regret."""
    x, y = world_map.x, world_map.y
    regrets = (f"{t('charts.regret')}: {style.name}" for style in styles)
    table: Table = [[x.text(t, "axis"), y.text(t, "axis"), t("map.winner"), *regrets]]
    for cell in cells:
        if cell.result:
            outcome = cell_outcome(t, cell.result, styles)
            means = (regret.mean for regret in cell.result.regrets)
            table.append([x.values[cell.column], y.values[cell.row], outcome, *means])
    return table


def _look(
    t: Texts, world_map: WorldMap, cell: Cell, styles: Sequence[StrategyStyle]
) -> tuple[str, str, str, str]:
    """The cell's fill, hatching, text and hover text."""
    place = literal(cell_place(t, world_map, cell))
    if cell.result is None:
        return tinted(NEUTRAL, 0.06), "", "…", place
    sentence = verdict_sentence(t, cell.result, [style.name for style in styles])
    hover = f"{place}<br><b>{literal(sentence.headline, 38, 3)}</b><br>{literal(sentence.evidence, 38, 8)}"
    verdict = cell.result.verdict
    if (winner := verdict.winner) is None:
        if (typical := verdict.typical_winner) is not None:
            text = f"{literal(styles[typical].name, 13, 2)}<br><i>{literal(t('map.typical'))}</i>"
            return tinted(styles[typical].color, OPACITY / 3), "/", text, hover
        contenders = sorted([verdict.ranking[0], *(pair.b for pair in verdict.open_pairs)])
        rows = [f"{literal(styles[index].name, 13)}?" for index in contenders]
        text = "<br>".join(rows) if len(rows) == 2 else literal(t("map.undecided"))
        return tinted(NEUTRAL, 0.06), "/", f"<i>{text}</i>", hover
    return tinted(styles[winner].color, OPACITY), "", f"<b>{literal(styles[winner].name, 12, 3)}</b>", hover
