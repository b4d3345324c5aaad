"""Taking a study or a map away."""

from bandit_app.exports.sources import REPORT_NAME, command_snippet, document_json
from bandit_app.features.studies import reports, terminal
from bandit_app.features.studies.results import MapResult, TuneResult
from bandit_app.text.i18n import Texts
from bandit_app.ui.export import File, downloads, spreadsheet, to_copy


def export_items(t: Texts, finished: TuneResult | MapResult) -> None:
    name, document = "study" if isinstance(finished, TuneResult) else "map", finished.document()
    files = {
        "html": File(REPORT_NAME, lambda: reports.html_report(t, finished)),
        "figures": spreadsheet(name, finished.rows),
        "study": File(f"{name}.json", lambda: document_json(document)),
    }
    downloads(t, files)
    to_copy(t, command_snippet(t, document, f"{name}.json"), *terminal.standings(t, finished))
