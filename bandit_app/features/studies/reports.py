"""A finished study or map as one HTML file."""

from html import escape

from bandit_app.charts import standings
from bandit_app.charts.board import board
from bandit_app.charts.comparison import styles_of
from bandit_app.exports.page import board_html, html_page, note
from bandit_app.exports.sources import document_json
from bandit_app.features.studies import terminal
from bandit_app.features.studies.charts.regret_lines import regret_lines
from bandit_app.features.studies.charts.sweeps import legend, study_panel
from bandit_app.features.studies.charts.winner_map import winner_map
from bandit_app.features.studies.results import MapResult, TuneResult
from bandit_app.features.studies.wording import map_sentence, study_styles, tuned_sentence
from bandit_app.text.i18n import Texts


def html_report(t: Texts, finished: TuneResult | MapResult) -> str:
    experiment = finished.experiment
    if isinstance(finished, TuneResult):
        styles, method = study_styles(t, finished.study, experiment), terminal.method_text(t, finished)
        sentence = tuned_sentence(t, finished.swept, finished.fresh, styles)
        panel = study_panel(t, finished.swept, styles, experiment.runs)
        boards = [board(t, [panel], legend(t, finished.swept, styles), caption=method)]
    else:
        styles, method = styles_of(t, experiment), terminal.map_notes(t, finished)
        sentence = map_sentence(t, [result for _, result in finished.played()], styles)
        panels = (draw(t, finished.world_map, finished.cells, styles) for draw in (winner_map, regret_lines))
        boards = [board(t, [panel], styles, caption=method) for panel in panels]
    (headings, *rows), _ = terminal.standings(t, finished)
    body = [
        *(board_html(each, "tall") for each in boards),
        standings.table(headings, (map(standings.cell, row) for row in rows)),
        note(method),
        f"<details><summary>{escape(t('export.report.settings'))}</summary>",
        f"<pre>{escape(document_json(finished.document()))}</pre></details>",
    ]
    return html_page(t, t("export.report.title"), sentence, body)
