"""Where a table comes in: an upload, or text that is typed or pasted."""

import streamlit as st

from bandit_app.features.your_data.views import data_state
from bandit_app.tables import MAX_BYTES
from bandit_app.tables.draft import Draft
from bandit_app.tables.limits import MEGABYTE
from bandit_app.text.i18n import Texts
from bandit_app.ui import widgets
from bandit_app.ui.uploader import uploader


def table_input(t: Texts, shown: Draft | None, *, made_up: bool) -> None:
    limit = MAX_BYTES // MEGABYTE
    hint = t("your_data.upload_hint", limit=limit)
    uploader(t, "data-upload", hint, limit, lambda file, name: data_state.attempt_table(Draft(file, name)))
    draft = data_state.table_state().tables.attempt or shown or Draft("")
    typed = draft.source if isinstance(draft.source, str) else ""
    widgets.bound(
        st.text_area,
        t("your_data.paste.label"),
        typed,
        lambda text: data_state.attempt_table(draft.retyped(text)),
        "data-text",
        height=128 if typed else 68,
        placeholder=t("your_data.paste.placeholder"),
        help=t("your_data.paste.help"),
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        # Leaving the text area is what sends its text, and this gives a thumb somewhere to go.
        st.button(t("your_data.paste.read"), "data-read")
        if not made_up:
            st.button(
                t("your_data.back_to_example"),
                "data-example",
                type="tertiary",
                on_click=data_state.back_to_example,
            )
