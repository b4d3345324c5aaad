"""What Tune and the map share: a document in the link, lists of values, and a chart that fills in."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bandit_app import links
from bandit_app.charts.board import board
from bandit_app.charts.comparison import StrategyStyle
from bandit_app.charts.figure import Panel
from bandit_app.features.studies import notation
from bandit_app.text import names
from bandit_app.text.i18n import Texts, UserError
from bandit_app.ui import session, widgets
from bandit_app.ui.components import add_styles, charts, mount
from bandit_core import ExperimentError

T = TypeVar("T")


def style_page() -> None:
    # Projector mode has no navigation bar or legend, which leaves the charts more of the screen.
    roomier = ":root { --study-gain: 6.5rem; }" if session.visit().projector else ""
    add_styles("studies.css", rules=roomier)


def linked(parameter: str, read: Callable[[object], T]) -> T | None:
    """The document in this page's URL ``parameter``, if there is one. A damaged one raises."""
    token = session.params().get(parameter)
    try:
        return None if token is None else read(links.unpack(token))
    except (UserError, ExperimentError) as error:
        raise UserError("link.damaged", cause=names.error_text(session.texts(), error)) from None


def values_field(
    t: Texts,
    label: str,
    values: Sequence[float],
    most: int,
    apply: Callable[[tuple[float, ...]], None],
    key: str,
) -> None:
    def typed(text: str) -> None:
        new = tuple(dict.fromkeys(notation.read_list(t, text)))
        if not 2 <= len(new) <= most:
            raise UserError("tune.value_count", count=len(new), most=most)
        apply(new)

    hint = t("tune.values_help", most=most, example=notation.list_text(t, (1 / 8, 0.5, 2)))
    widgets.bound(st.text_input, label, notation.list_text(t, values), typed, key, help=hint)


class FillingChart:
    """A board that can be drawn many times in one script run, though Streamlit mounts a key only once.

    Until it is first drawn, the board of the run before stays on screen.
    """

    def __init__(self, place: DeltaGenerator, key: str, *, caption: str, pickable: bool = False) -> None:
        self._place, self._key, self._caption, self._pickable = place, key, caption, pickable
        self._feed: DeltaGenerator | None = None
        self._feeds = 0

    def draw(self, panels: Sequence[Panel], legend: Sequence[StrategyStyle] = ()) -> Any:
        """Returns the ``customdata`` of a point that was just clicked."""
        if self._feed is None:
            with self._place:
                picked = charts(panels, self._key, legend, caption=self._caption, pickable=self._pickable)
                self._feed = st.container(key="study-feed").empty()
            return picked
        self._feeds += 1
        newer = board(
            session.texts(), panels, legend, caption=self._caption, projector=session.visit().projector
        )
        with self._feed:
            mount(("board_feed.js",), {"key": self._key, "board": newer}, f"feed-{self._feeds}")
        return None
