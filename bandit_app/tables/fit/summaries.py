"""Rows that each sum up many observations."""

from dataclasses import replace

import numpy as np

from bandit_app.text.i18n import UserError

from ..cells.arrow import Floats, matches, sums_by
from ..cells.numbers import from_percent, read_numbers
from ..cells.table import Column, Table
from ..cells.words import NONE, says
from ..notices import Notice, listing, shorten
from ..options import Design, Role, Shape
from ..roles.layout import COUNT_ROLES, Layout
from ..tidy.pivot import fill_merged, fill_outer_labels
from ..tidy.subtotals import without_totals
from .groups import group_arms, group_dates
from .result import Arm, bernoulli_arm
from .rows import Rows

_ROUNDING = 0.03  # how far a total's rate or mean may lie from that of its rounded parts
_Values = dict[Role, Floats]


def summary_rows(table: Table, layout: Layout, design: Design) -> Rows:
    arm = layout.columns["arm"]
    table, values = _read(fill_outer_labels(table, layout.labels), layout, design)
    sizes = values.get("trials", np.zeros(table.row_count))
    slack = 0 if layout.shape is Shape.COUNTS else _ROUNDING
    table, stays = without_totals(table, [arm, *layout.labels], sizes, _sums(values, sizes), slack)
    table = fill_merged(table, arm)
    table, values = _without_gaps(table, layout, {role: each[stays] for role, each in values.items()})
    arms, notes = group_arms(table.column(arm))
    names, counts = arms.labels, values.get("trials", np.ones(table.row_count))
    if "trials" not in values:
        table.column(arm).refuse(arms.codes != np.arange(table.row_count), "tables.repeated_arm")
    squares = np.maximum(counts - 1, 0) * values["sd"] ** 2 if "sd" in values else None
    dates, sums = group_dates(table, layout, arms), _sums(values, counts)
    rows = Rows(table.noting(*notes), layout, design, arms, dates, sums, counts, squares, squares is None)
    if len(names) < table.row_count:
        return rows.noting("rows_added", rows=table.row_count, arms=len(names))
    stated = [int(count) if "trials" in values else None for count in counts]
    figures = [values[role].tolist() for role in ("rate", "mean", "sd") if role in values]
    given = map(bernoulli_arm if rows.bernoulli else Arm, names, stated, *figures) if figures else ()
    return replace(rows, given=tuple(given))


def _sums(values: _Values, counts: Floats) -> Floats:
    mean: Role = "rate" if "rate" in values else "mean"
    return values["successes"] if "successes" in values else counts * values[mean]


def _read(table: Table, layout: Layout, design: Design) -> tuple[Table, _Values]:
    roles = [role for role in layout.columns if role not in ("arm", "date")]
    columns = {role: table.column(layout.columns[role]) for role in roles}
    counts = [column.name for role, column in columns.items() if role in COUNT_ROLES]
    shares = [column.name for role, column in columns.items() if role == "rate"]
    numbers, notes = read_numbers(table, list(columns.values()), counts=counts, shares=shares)
    table, values = table.noting(*notes), dict[Role, Floats](zip(columns, numbers, strict=True))
    counted = ~np.isnan(numbers).all(axis=0)
    for role, column in columns.items():
        blank = np.isnan(each := values[role]) & counted
        if role in COUNT_ROLES:
            column.refuse((each < 0) | (each % 1 > 0), "tables.not_a_count")
        elif role == "sd":
            column.refuse(each < 0, "tables.negative_sd")
        elif role == "rate":
            table, values[role] = _shares(table, column, each)
        if design.blank != "zero":  # exports leave a count of none blank
            is_count = role in COUNT_ROLES and design.blank is None and not blank.all()
            blank = blank & matches(column.texts, NONE) if is_count and blank.any() else blank & False
        if role != "trials" and blank.any():
            values[role] = np.where(blank, 0, values[role])
            arms = table.column(layout.columns["arm"])
            table = table.noting_rows("tables.note.blank_is_none", blank, arms, column=shorten(column.name))
    if (failures := values.pop("failures", None)) is None:
        return table, values
    if "trials" not in values:
        note = Notice("tables.note.failures", {role: shorten(each.name) for role, each in columns.items()})
        return table.noting(note), values | {"trials": values["successes"] + failures}
    rest = values["trials"] - failures
    wrong = (rest < 0) | (np.abs(values.setdefault("successes", rest) - rest) > 0)
    columns["failures"].refuse(wrong, "tables.failures_disagree")
    return table, values


def _shares(table: Table, column: Column, values: Floats) -> tuple[Table, Floats]:
    """Rates from 0 to 1. Cells without a percent sign are percentages if the header or their size says so."""
    signed, known = matches(column.texts, ".*%.*"), np.sort(values[values > 0])
    if says(column.header, "percent") or "%" in column.header:
        # A workbook stores a cell shown as 5% as 0.05, and its formats are not read.
        if column.stored.any() and (values[column.stored] <= 1).all():
            raise UserError("tables.ambiguous_percent", **column.cell(int(column.stored.argmax())))
        values = np.where(signed, values, from_percent(values))
    elif len(known) and not signed.any() and 1 < known[-1] <= 100:
        middle = known[(len(known) - 1) // 2]
        if middle > 1 or known[-1] <= 10 * middle:  # one large number among small shares is a slip
            values = from_percent(values)
            table = table.noting(Notice("tables.note.percent", {"column": shorten(column.name)}))
    column.refuse((values < 0) | (values > 1), "tables.not_a_rate")
    return table, values


def _without_gaps(table: Table, layout: Layout, values: _Values) -> tuple[Table, _Values]:
    """Leave out the arms that have not started, and rows that lack a number where their arm has others."""
    names = table.column(layout.columns["arm"])
    arms, lacking = names.distinct[1], np.isnan(list(values.values()))
    empty = lacking.all(axis=0)
    if "trials" in values:
        empty |= (values["trials"] == 0) & ~(np.nan_to_num(values.get("successes", 0.0)) > 0)
    stays = np.asarray(~(lacking.any(axis=0) | empty))
    stranded = (sums_by(arms, stays) == 0)[arms]
    for role, missing in zip(values, lacking, strict=True):
        if role in layout.columns:
            table.column(layout.columns[role]).refuse(missing & ~empty & stranded, "tables.missing_value")
    if stranded.any() and len(np.unique(arms[~stranded])) < 2:
        raise UserError("tables.not_started", arms=listing(names.texts.filter(stranded).unique().to_pylist()))
    table = table.noting_rows("tables.note.not_started", stranded, names)
    table = table.noting_rows("tables.note.gaps", ~stays & ~stranded, names)
    return table if stays.all() else table.take(stays), {role: each[stays] for role, each in values.items()}
