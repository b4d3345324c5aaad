"""Fit arms from rows that each sum up many observations."""

from dataclasses import dataclass, replace

import numpy as np

from bandit_app.text.i18n import UserError

from ..cells.arrow import Floats, Mask, matches
from ..cells.numbers import from_percent, read_numbers
from ..cells.table import Column, Table
from ..cells.words import NONE, says_cumulative, says_percent
from ..notices import Notice, listing, shorten
from ..options import Role, Shape
from ..roles.layout import Layout
from ..tidy.pivot import fill_merged, fill_outer_labels
from ..tidy.subtotals import without_totals
from .adding import add_up
from .combine import combine
from .dates import dates_of
from .names import group_arms
from .result import Arm, Fit, bernoulli_arm
from .totals import Totals

_COUNTS = "trials", "successes", "failures"
_ROUNDING = 0.03  # how far a total's rate or mean may lie from that of its rounded parts


@dataclass(frozen=True, eq=False)
class _Rows:
    table: Table
    layout: Layout
    values: dict[Role, Floats]

    def column(self, role: Role) -> Column:
        return self.table.column(self.layout.columns[role])

    def only(self, stays: Mask, table: Table) -> "_Rows":
        return _Rows(table, self.layout, {role: values[stays] for role, values in self.values.items()})

    def noting(self, key: str, rows: Mask, **values: object) -> "_Rows":
        return replace(self, table=self.table.noting_rows(key, rows, self.column("arm"), **values))


def fit_summaries(table: Table, layout: Layout) -> Fit:
    rows = _without_gaps(_without_totals(_read(fill_outer_labels(table, layout.labels), layout)))
    names, arm_of_row, notes = group_arms(rows.column("arm"))
    if layout.shape is not Shape.COUNTS and ("trials" not in rows.values or len(names) == len(arm_of_row)):
        rows.column("arm").refuse(arm_of_row != np.arange(len(arm_of_row)), "tables.repeated_arm")
        return replace(_as_given(names, rows.values), notes=(*rows.table.notes, *notes))
    if len(names) < len(arm_of_row):
        notes.append(Notice("tables.note.rows_added", {"rows": len(arm_of_row), "arms": len(names)}))
    dates = dates_of(rows.table, layout, len(names))
    trials, sums = rows.values["trials"], _sums(rows.values)
    squares = np.maximum(trials - 1, 0) * rows.values["sd"] ** 2 if "sd" in rows.values else None
    totals = add_up(arm_of_row, len(names), dates, sums, trials, squares)
    if layout.shape is Shape.MEANS:
        fit = combine("gaussian", names, totals, dates)
        return replace(fit, notes=(*rows.table.notes, *notes, *fit.notes))

    warnings = []
    if dates and (totals.counts > 0).all() and _keep_growing(totals):
        if says_cumulative(" ".join(layout.columns.values())):
            totals = Totals(
                *(np.diff(each, axis=0, prepend=0) for each in (totals.counts, totals.sums, totals.sums))
            )
            notes.append(Notice("tables.note.cumulative"))
        elif len(totals.counts) > 3 and (totals.counts[-1] > 3 * totals.counts[0]).all():
            warnings.append(Notice("tables.warning.cumulative"))
    late = sums > trials
    impossible = late & (totals.sums.sum(axis=0) > totals.counts.sum(axis=0))[arm_of_row]
    if impossible.any():
        rows.column("successes").refuse(
            impossible, "tables.more_successes", trials=int(trials[impossible.argmax()])
        )
    rows = rows.noting("tables.note.late", late)
    fit = combine("bernoulli", names, _as_outcomes(totals), dates)
    return replace(fit, warnings=(*warnings, *fit.warnings), notes=(*rows.table.notes, *notes, *fit.notes))


def _read(table: Table, layout: Layout) -> _Rows:
    columns: dict[Role, Column] = {
        role: table.column(name) for role, name in layout.columns.items() if role not in ("arm", "date")
    }
    counts = [column.name for role, column in columns.items() if role in _COUNTS]
    shares = [column.name for role, column in columns.items() if role == "rate"]
    numbers, notes = read_numbers(table, list(columns.values()), counts=counts, shares=shares)
    rows = _Rows(table.noting(*notes), layout, dict(zip(columns, numbers, strict=True)))
    for role, values in rows.values.items():
        column = columns[role]
        if role in _COUNTS:
            column.refuse((values < 0) | (values % 1 > 0), "tables.not_a_count")
        elif role == "rate":
            values[:] = _shares(column, values)
        elif role == "sd":
            column.refuse(values < 0, "tables.negative_sd")
    return _with_all_counts(rows) if layout.shape is Shape.COUNTS else rows


