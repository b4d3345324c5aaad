"""The notice that the visitor's experiment was replaced, with its Undo button."""

import streamlit as st

from bandit_app.text.i18n import Texts
from bandit_app.ui import session
from bandit_app.ui.session import Replacement


def undo_notice(t: Texts) -> None:
    """It stays until the experiment is edited. It always takes one slot, so the page below stays mounted."""
    visit = session.visit()
    with st.container(key="undo", horizontal=True, wrap=False, vertical_alignment="center"):
        if not (replacements := visit.replacements) or visit.page in session.PAGES_WITHOUT_EXPERIMENT:
            return
        st.markdown(t(f"shell.replaced.{_what_changed(replacements[-1])}"))
        st.button(t("shell.undo"), "undo-button", type="tertiary", on_click=session.undo_replacement)
        st.button(t("shell.keep"), "undo-keep", type="tertiary", on_click=replacements.clear)


def _what_changed(replacement: Replacement) -> str:
    before, after = replacement.before, replacement.after
    parts = [part for part in ("bandit", "strategies") if getattr(before, part) != getattr(after, part)]
    return "_and_".join(parts) or "size"
