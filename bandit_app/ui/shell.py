"""What every page shares: navigation, styles, the toolbar, and errors shown as messages."""

from copy import copy
from functools import cache

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from bandit_app import plugins
from bandit_app.assets import files_in, page_script
from bandit_app.experiments import presets
from bandit_app.text import names
from bandit_app.text.i18n import Texts, UserError
from bandit_app.ui import history, session, widgets
from bandit_app.ui.components import add_styles
from bandit_app.ui.toolbar import page_title, toolbar
from bandit_app.ui.turns import taking_turns
from bandit_app.ui.undo import undo_notice
from bandit_app.visit.pages import GROUPS, MAIN_PAGES
from bandit_app.work.setback import Setback
from bandit_core import ExperimentError


@cache
def _pages(t: Texts) -> dict[str, list[StreamlitPage]]:
    groups = {"": MAIN_PAGES} | {t(f"shell.group.{name}"): stems for name, stems in GROUPS.items()}
    return {
        group: [
            st.Page(page_script(stem), title=page_title(t, stem), default=stem == session.HOME)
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
        page_title=f"{page_title(t, visit.page)} · Bandit Arena",
        page_icon=files_in("web")["icon.svg"],
        layout="wide",
        initial_sidebar_state="collapsed" if visit.projector else "auto",
    )
    sheets = (
        "board.css",
        "page.css",
        "frame.css",
        "previews.css",
        *(["projector.css"] if visit.projector else []),
    )
    add_styles(*sheets, rules=f':root {{ --more-pages: "{t("shell.more_pages")}"; }}')
    with history.published():
        if visit.link_error:
            _damaged_link(t, visit.link_error)
        else:
            with toolbar(t):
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
