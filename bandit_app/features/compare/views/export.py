"""Taking a comparison away as files, and opening a saved experiment."""

from collections.abc import Callable

import streamlit as st

from bandit_app import exports
from bandit_app.charts.comparison import Comparison
from bandit_app.experiments.documents import MAX_BYTES, read_experiment
from bandit_app.exports.sources import REPORT_NAME, experiment_json, python_snippet
from bandit_app.exports.spreadsheets import TABLES
from bandit_app.text.i18n import Texts, UserError, escape_markdown
from bandit_app.ui import session
from bandit_app.ui.uploader import uploader

MAX_SEED_ROWS = 250_000  # the server builds a download in its own memory
SNIPPET_PIXELS = 340


def export_section(comparison: Comparison) -> None:
    """Nothing is drawn until it is opened, and no file is built until it is asked for."""
    t, result, experiment = comparison.t, comparison.result, comparison.experiment
    section = st.expander(t("export.title"), key="export", icon=":material/download:", on_change="rerun")
    if not section.open:
        return
    labels = [style.name for style in comparison.styles]
    too_many = experiment.runs * len(labels) > MAX_SEED_ROWS

    def download(name: str, file_name: str, mime: str, build: Callable[[], str | bytes]) -> None:
        st.download_button(
            t(f"export.{name}.label"),
            build,
            file_name,
            mime,
            key=f"export-{name}",
            help=t(f"export.{name}.help"),
            on_click="ignore",
            type="primary" if name == "html" else "secondary",
            disabled=name == "seeds" and too_many,
        )

    def table(name: str) -> Callable[[], bytes]:
        # Excel reads a CSV file as UTF-8 only if it starts with a byte order mark.
        return lambda: TABLES[name](result, labels).encode("utf-8-sig")

    with section:
        with st.container(horizontal=True):
            download("html", REPORT_NAME, "text/html", lambda: exports.html_report(result, t.language))
            for name in TABLES:
                download(name, f"bandit-arena-{name}.csv", "text/csv", table(name))
            download("json", "experiment.json", "application/json", lambda: experiment_json(experiment))
        if too_many:
            st.caption(t("export.seeds.too_many", rows=MAX_SEED_ROWS))
        st.caption(t("export.snippet.caption"))
        st.code(python_snippet(t, experiment), "python", height=SNIPPET_PIXELS)


def open_experiment_control(t: Texts) -> None:
    """Loads an experiment's JSON file. A bad file changes nothing."""
    section = st.expander(t("export.open.title"), key="open-experiment", on_change="rerun")
    if section.open:
        with section:
            limit = MAX_BYTES // 10**6
            uploader(t, "experiment-file", t("export.open.label", megabytes=limit), limit, _open)
            for notice in st.session_state.pop("experiment-notices", ()):
                st.warning(escape_markdown(notice.text(t)))


def _open(content: bytes, _name: str) -> None:
    notices: list[UserError] = []
    session.replace_experiment(read_experiment(content, notices.append))
    st.session_state["experiment-notices"] = notices
