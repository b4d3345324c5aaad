"""A file uploader that speaks the page's language and keeps nothing."""

import json
import math
from collections import Counter
from collections.abc import Callable

import streamlit as st

from bandit_app.text.i18n import Texts
from bandit_app.ui import session, widgets
from bandit_app.ui.components import add_styles
from bandit_app.ui.streamlit_internals.freeing import take_upload
from bandit_app.work.uploads import Upload


class _Uploads(Counter[str]):
    """How many files each uploader has taken."""


def uploader(t: Texts, name: str, hint: str, megabytes: int, take: Callable[[Upload, str], object]) -> None:
    """Hands a file and its name to ``take``, whose errors appear below, and then empties itself."""
    serial = session.part(_Uploads)[name]
    key = f"{name}-{serial}"

    def arrived() -> None:
        if (upload := session.widget_value(key)) is not None:
            session.part(_Uploads)[name] = serial + 1
            widgets.attempt(lambda: take(take_upload(upload.file_id), upload.name), name)

    words = {"hint": hint} | {
        word: t(f"controls.upload.{word}", limit=megabytes) for word in ("button", "drop", "failed")
    }
    variables = "".join(
        f"--upload-{word}:{json.dumps(text, ensure_ascii=False)};" for word, text in words.items()
    )
    add_styles("uploader.css", rules=f".st-key-{key}{{{variables}}}")
    allowed = math.ceil(megabytes * 2**20 / 10**6)  # the browser counts decimal megabytes
    st.file_uploader(hint, key=key, on_change=arrived, max_upload_size=allowed, label_visibility="collapsed")
    widgets.show_refusal(name)
