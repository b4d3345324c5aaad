"""The browser-side parts: scripts from ``web/`` mounted in the page, and the charts that use one."""

from collections.abc import Sequence
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

from bandit_app.assets import web_file
from bandit_app.charts.board import board
from bandit_app.charts.comparison import StrategyStyle
from bandit_app.charts.figure import Json, Panel
from bandit_app.ui import session
from bandit_app.ui.streamlit_internals import with_selectors


@cache
def _joined(*names: str) -> str:
    return with_selectors("\n".join(map(web_file, names)))


def add_styles(*sheets: str, rules: str = "") -> None:
    """Apply style sheets from ``web/`` to the whole page, then any further ``rules``."""
    st.html(f"<style>{_joined(*sheets)}{rules}</style>")


def mount(scripts: Sequence[str], data: Json, key: str, trigger: str | None = None) -> Any:
    """Run the joined ``scripts`` in the page itself. Returns the value of ``trigger``, if it just fired."""
    name = scripts[0].removesuffix(".js")
    component = st.components.v2.component(name, js=_joined(*scripts), isolate_styles=False)
    callbacks: dict[str, Any] = {f"on_{trigger}_change": lambda: None} if trigger else {}
    mounted = component(data=data, key=key, **callbacks)
    return mounted.get(trigger) if trigger else None


@st.cache_resource(show_spinner=False)
def _plotly_url() -> str:
    """Serves the installed package's own Plotly, at an address relative to the page: no CDN is needed."""
    served = declare_component("plotly", path=str(files("plotly") / "package_data"))
    return f"component/{served.name}/plotly.min.js?v={version('plotly')}"


def charts(
    panels: Sequence[Panel], key: str, legend: Sequence[StrategyStyle] = (), *, pickable: bool = False
) -> Any:
    """Draw ``panels`` side by side. With ``pickable``, returns the ``customdata`` of a point just clicked.

    ``st.plotly_chart`` would remount on every change, which blanks the chart and loses its zoom.
    The height is the CSS variable ``--plot-height``, which a rule for ``.st-key-<key>`` can set.
    """
    data = board(panels, legend, projector=session.visit().projector) | {
        "plotly": _plotly_url(),
        "pickable": pickable,
    }
    return mount(("board.js", "board_component.js"), data, key, "picked" if pickable else None)
