"""The browser-side parts: scripts from ``web/`` mounted in the page, and the charts that use one."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import streamlit as st

from bandit_app.assets import web_file
from bandit_app.charts.board import board, encoded
from bandit_app.charts.comparison import StrategyStyle
from bandit_app.charts.figure import Json, Panel
from bandit_app.text.verdict import Sentence
from bandit_app.ui import board_files, session
from bandit_app.ui.streamlit_internals.selectors import with_selectors


@cache
def _joined(*names: str) -> str:
    return with_selectors("\n".join(map(web_file, names)))


@cache
def _in_one_line(*sheets: str) -> str:
    """Streamlit would work through every line at every run."""
    return " ".join(_joined(*sheets).split())


def add_styles(*sheets: str, rules: str = "") -> None:
    """Apply style sheets from ``web/`` to the whole page, then any further ``rules``."""
    st.html(f"<style>{_in_one_line(*sheets)}{rules}</style>")


def mount(
    scripts: Sequence[str],
    data: Json | bytes,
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
        on_trigger(session.widget_value(key, {}).get(trigger))

    callbacks: dict[str, Any] = {f"on_{trigger}_change": fired} if trigger else {}
    mounted = component(data=data, key=key, **callbacks)
    return mounted.get(trigger) if trigger else None


def board_bytes(
    panels: Sequence[Panel],
    legend: Sequence[StrategyStyle] = (),
    *,
    caption: str,
    verdict: Sentence | None = None,
    pickable: bool = False,
) -> bytes:
    """What ``show_board`` takes. ``caption`` and ``verdict`` appear only in downloaded pictures."""
    t, projector = session.texts(), session.visit().projector
    data = board(t, panels, legend, caption=caption, verdict=verdict, projector=projector)
    return encoded(data | {"scripts": board_files.addresses(), "pickable": pickable})


def show_board(data: bytes, key: str, *, pickable: bool = False) -> Any:
    """With ``pickable``, returns the ``customdata`` of a point just clicked.

    ``st.plotly_chart`` would remount on every change, which blanks the chart and loses its zoom.
    The height is the CSS variable ``--plot-height``, which a rule for ``.st-key-<key>`` can set.
    """
    return mount(("board_component.js", "board_bytes.js"), data, key, "picked" if pickable else None)


def charts(
    panels: Sequence[Panel],
    key: str,
    legend: Sequence[StrategyStyle] = (),
    *,
    caption: str,
    verdict: Sentence | None = None,
    pickable: bool = False,
) -> Any:
    """Draw ``panels`` side by side: ``board_bytes``, then ``show_board``."""
    data = board_bytes(panels, legend, caption=caption, verdict=verdict, pickable=pickable)
    return show_board(data, key, pickable=pickable)
