"""The Export section of a page. Nothing is drawn until it is opened, and no file until it is asked for."""

from collections.abc import Callable, Mapping
from functools import partial
from threading import Lock
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bandit_app.exports.markup import latex_table, markdown_table
from bandit_app.exports.sources import SCRIPT_NAME
from bandit_app.exports.spreadsheets import Rows, csv_file
from bandit_app.exports.text import TextRows
from bandit_app.text.i18n import Texts

CODE_PIXELS = 300
_BUILDING = Lock()  # one file at a time is in the making, whoever asks


class File(NamedTuple):
    name: str
    build: Callable[[], str | bytes] | None  # None where it cannot be had


def spreadsheet(name: str, rows: Callable[[], Rows]) -> File:
    return File(f"bandit-arena-{name}.csv", lambda: csv_file(rows()))


def export_expander(t: Texts) -> DeltaGenerator | None:
    section = st.expander(t("export.title"), key="export", icon=":material/download:", on_change="rerun")
    return section if section.open else None


def downloads(t: Texts, files: Mapping[str, File]) -> None:
    """Each key names a label and a help text under ``export``. The first file is the main one."""
    with st.container(horizontal=True):
        for place, (key, file) in enumerate(files.items()):
            _download_button(t, key, file, is_main=not place)


def _download_button(t: Texts, key: str, file: File, *, is_main: bool = False) -> None:
    st.download_button(
        t(f"export.{key}.label"),
        partial(_content, file),
        file.name,
        key=f"export-{key}",
        help=t(f"export.{key}.help"),
        on_click="ignore",
        type="primary" if is_main else "secondary",
        disabled=file.build is None,
    )


def _content(file: File) -> str | bytes:
    with _BUILDING:
        return file.build() if file.build else b""


def to_copy(t: Texts, script: str, standings: TextRows, text_columns: int) -> None:
    python, markdown, latex = st.tabs(["Python", "Markdown", "LaTeX"])
    with python.container(horizontal=True, vertical_alignment="center"):
        _download_button(t, "script", File(SCRIPT_NAME, lambda: script))
        st.caption(t("export.snippet.caption"))
    python.code(script, "python", height=CODE_PIXELS)
    markdown.code(markdown_table(standings, text_columns), "markdown")
    latex.code(latex_table(standings, text_columns), "latex")
