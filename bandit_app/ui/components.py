"""The browser-side parts: scripts from ``web/`` mounted in the page, and the charts that use one."""

import zlib
from collections.abc import Callable, Sequence
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

from bandit_app.assets import files_in, web_file
from bandit_app.charts.board import SCRIPTS, board
from bandit_app.charts.comparison import StrategyStyle
from bandit_app.charts.figure import Json, Panel
from bandit_app.text.verdict import Sentence
from bandit_app.ui import session
from bandit_app.ui.streamlit_internals import with_selectors


@cache
def _joined(*names: str) -> str:
    return with_selectors("\n".join(map(web_file, names)))


def add_styles(*sheets: str, rules: str = "") -> None:
    """Apply style sheets from ``web/`` to the whole page, then any further ``rules``."""
    st.html(f"<style>{_joined(*sheets)}{rules}</style>")


def mount(
    scripts: Sequence[str],
    data: Json,
    key: str,
    trigger: str | None = None,
    on_trigger: Callable[[Any], object] = lambda value: None,
) -> Any:
    """Run the joined ``scripts`` in the page itself. Returns the value of ``trigger``, if it just fired.

    ``on_trigger`` is given that value as a callback, before any of the page is drawn.
    """
    name = scripts[0].removesuffix(".js")
    component = st.components.v2.component(name, js=_joined(*scripts), isolate_styles=False)

    def fired() -> None:
        on_trigger(st.session_state.get(key, {}).get(trigger))

    callbacks: dict[str, Any] = {f"on_{trigger}_change": fired} if trigger else {}
    mounted = component(data=data, key=key, **callbacks)
    return mounted.get(trigger) if trigger else None


@st.cache_resource(show_spinner=False)
def _board_scripts() -> list[str]:
    """Serves the board's scripts and the installed Plotly, at addresses relative to the page: no CDN.

    As files they travel once per visit. A component's own script is sent again with every change.
    """
    plotly = declare_component("plotly", path=str(files("plotly") / "package_data")).name
    ours = declare_component("board", path=str(files_in("web")["board.js"].parent)).name
    return [
        f"component/{plotly}/plotly.min.js?v={version('plotly')}",
        *(f"component/{ours}/{name}?v={zlib.crc32(web_file(name).encode()):x}" for name in SCRIPTS),
    ]


def charts(
    panels: Sequence[Panel],
    key: str,
    legend: Sequence[StrategyStyle] = (),
    *,
    caption: str,
    verdict: Sentence | None = None,
    pickable: bool = False,
) -> Any:
    """Draw ``panels`` side by side. With ``pickable``, returns the ``customdata`` of a point just clicked.

    ``caption`` and ``verdict`` appear only in downloaded pictures: see ``board``.
    ``st.plotly_chart`` would remount on every change, which blanks the chart and loses its zoom.
    The height is the CSS variable ``--plot-height``, which a rule for ``.st-key-<key>`` can set.
    """
    t, projector = session.texts(), session.visit().projector
    data = board(t, panels, legend, caption=caption, verdict=verdict, projector=projector)
    data |= {"scripts": _board_scripts(), "pickable": pickable}
    return mount(("board_component.js",), data, key, "picked" if pickable else None)
