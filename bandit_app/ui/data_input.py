"""Where a table comes in: an upload, or text that is typed or pasted."""

import json
import math

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

from bandit_app.i18n import Texts
from bandit_app.tables import MAX_BYTES
from bandit_app.tables.draft import Draft
from bandit_app.tables.limits import MEGABYTE
from bandit_app.ui import data_state, widgets
from bandit_app.ui.components import web_file
from bandit_app.ui.data_state import Data

# Streamlit's web server would pass any upload over 1 MB through a temporary file.
MultiPartParser.spool_max_size = 2 * MAX_BYTES


def styles(t: Texts) -> None:
    """The uploader's built-in English is replaced by texts that the style sheet takes from variables."""
    variables = "".join(
        f"--upload-{name}:{json.dumps(t(f'your_data.upload.{name}', limit=MAX_BYTES // MEGABYTE))};"
        for name in ("button", "hint", "drop", "failed")
    )
    st.html(f"<style>:root{{{variables}}}{web_file('your_data.css')}</style>")


def table_input(t: Texts, data: Data) -> None:
    key = f"data-upload-{data_state.desk().uploads}"
    st.file_uploader(
        t("your_data.upload.label"),
        key=key,
        on_change=_take_upload,
        args=(key,),
        max_upload_size=math.ceil(MAX_BYTES / 10**6),  # the browser counts decimal megabytes
        label_visibility="collapsed",
    )
    draft = data.draft or Draft("")
    typed = draft.source if isinstance(draft.source, str) else ""
    widgets.bound(
        st.text_area,
        t("your_data.paste.label"),
        typed,
        lambda text: data_state.set_draft(draft.retyped(text)),
        "data-text",
        height=128 if typed else 68,
        placeholder=t("your_data.paste.placeholder"),
        help=t("your_data.paste.help"),
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        # Leaving the text area is what sends its text, and this gives a thumb somewhere to go.
        st.button(t("your_data.paste.read"), "data-read")
        if not data.made_up:
            st.button(
                t("your_data.back_to_example"),
                "data-example",
                type="tertiary",
                on_click=data_state.set_draft,
                args=(None,),
            )


def _take_upload(key: str) -> None:
    """Moves the file from the uploader to the draft, so that a session never holds more than one."""
    if (upload := st.session_state.get(key)) is None:
        return
    data_state.set_draft(Draft(upload.getvalue(), upload.name))
    data_state.desk().uploads += 1
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, upload.file_id)
