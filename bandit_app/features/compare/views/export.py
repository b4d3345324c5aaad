"""Taking a comparison away as files, and opening a saved experiment."""

from functools import partial

import streamlit as st

from bandit_app.charts.comparison import Comparison
from bandit_app.experiments.documents import MAX_BYTES, read_experiment
from bandit_app.exports.report import comparison_report
from bandit_app.exports.sources import REPORT_NAME, experiment_json, python_snippet
from bandit_app.exports.spreadsheets import ROWS
from bandit_app.exports.text import ranking_rows
from bandit_app.text.i18n import Texts, UserError, escape_markdown
from bandit_app.ui import session
from bandit_app.ui.export import File, downloads, export_expander, spreadsheet, to_copy
from bandit_app.ui.lottery import chosen_lottery
from bandit_app.ui.uploader import uploader
from bandit_app.work.uploads import Upload

MAX_SEEDS_MEGABYTES = 15  # the server builds a download in its own memory
SEED_ROW_BYTES = 70  # without the label


class _Notices(list[UserError]):
    """What there is to say about the file that was just opened."""


def export_section(comparison: Comparison) -> None:
    t, result, experiment = comparison.t, comparison.result, comparison.experiment
    if not (section := export_expander(t)):
        return
    labels = [style.name for style in comparison.styles]
    comparison = Comparison.of(t, result)  # a file does not depend on the visit's identities
    files = {
        "html": File(REPORT_NAME, partial(comparison_report, comparison, chosen_lottery(comparison))),
        **{name: spreadsheet(name, partial(rows, result, labels)) for name, rows in ROWS.items()},
        "json": File("experiment.json", lambda: experiment_json(experiment)),
    }
    size = experiment.runs * sum(SEED_ROW_BYTES + len(label.encode()) for label in labels)
    if too_large := size > MAX_SEEDS_MEGABYTES * 10**6:
        files["seeds"] = files["seeds"]._replace(build=None)
    with section:
        downloads(t, files)
        if too_large:
            st.caption(t("export.seeds.too_many", megabytes=MAX_SEEDS_MEGABYTES))
        to_copy(t, python_snippet(t, experiment), ranking_rows(t, result, labels), 1)


def open_experiment_control(t: Texts) -> None:
    """Loads an experiment's JSON file. A bad file changes nothing."""
    section = st.expander(t("export.open.title"), key="open-experiment", on_change="rerun")
    if section.open:
        with section:
            limit = MAX_BYTES // 10**6
            uploader(t, "experiment-file", t("export.open.label", megabytes=limit), limit, _open)
            notices = session.part(_Notices)
            while notices:
                st.warning(escape_markdown(notices.pop(0).text(t)))


def _open(file: Upload, _name: str) -> None:
    notices: list[UserError] = []
    session.replace_experiment(read_experiment(file.unpack(), notices.append))
    session.part(_Notices).extend(notices)