def _with_all_counts(rows: _Rows) -> _Rows:
    """Exports leave a count of none blank. Failures give the trials or the successes."""
    values = rows.values
    counted = ~np.isnan(list(values.values())).all(axis=0)
    for role in values.keys() - {"trials"}:
        if (missing := np.isnan(values[role]) & counted).any() and not missing.all():
            blank = missing & matches(rows.column(role).texts, NONE)
            values[role][blank] = 0
            rows = rows.noting("tables.note.blank_is_none", blank, column=shorten(rows.column(role).name))
    if "failures" not in values:
        return rows
    failures, names = (
        values.pop("failures"),
        {str(role): shorten(name) for role, name in rows.layout.columns.items()},
    )
    if "trials" not in values:
        values["trials"] = values["successes"] + failures
        return replace(rows, table=rows.table.noting(Notice("tables.note.failures", names)))
    rest = values["trials"] - failures
    wrong = (rest < 0) | (np.abs(values.setdefault("successes", rest) - rest) > 0)
    rows.column("failures").refuse(wrong, "tables.failures_disagree")
    return rows


def _sums(values: dict[Role, Floats]) -> Floats:
    if "successes" in values:
        return values["successes"]
    return values.get("trials", 0.0) * values["rate" if "rate" in values else "mean"]


def _without_totals(rows: _Rows) -> _Rows:
    layout, arm = rows.layout, rows.layout.columns["arm"]
    sizes = rows.values.get("trials", np.zeros(rows.table.row_count))
    slack = 0 if layout.shape is Shape.COUNTS else _ROUNDING
    table, stays = without_totals(rows.table, arm, layout.labels, sizes, _sums(rows.values), slack=slack)
    return rows.only(stays, fill_merged(table, arm) if table.row_count else table)


def _without_gaps(rows: _Rows) -> _Rows:
    """Leave out the arms that have not started, and rows that lack a number where their arm has others."""
    arms = rows.column("arm").distinct()[1]
    lacking = np.isnan(list(rows.values.values()))
    empty = lacking.all(axis=0)
    if "trials" in rows.values:
        won = np.nan_to_num(rows.values.get("successes", 0.0)) > 0
        empty |= (rows.values["trials"] == 0) & ~won
    gaps = lacking.any(axis=0) & ~empty
    stranded = (np.bincount(arms, ~(gaps | empty)) == 0)[arms]
    for role, missing in zip(rows.values, lacking, strict=True):
        if role in rows.layout.columns:
            rows.column(role).refuse(missing & gaps & stranded, "tables.missing_value")
    if stranded.any() and len(np.unique(arms[~stranded])) < 2:
        waiting = dict.fromkeys(rows.column("arm").texts.filter(stranded).to_pylist())
        raise UserError("tables.not_started", arms=listing(waiting))
    rows = rows.noting("tables.note.not_started", stranded).noting(
        "tables.note.gaps", (gaps | empty) & ~stranded
    )
    stays = np.asarray(~(gaps | empty))
    return rows if stays.all() else rows.only(stays, rows.table.take(stays))


def _as_given(names: list[str], values: dict[Role, Floats]) -> Fit:
    counts = [int(count) for count in values["trials"]] if "trials" in values else [None] * len(names)
    if "rate" in values:
        return Fit("bernoulli", tuple(map(bernoulli_arm, names, counts, values["rate"].tolist())))
    return Fit("gaussian", tuple(map(Arm, names, counts, values["mean"].tolist(), values["sd"].tolist())))


def _keep_growing(totals: Totals) -> bool:
    return len(totals.counts) > 1 and bool((np.diff([totals.counts, totals.sums], axis=1) >= 0).all())


def _as_outcomes(totals: Totals) -> Totals:
    """As totals of 0s and 1s. Successes beyond a date's trials go back to the dates before it."""
    counts, sums = totals.counts, totals.sums.copy()
    if (sums > counts).any():
        excess = np.zeros(counts.shape[1])
        for date in (*range(len(counts) - 1, -1, -1), *range(len(counts))):
            waiting = sums[date] + excess
            sums[date] = np.minimum(waiting, counts[date])
            excess = waiting - sums[date]
    return Totals(counts, sums, sums - sums**2 / np.maximum(counts, 1))


def _shares(column: Column, values: Floats) -> Floats:
    """Rates from 0 to 1. A percent sign in the header applies to the cells that have none."""
    if says_percent(column.header):
        # A workbook stores a cell shown as 5% as 0.05, and its formats are not read.
        if column.stored.any() and (values[column.stored] <= 1).all():
            raise UserError("tables.ambiguous_percent", **column.cell(int(column.stored.argmax())))
        values = np.where(matches(column.texts, ".*%.*"), values, from_percent(values))
    column.refuse((values < 0) | (values > 1), "tables.not_a_rate")
    return values
