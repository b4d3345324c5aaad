"""The row above every page: the way back, the title, the page's main buttons, and the display's settings."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bandit_app.text.i18n import LANGUAGES, Texts
from bandit_app.ui import session, widgets
from bandit_app.ui.share import share_button
from bandit_app.visit.pages import GROUPS

PHONE_PAGES = ("join",)  # these have no projector mode

_page_buttons = ContextVar[DeltaGenerator]("page_buttons")


def page_title(t: Texts, page: str) -> str:
    return t.get(f"strategies.{page}.title", "") or t(f"shell.page.{page}")


def page_buttons() -> DeltaGenerator:
    """A place beside the title, in sight on a phone too. A projector's toolbar has no room for it."""
    return st.sidebar if session.visit().projector else _page_buttons.get()


@contextmanager
def toolbar(t: Texts) -> Iterator[None]:
    """The page runs inside the block."""
    page = session.visit().page
    with st.container(key="toolbar", horizontal=True, vertical_alignment="center"):
        _way_back(t)
        st.title(t.get(f"shell.heading.{page}", page_title(t, page)), anchor=False, width="content")
        earlier = _page_buttons.set(st.container(key="page-buttons", horizontal=True, width="content"))
        with st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center"):
            _display_settings(t)
            if page not in GROUPS["classroom"]:  # a room and a draft are in no link to their page
                share_button(t)
    try:
        yield
    finally:
        _page_buttons.reset(earlier)


def _way_back(t: Texts) -> None:
    visit = session.visit()
    if visit.detour:
        label = t("shell.back_to", page=page_title(t, visit.detour.origin))
    elif visit.room_page not in (None, visit.page):
        label = t("shell.back_to_room")
    else:
        return
    widgets.once_button(label, visit.go_back, "way-back", icon=":material/arrow_back:", type="tertiary")


def _display_settings(t: Texts) -> None:
    visit = session.visit()
    if visit.page not in PHONE_PAGES:
        widgets.bound(st.toggle, t("shell.projector"), visit.projector, session.set_projector, "projector")
    widgets.bound(
        st.segmented_control,
        t("shell.language"),
        t.language,
        session.set_language,
        "language",
        options=list(LANGUAGES),
        format_func=str.upper,
        required=True,
        label_visibility="collapsed",
        size="small",
    )
