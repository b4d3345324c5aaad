"""One HTML file that shows a comparison offline: it holds its own data, styles and copy of Plotly."""

import json
from collections.abc import Sequence
from html import escape
from importlib.resources import files

from bandit_app.assets import web_file
from bandit_app.charts import standings
from bandit_app.charts.board import SCRIPTS, board, first_screen, learning_curves
from bandit_app.charts.comparison import Comparison
from bandit_app.charts.figure import Panel
from bandit_app.charts.spread import regret_spread
from bandit_app.exports.sources import experiment_json
from bandit_app.text import names
from bandit_app.text.formulas import no_number_notes
from bandit_app.text.i18n import Texts
from bandit_core import Result

# The browser itself then refuses any request that the file might make.
POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:"


def html_report(result: Result, language: str = "en") -> str:
    """The Compare page's verdict, charts and tables, then the settings that produce them."""
    comparison = Comparison.of(Texts(language), result)
    t, sentence = comparison.t, comparison.verdict
    warnings = no_number_notes(t, [style.name for style in comparison.styles], result)
    plotly = (files("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8")
    return f"""<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{escape(sentence.headline)} · Bandit Arena</title>
<style>{web_file("board.css")}{web_file("report.css")}</style>
</head>
<body>
<h1>{escape(t("export.report.title"))}</h1>
<p class="verdict"><strong>{escape(sentence.headline)}</strong> {escape(sentence.evidence)}</p>
{"".join(map(_note, warnings))}
{_board(comparison, first_screen(comparison))}
<p class="note">{escape(comparison.caption)}</p>
{_evidence(comparison)}
{_settings(comparison)}
<script>{plotly}</script>
<script>{"".join(map(web_file, (*SCRIPTS, "report.js")))}</script>
</body>
</html>
"""


def _board(comparison: Comparison, panels: Sequence[Panel], css_class: str = "") -> str:
    legend = comparison.styles if len(panels) > 1 else ()  # the lone chart names its rows
    drawn = board(comparison.t, panels, legend, caption=comparison.caption, verdict=comparison.verdict)
    # Without a "<", no label can end the script element or open a comment in it.
    data = json.dumps(drawn, separators=(",", ":")).replace("<", "\\u003c")
    return f'<div class="ba-board {css_class}"><script type="application/json">{data}</script></div>'


def _section(title: str, *parts: str) -> str:
    return "\n".join([f"<section><h2>{escape(title)}</h2>", *parts, "</section>"])


def _note(text: str) -> str:
    return f'<p class="note">{escape(text)}</p>'


def _evidence(comparison: Comparison) -> str:
    t = comparison.t
    spread = _board(comparison, [regret_spread(comparison)], "tall" if len(comparison.styles) > 6 else "")
    sections = [
        _section(t("verdict.over_time"), _board(comparison, learning_curves(comparison))),
        _section(
            t("verdict.ranking"), standings.ranking(comparison), _note(t("export.report.regret")), spread
        ),
    ]
    if pairs := len(comparison.result.verdict.pairs):
        note = _note(t("verdict.pairwise_note", pairs=pairs))
        sections.append(_section(t("verdict.pairwise"), standings.pairwise(comparison), note))
    return "\n".join(sections)


def _settings(comparison: Comparison) -> str:
    t, experiment = comparison.t, comparison.experiment
    rows = []
    for style, strategy in zip(comparison.styles, experiment.strategies, strict=True):
        parameters = names.live_parameters(strategy, experiment.bandit)
        settings = " · ".join(names.setting_text(t, strategy, parameter.name) for parameter in parameters)
        rows.append([standings.name_cell(style), *map(standings.cell, (names.title(t, strategy), settings))])
    headings = t("verdict.column.strategy"), t("export.report.rule"), t("export.report.parameters")
    return _section(
        t("export.report.settings"),
        f'<div class="settings">{standings.table(headings, rows)}</div>',
        f"<details><summary>{escape(t('export.report.document'))}</summary>",
        _note(t("export.report.repeat")),
        f"<pre>{escape(experiment_json(experiment))}</pre></details>",
    )
