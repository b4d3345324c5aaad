"""What every page shares: navigation, styles, the toolbar, and errors shown as messages."""

from copy import copy
from functools import cache

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from bandit_app import plugins
from bandit_app.assets import files_in, page_script
from bandit_app.experiments import presets
from bandit_app.text import names
from bandit_app.text.i18n import LANGUAGES, Texts, UserError
from bandit_app.ui import history, session, widgets
from bandit_app.ui.components import add_styles
from bandit_app.ui.share import share_button
from bandit_app.ui.turns import taking_turns
from bandit_app.ui.undo import undo_notice
from bandit_app.work.setback import Setback
from bandit_core import ExperimentError
from bandit_core.strategies import BUILT_IN

MAIN_PAGES = (session.HOME, "lesson", "your_data")
GROUPS = {
    "try": ("play", "replay", "formula"),
    "classroom": ("host", "join"),
    "strategies": tuple(strategy.kind for strategy in BUILT_IN if strategy.kind != "formula"),
    "studies": ("tune", "map"),
}
PHONE_PAGES = ("join",)  # these have no projector mode


def _page_title(t: Texts, page: str) -> str:
    return t.get(f"strategies.{page}.title", "") or t(f"shell.page.{page}")


@cache
def _pages(t: Texts) -> dict[str, list[StreamlitPage]]:
    groups = {"": MAIN_PAGES} | {t(f"shell.group.{name}"): stems for name, stems in GROUPS.items()}
    return {
        group: [
            st.Page(page_script(stem), title=_page_title(t, stem), default=stem == session.HOME)
            for stem in stems
        ]
        for group, stems in groups.items()
    }


def _navigation() -> StreamlitPage:
    # Navigation marks the page that it returns, so each run needs copies.
    groups = {group: list(map(copy, pages)) for group, pages in _pages(session.texts()).items()}
    return st.navigation(groups, position="sidebar" if session.visit().projector else "top")


def run() -> None:
    """One run of the dashboard, for one visitor."""
    with taking_turns():
        _frame()


def _frame() -> None:
    visit = session.visit()
    try:
        plugins.load_from_environment()
    except UserError as error:
        widgets.show_error(error)
        return
    page = history.current_page(_navigation)
    t = session.texts()
    st.set_page_config(
        page_title=f"{_page_title(t, visit.page)} · Bandit Arena",
        page_icon=files_in("web")["icon.svg"],
        layout="wide",
        initial_sidebar_state="collapsed" if visit.projector else "auto",
    )
    sheets = ("board.css", "page.css", "frame.css", *(["projector.css"] if visit.projector else []))
    add_styles(*sheets, rules=f':root {{ --more-pages: "{t("shell.more_pages")}"; }}')
    with history.published():
        if visit.link_error:
            _damaged_link(t, visit.link_error)
        else:
            _toolbar(t)
            undo_notice(t)
            _run_page(t, page)


def _damaged_link(t: Texts, error: UserError | ExperimentError) -> None:
    widgets.show_error(UserError("link.damaged", cause=names.error_text(t, error)))
    st.button(
        t("link.open_default"), type="primary", on_click=session.set_experiment, args=(presets.DEFAULT,)
    )


def _run_page(t: Texts, page: StreamlitPage) -> None:
    if not session.fits():
        st.warning(t("share.too_large"))
    try:
        page.run()
    except (UserError, ExperimentError) as error:
        widgets.show_error(error)
        if isinstance(error, Setback):
            st.button(t("work.retry"), "retry", type="primary")
        elif stored := session.params():
            st.button(
                t("link.reset_page"), on_click=lambda: session.set_params(None, **dict.fromkeys(stored))
            )


def _toolbar(t: Texts) -> None:
    visit = session.visit()
    with st.container(key="toolbar", horizontal=True, vertical_alignment="center"):
        if visit.room_page not in (None, visit.page) and not visit.detour:
            label, room = t("shell.back_to_room"), (visit.room_page,)
            icon = ":material/arrow_back:"
            st.button(label, "way-back", icon=icon, type="tertiary", on_click=session.open_page, args=room)
        if visit.detour:
            label = t("shell.back_to", page=_page_title(t, visit.detour.origin))
            st.button(
                label, "way-back", icon=":material/arrow_back:", type="tertiary", on_click=session.end_detour
            )
        st.title(
            t.get(f"shell.heading.{visit.page}", _page_title(t, visit.page)), anchor=False, width="content"
        )
        with st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center"):
            if visit.page not in PHONE_PAGES:
                label = t("shell.projector")
                widgets.bound(st.toggle, label, visit.projector, session.set_projector, "projector")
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
            if visit.page not in session.PAGES_WITHOUT_EXPERIMENT:
                share_button(t)
