"""Plotly figures as plain dictionaries, which cost a fraction of ``go.Figure``. Tests validate them.

Figures carry no fonts or theme colours: ``web/board_figure.js`` adds those in the browser, which knows them.
"""

import base64
import html
import textwrap
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bandit_app.charts.comparison import NEUTRAL, StrategyStyle
from bandit_app.text.i18n import Texts
from bandit_app.text.names import shortened

Json = dict[str, Any]
Table = list[list[Any]]  # headings, then rows of plain texts and numbers


@dataclass(frozen=True)
class Panel:
    """One chart. Several ``views`` get buttons, named by their keys. All texts are plain.

    A view can replace ``note`` with its own, as ``layout.meta.note``. Its CSV lists the points of its
    traces. Where those are not the numbers, ``layout.meta.table`` gives the headings and rows instead.
    """

    name: str
    title: str
    views: dict[str, Json]
    note: str = ""
    hint: str = ""  # follows the note on screen, and is left out of a picture


def packed(values: ArrayLike) -> Json:
    """An array as Plotly's base64: float32, unless that would blur the differences between its values."""
    array = np.asarray(values, "<f8")
    finite = array[np.isfinite(array)]
    size, span = (np.abs(finite).max(), np.ptp(finite)) if finite.size else (0, 0)
    dtype = "f8" if size > 1e30 or span < 1e-3 * size else "f4"
    return {"dtype": dtype, "bdata": base64.b64encode(array.astype(f"<{dtype}").tobytes()).decode()}


def literal(text: str, width: int | None = None, lines: int = 1) -> str:
    """Users' text for Plotly, which would render tags. Never put it in a template: use ``fullData.name``."""
    text = " ".join(text.split())
    rows = textwrap.wrap(text, width) if width and lines > 1 else [text]
    if width:
        last = " ".join(rows[lines - 1 :])
        rows = [*rows[: lines - 1], shortened(last, width)]
    return "<br>".join(html.escape(row, quote=False).replace("%{", "%&#123;") for row in rows if row)


def tinted(color: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(color[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def owned_by(style: StrategyStyle) -> Json:
    """Ties a trace to its legend entry, which can hide it.

    Downloads take the whole name from ``meta``. Where an entry has several series, ``meta.part`` tells them
    apart in the CSV.
    """
    return {"name": literal(style.name, 40), "legendgroup": style.color, "meta": {"name": style.name}}


def line(style: StrategyStyle, x: ArrayLike, y: ArrayLike, number_format: str = ",.4~r") -> Json:
    """``meta`` is the label that projector mode writes at the end of the line."""
    return {
        "type": "scatter",
        "mode": "lines" if np.size(x) > 1 else "markers",
        "x": packed(x),
        "y": packed(y),
        "line": {"color": style.color, "dash": style.dash},
        "hovertemplate": f"%{{y:{number_format}}}",
        **owned_by(style),
        "meta": {"label": style.name},
    }


def band(style: StrategyStyle, x: ArrayLike, mean: ArrayLike, margin: ArrayLike) -> list[Json]:
    """The area within ``margin`` of ``mean``; nothing where too few runs left the margin undefined."""
    x, mean, margin = np.asarray(x), np.asarray(mean), np.asarray(margin)
    if np.isnan(margin).any():
        return []
    trace = {
        "type": "scatter",
        "mode": "none",
        "x": packed(np.concatenate([x, x[::-1]])),
        "y": packed(np.concatenate([mean + margin, (mean - margin)[::-1]])),
        "fill": "toself",
        "fillcolor": tinted(style.color, 0.2),
        "hoverinfo": "skip",
    }
    return [trace | owned_by(style)]


def axis(title: str, **options: Any) -> Json:
    return {"title": {"text": literal(title)}, **options}


def rows_axis(labels: list[str]) -> Json:
    """A y axis with a row per label, the first on top. Rows are at 0, 1, …, so equal labels stay apart."""
    rows = len(labels)
    ticks = {"tickvals": list(range(rows)), "ticktext": labels, "range": [rows - 0.5, -0.5]}
    return ticks | {"showgrid": False, "zeroline": False, "fixedrange": True}


def marker_line(x: float) -> Json:
    stroke = {"color": tinted(NEUTRAL, 0.7), "width": 1, "dash": "dot"}
    return {"type": "line", "x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "paper", "line": stroke}


def figure(t: Texts, data: list[Json], x: Json, y: Json, **layout: Any) -> Json:
    return {"data": data, "layout": {"xaxis": x, "yaxis": y, "separators": t.separators, **layout}}
