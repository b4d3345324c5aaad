"""One HTML file that shows a comparison offline."""

from collections.abc import Sequence
from dataclasses import replace
from html import escape

from bandit_app.charts import standings
from bandit_app.charts.board import board, first_screen, learning_curves
from bandit_app.charts.comparison import Comparison
from bandit_app.charts.figure import Panel
from bandit_app.charts.lottery import Lottery
from bandit_app.charts.spread import regret_spread
from bandit_app.exports.page import board_html, html_page, note, section
from bandit_app.exports.sources import experiment_json
from bandit_app.text import names
from bandit_app.text.formulas import no_number_notes
from bandit_app.text.i18n import Texts
from bandit_core import Result


def html_report(result: Result, language: str = "en") -> str:
    """The Compare page's verdict, charts and tables, then the settings that produce them."""
    comparison = Comparison.of(Texts(language), result)
    return comparison_report(comparison, Lottery.of(comparison) if len(comparison.styles) > 1 else None)


def comparison_report(comparison: Comparison, lottery: Lottery | None) -> str:
    t, sentence = comparison.t, comparison.verdict
    warnings = no_number_notes(t, [style.name for style in comparison.styles], comparison.result)
    body = [
        *map(note, warnings),
        _board(comparison, first_screen(comparison)),
        note(comparison.caption),
        _evidence(comparison),
        _lottery(lottery) if lottery else "",
        _settings(comparison),
    ]
    return html_page(t, t("export.report.title"), sentence, body)


def _board(comparison: Comparison, panels: Sequence[Panel], css_class: str = "") -> str:
    legend = comparison.styles if len(panels) > 1 else ()  # the lone chart names its rows
    drawn = board(comparison.t, panels, legend, caption=comparison.caption, verdict=comparison.verdict)
    return board_html(drawn, css_class)


def _evidence(comparison: Comparison) -> str:
    t = comparison.t
    spread = _board(comparison, [regret_spread(comparison)], "tall" if len(comparison.styles) > 6 else "")
    sections = [
        section(t("verdict.over_time"), _board(comparison, learning_curves(comparison))),
        section(t("verdict.ranking"), standings.ranking(comparison), note(t("export.report.regret")), spread),
    ]
    if pairs := len(comparison.result.verdict.pairs):
        how = note(t("verdict.pairwise_note", pairs=pairs))
        sections.append(section(t("verdict.pairwise"), standings.pairwise(comparison), how))
    return "\n".join(sections)


def _lottery(lottery: Lottery) -> str:
    t, sentence = lottery.comparison.t, lottery.sentence()
    panels = replace(lottery.dots(None), hint=""), lottery.settling()  # here a dot opens no replay
    drawn = board(t, panels, lottery.legend, caption=lottery.comparison.caption, verdict=sentence)
    finding = f"<p><strong>{escape(sentence.headline)}</strong> {escape(sentence.evidence)}</p>"
    return section(t("lottery.heading"), finding, board_html(drawn))


def _settings(comparison: Comparison) -> str:
    t, experiment = comparison.t, comparison.experiment
    rows = []
    for style, strategy in zip(comparison.styles, experiment.strategies, strict=True):
        parameters = names.live_parameters(strategy, experiment.bandit)
        settings = " · ".join(names.setting_text(t, strategy, parameter.name) for parameter in parameters)
        rows.append([standings.name_cell(style), *map(standings.cell, (names.title(t, strategy), settings))])
    headings = t("verdict.column.strategy"), t("export.report.rule"), t("export.report.parameters")
    return section(
        t("export.report.settings"),
        f'<div class="settings">{standings.table(headings, rows)}</div>',
        f"<details><summary>{escape(t('export.report.document'))}</summary>",
        note(t("export.report.repeat")),
        f"<pre>{escape(experiment_json(experiment))}</pre></details>",
    )
