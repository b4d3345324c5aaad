"""The dashboard's charts as Plotly figures that stand alone, with the title and legend drawn inside."""

import base64
from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from bandit_app.charts.comparison import StrategyStyle
from bandit_app.charts.figure import Json, Panel, literal
from bandit_core.document import checks

NOTE_WIDTH, NOTE_LINES, LINE_PIXELS = 105, 4, 16
LOOK = {"template": "plotly_white", "legend": {"traceorder": "normal"}, "showlegend": True}


def titled(panel: Panel, view: str | None, caption: str) -> go.Figure:
    """``view`` is named as on its button, in any case. The note and ``caption`` go under the title."""
    views = {name.lower(): figure for name, figure in panel.views.items()}
    name = next(iter(views)) if view is None else checks.choice("view", str(view).lower(), views)
    layout = dict(views[name]["layout"])
    note = layout.pop("meta", {}).get("note", panel.note)
    notes = "<br>".join(literal(text, NOTE_WIDTH, NOTE_LINES) for text in (note, caption) if text)
    top = 70 + LINE_PIXELS * notes.count("<br>")
    figure = go.Figure(_with_legend(views[name]["data"]), layout)
    title = {"text": literal(panel.title), "subtitle": {"text": notes, "font": {"size": 12}}}
    place = {"x": 0, "xref": "paper", "y": 1, "yanchor": "top", "pad": {"t": 14}}
    figure.update_layout(LOOK, title=title | place, height=390 + top, margin={"t": top, "r": 20, "b": 50})
    return figure.update_layout(showlegend=any(trace.showlegend for trace in figure.data))


def side_by_side(panels: Sequence[Panel], styles: Sequence[StrategyStyle]) -> go.Figure:
    """The first view of each panel, under one legend."""
    titles = [literal(panel.title) for panel in panels]
    figure = make_subplots(cols=len(panels), subplot_titles=titles, horizontal_spacing=0.13)
    named: set[str] = set()
    for column, panel in enumerate(panels, 1):
        view = next(iter(panel.views.values()))
        figure.add_traces(_with_legend(view["data"], named), rows=1, cols=column)
        figure.update_xaxes(view["layout"]["xaxis"], col=column)
        figure.update_yaxes(view["layout"]["yaxis"], col=column)
        figure.layout.shapes += tuple(_in_column(shape, column) for shape in view["layout"].get("shapes", ()))
        figure.layout.separators = view["layout"]["separators"]
    legend = {"orientation": "h", "y": -0.22, "yanchor": "top"}
    figure.update_layout(LOOK).update_annotations(font_size=14).update_yaxes(title_standoff=6)
    return figure.update_layout(
        legend=legend, height=420 + 8 * len(styles), margin={"t": 40, "l": 10, "r": 10}
    )


def _in_column(shape: Json, column: int) -> Json:
    def reference(axis: str) -> str:
        return axis + (str(column) if column > 1 else "") + " domain" * (shape.get(f"{axis}ref") == "paper")

    return shape | {"xref": reference("x"), "yref": reference("y")}


def _with_legend(data: Sequence[Json], named: set[str] | None = None) -> list[Json]:
    """Each group that is not yet ``named`` gets one entry, from a trace that is neither a band nor a mark."""
    named, traces = set() if named is None else named, []
    for trace in data:
        group = trace.get("legendgroup")
        listed = bool(group) and group not in named and trace.get("hoverinfo") != "skip"
        named.update([group] if group and listed else ())
        traces.append({key: _unpacked(value) for key, value in trace.items()} | {"showlegend": listed})
    return traces


def _unpacked(value: Any) -> Any:
    if isinstance(value, dict) and "bdata" in value:
        return np.frombuffer(base64.b64decode(value["bdata"]), f"<{value['dtype']}")
    return value
