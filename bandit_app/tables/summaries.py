"""Fit arms from a table with a row per arm."""

from collections.abc import Mapping

import numpy as np

from bandit_app.text.i18n import UserError

from .arrow import Floats, matches
from .layout import Layout, Role, Shape
from .names import group_arms
from .numbers import from_percent, read_numbers
from .result import Arm, Fit, bernoulli_arm
from .table import Column, Notice, Table, shorten
from .words import meaning, says_percent


def fit_summaries(table: Table, layout: Layout) -> Fit:
    columns = {role: table.column(name) for role, name in layout.columns.items()}
    labels = columns.pop("arm")
    names, arm_of_row, notes = group_arms(labels)
    values, number_notes = _read(table, columns)
    notes += number_notes

    if layout.shape is Shape.COUNTS:
        if meaning(columns["trials"].header) == "failures":
            values["trials"] = values["trials"] + values["successes"]
            added: dict[str, str] = {role: shorten(column.name) for role, column in columns.items()}
            notes.append(Notice("tables.note.failures", added))
        _refuse_excess_successes(columns["successes"], values["successes"], values["trials"])
        trials, successes = (np.bincount(arm_of_row, values[role]) for role in ("trials", "successes"))
        columns["trials"].refuse(trials[arm_of_row] == 0, "tables.no_trials")
        if len(names) < len(labels):
            notes.append(Notice("tables.note.rows_added", {"rows": len(labels), "arms": len(names)}))
        totals = zip(names, trials.tolist(), successes.tolist(), strict=True)
        arms = tuple(bernoulli_arm(name, int(n), won / n) for name, n, won in totals)
        return Fit("bernoulli", arms, notes=tuple(notes))

    labels.refuse(arm_of_row != np.arange(len(labels)), "tables.repeated_arm")
    counts: list[int | None] = [None] * len(names)
    if "trials" in columns:
        columns["trials"].refuse(values["trials"] == 0, "tables.no_trials")
        counts = [int(count) for count in values["trials"]]
    if layout.shape is Shape.RATES:
        rates = _shares(columns["rate"], values["rate"]).tolist()
        return Fit("bernoulli", tuple(map(bernoulli_arm, names, counts, rates)), notes=tuple(notes))
    columns["sd"].refuse(values["sd"] < 0, "tables.negative_sd")
    arms = tuple(map(Arm, names, counts, values["mean"].tolist(), values["sd"].tolist()))
    return Fit("gaussian", arms, notes=tuple(notes))


def _read(table: Table, columns: Mapping[Role, Column]) -> tuple[dict[Role, Floats], list[Notice]]:
    counts = [column.name for role, column in columns.items() if role in ("trials", "successes")]
    shares = [column.name for role, column in columns.items() if role == "rate"]
    numbers, notes = read_numbers(table, list(columns.values()), counts=counts, shares=shares)
    for column, values in zip(columns.values(), numbers, strict=True):
        column.refuse(np.isnan(values), "tables.missing_value")
        if column.name in counts:
            column.refuse((values < 0) | (values % 1 != 0), "tables.not_a_count")
    return dict(zip(columns, numbers, strict=True)), notes


def _refuse_excess_successes(column: Column, successes: Floats, trials: Floats) -> None:
    excess = successes > trials
    column.refuse(excess, "tables.more_successes", trials=int(trials[excess.argmax()]))


def _shares(column: Column, values: Floats) -> Floats:
    """Rates from 0 to 1. A percent sign in the header applies to the cells that have none."""
    if says_percent(column.header):
        # A workbook stores a cell shown as 5% as 0.05, and its formats are not read.
        if column.stored.any() and (values[column.stored] <= 1).all():
            raise UserError("tables.ambiguous_percent", **column.cell(int(column.stored.argmax())))
        values = np.where(matches(column.texts, ".*%.*"), values, from_percent(values))
    column.refuse((values < 0) | (values > 1), "tables.not_a_rate")
    return values
