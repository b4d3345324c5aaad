"""The marks as a terminal's text, as CSV and as one HTML page."""

from html import escape

from bandit_app.charts import standings
from bandit_app.exports import page
from bandit_app.exports.spreadsheets import csv_text, inert
from bandit_app.exports.text import paragraph, printable, text_table
from bandit_app.features.marking.marks import Marks
from bandit_app.text import names
from bandit_app.text.verdict import interval_text

CSV_COLUMNS = (
    *("file", "label", "status", "regret", "regret_low", "regret_high"),
    *("place", "place_best", "place_worst", "line", "message"),
)


def marks_text(marks: Marks) -> str:
    blocks = [
        paragraph(*map(printable, marks.sentence())),
        text_table([[printable(cell) for cell in row] for row in _rows(marks)], text_columns=1),
        paragraph(_notes(marks)),
        "\n".join(map(printable, marks.messages())),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def marks_csv(marks: Marks) -> str:
    def cells(record: dict[str, object]) -> list[object]:
        flat: list[object] = []
        for name, value in record.items():
            if name in ("regret_ci", "place_range"):
                flat += value if isinstance(value, list | tuple) else (None, None)
            else:
                flat.append(inert(value) if isinstance(value, str) else value)
        return flat

    return csv_text(CSV_COLUMNS, map(cells, marks.records()))


def marks_html(marks: Marks) -> str:
    t, (headings, *rows) = marks.t, _rows(marks)
    cells = ([f'<th scope="row">{escape(name)}</th>', *map(standings.cell, rest)] for name, *rest in rows)
    body = [standings.table(headings, cells), page.note(_notes(marks))]
    if messages := marks.messages():
        items = "".join(f"<li>{escape(message)}</li>" for message in messages)
        body.append(page.section(t("marking.remarks"), f"<ul>{items}</ul>"))
    return page.html_page(t, t("marking.title"), marks.sentence(), body)


def _rows(marks: Marks) -> list[list[str]]:
    """The headings, then a row per entry."""
    t, decimals = marks.t, marks.decimals
    headings = [t(f"marking.column.{name}") for name in ("entry", "place", "range")]
    ranked = [
        [
            *(mark.name(t), t.number(mark.place), mark.range_text(t)),
            *(t.number(mark.regret.mean, decimals), interval_text(t, mark.regret, decimals)),
        ]
        for mark in marks.ranked
    ]
    failed = [[entry.file or "", "", "", t(f"marking.status.{entry.status}"), ""] for entry in marks.failed]
    return [[*headings, t("export.column.regret"), t("export.column.interval")], *ranked, *failed]


def _notes(marks: Marks) -> str:
    t, unsure = marks.t, any(mark.range_text(marks.t) for mark in marks.ranked)
    return ". ".join([names.world_text(t, marks.experiment), *([t("marking.range_note")] * unsure)])
