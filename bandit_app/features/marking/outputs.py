"""The marks as a terminal's text, as JSON, as CSV and as one HTML page.

Each takes one experiment's table, or else the overall table followed by one for each experiment.
"""

import json
from collections.abc import Sequence
from html import escape
from typing import Any

from bandit_app.charts import standings
from bandit_app.exports import page
from bandit_app.exports.spreadsheets import csv_text, inert
from bandit_app.exports.text import paragraph, printable, text_table
from bandit_app.features.marking.marks import Mark, Marks
from bandit_app.text.verdict import interval_text, spread_texts
from bandit_core.stats.typical import Spread

# In CSV, each of these ranges is two columns.
RANGES = {"regret_ci": ("regret_low", "regret_high"), "place_range": ("place_best", "place_worst")}


def marks_text(tables: Sequence[Marks]) -> str:
    blocks = []
    for marks in tables:
        blocks += [
            f"== {printable(marks.title)} ==" if len(tables) > 1 else "",
            paragraph(*map(printable, marks.sentence())),
            text_table([[printable(cell) for cell in row] for row in _rows(marks)], text_columns=1),
            paragraph(marks.notes()),
            "\n".join(map(printable, marks.messages())),
        ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def marks_json(tables: Sequence[Marks]) -> str:
    first, *others = tables
    document = {"entries": first.records()}
    if others:
        document["experiments"] = [{"experiment": each.title, "entries": each.records()} for each in others]
    return json.dumps(document, indent=2) + "\n"


def marks_csv(tables: Sequence[Marks]) -> str:
    rows = [
        _flat(({"experiment": marks.title if index else ""} if len(tables) > 1 else {}) | record)
        for index, marks in enumerate(tables)
        for record in marks.records()
    ]
    return csv_text(list(rows[0]), (list(row.values()) for row in rows))


def _flat(record: dict[str, Any]) -> dict[str, object]:
    flat: dict[str, object] = {}
    for name, value in record.items():
        if name in RANGES:
            flat |= zip(RANGES[name], value or (None, None), strict=True)
        elif isinstance(value, bool):
            flat[name] = int(value)
        else:
            flat[name] = inert(value) if isinstance(value, str) else value
    return flat


def marks_html(tables: Sequence[Marks]) -> str:
    first, *others = tables
    body = _html(first)
    for marks in others:
        body.append(page.section(marks.title, f"<p>{escape(' '.join(marks.sentence()))}</p>", *_html(marks)))
    return page.html_page(first.t, first.t("marking.title"), first.sentence(), body)


def _html(marks: Marks) -> list[str]:
    headings, *rows = _rows(marks)
    cells = ([f'<th scope="row">{escape(name)}</th>', *map(standings.cell, rest)] for name, *rest in rows)
    parts = [standings.table(headings, cells), page.note(marks.notes())]
    if messages := marks.messages():
        items = "".join(f"<li>{escape(message)}</li>" for message in messages)
        parts.append(f"<h3>{escape(marks.t('marking.remarks'))}</h3><ul>{items}</ul>")
    return parts


def _rows(marks: Marks) -> list[list[str]]:
    """The headings, then a row per entry."""
    t, decimals = marks.t, marks.decimals
    headings = [t(f"marking.column.{name}") for name in ("entry", "place", "range")]
    spreads = [
        t(f"export.column.regret_{name}") for name in Spread._fields if any(m.spread for m in marks.ranked)
    ]
    headings += (
        marks.regret_heading,
        t("export.column.interval"),
        *spreads,
        t("marking.column.like", model=marks.model or ""),
    )
    ranked = [
        [
            *(mark.name(t), t.number(mark.place), mark.range_text(t)),
            *(t.number(mark.regret.mean, decimals), interval_text(t, mark.regret, decimals)),
            *(spread_texts(t, mark.spread, decimals) if mark.spread else ()),
            _like_cell(marks, mark),
        ]
        for mark in marks.ranked
    ]
    failed = [
        [entry.file or "", "", "", t(f"marking.status.{entry.status}"), "", *[""] * len(spreads), ""]
        for entry in marks.failed
    ]
    return [row[:-1] if marks.model is None else row for row in (headings, *ranked, *failed)]


def _like_cell(marks: Marks, mark: Mark) -> str:
    return (
        ""
        if mark.difference is None
        else marks.t("marking.like.no" if mark.difference else "marking.like.yes")
    )
