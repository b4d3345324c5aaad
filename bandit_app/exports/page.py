"""The parts of an HTML report, which opens offline: it holds its own data, styles and copy of Plotly."""

import json
from collections.abc import Sequence
from html import escape
from importlib.resources import files

from bandit_app.assets import web_file
from bandit_app.charts.board import SCRIPTS
from bandit_app.charts.figure import Json
from bandit_app.text.i18n import Texts
from bandit_app.text.verdict import Sentence

# The browser itself then refuses any request that the file might make.
POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:"


def html_page(t: Texts, title: str, sentence: Sentence, body: Sequence[str], *sheets: str) -> str:
    """``body`` is HTML. ``sheets`` name further style sheets from ``web/``."""
    content = "\n".join(body)
    return f"""<!doctype html>
<html lang="{t.language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{escape(sentence.headline)} · Bandit Arena</title>
<style>{"".join(map(web_file, ("board.css", "report.css", *sheets)))}</style>
</head>
<body>
<h1>{escape(title)}</h1>
<p class="verdict"><strong>{escape(sentence.headline)}</strong> {escape(sentence.evidence)}</p>
{content}
{_chart_scripts() if '<div class="ba-board' in content else ""}
</body>
</html>
"""


def _chart_scripts() -> str:
    plotly = (files("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8")
    return f"<script>{plotly}</script>\n<script>{''.join(map(web_file, (*SCRIPTS, 'report.js')))}</script>"


def board_html(board: Json, css_class: str = "") -> str:
    # Without a "<", no label can end the script element or open a comment in it.
    data = json.dumps(board, separators=(",", ":")).replace("<", "\\u003c")
    return f'<div class="ba-board {css_class}"><script type="application/json">{data}</script></div>'


def section(title: str, *parts: str) -> str:
    return "\n".join([f"<section><h2>{escape(title)}</h2>", *parts, "</section>"])


def note(text: str) -> str:
    return f'<p class="note">{escape(text)}</p>'
